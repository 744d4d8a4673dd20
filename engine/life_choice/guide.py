"""What a traveller is asked in Life Choice, and the hints that teach it."""

from gamenight.engine.game import Turn
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.outlook import has_arrived
from gamenight.engine.life_choice.view import View
from gamenight.engine.story import Line, counted, sentence

ChoiceTurn = Turn[View, m.Action]


def heading(view: View) -> str:
    return f"Day {max(each.diary.turns for each in view.travellers)}"


def spotlight(view: View, walker: int | None = None) -> Line:
    return sentence("{who} is on the road", who=view.turn if walker is None else walker)


def prompt(turn: ChoiceTurn) -> Line:
    view, wait = turn.view, "Waiting for {awaited} to roll."
    match view.phase:
        case m.Eating():
            ask, wait = "Choose today's meal. Then the die rolls.", "Waiting for {awaited} to eat."
        case m.Asking():
            ask = "{walker} has no food. You have nothing fit to give."
            if any(isinstance(action, m.Offer) for action in turn.actions):
                ask = "{walker} has no food. Will you offer a card?"
            wait = "{walker} has no food. Waiting for {awaited} to answer."
        case m.Forking(steps):
            ask = f"The road forks, with {counted(steps, 'step')} left. Which way?"
            wait = "Waiting for {awaited} to choose a road."
        case m.Facing() if view.encounter and not view.encounter.by_die:
            ask, wait = "What do you do?", "Waiting for {awaited} to decide."
        case m.Facing():
            ask = "Roll to see what happens."
        case m.Paying(cards=cards):
            ask = f"Choose {counted(cards, 'card')} to give up."
            wait = "Waiting for {awaited} to give up food."
        case m.Challenging():
            ask = "Someone is within reach. Challenge, or walk on."
            wait = "Waiting for {awaited} to challenge, or not."
        case m.Rolling() if view.fight:
            ask = f"{{walker}} challenges you, and has rolled {view.fight.face}. Roll your die!"
        case m.Rolling():
            ask = "Roll, weak with hunger." if view.hungry else "Roll the die and walk."
        case m.Over():
            ask = wait = "Everyone has reached the end of the road."
    if has_arrived(view, view.seat) and not isinstance(view.phase, m.Over):
        wait = "From the coast you can see {walker}. Cheer them on!"
    return sentence(ask if turn.actions else wait, walker=view.turn, awaited=turn.awaited)


def hint(turn: ChoiceTurn) -> Line:
    view = turn.view
    match view.phase:
        case _ if not turn.actions:
            return ("It is not a race: the most Life Points ♥ at the end of the road wins.",)
        case m.Eating():
            return ("You eat every turn. A double lasts two turns, or earns 2♥ as a gift.",)
        case m.Asking():
            return ("Giving is the best way to earn Life Points, if you can spare the food.",)
        case m.Forking():
            return ("The long road has more food, but more days to feed. Starving? Try a dash.",)
        case m.Facing() if view.encounter and view.encounter.by_die:
            return ("The card shows what each face of the die will do.",)
        case m.Facing():
            return ("Kindness costs food and earns Life Points. Cruelty costs Life Points.",)
        case m.Paying():
            return ("Any card will do, so this is a good time to lose tainted food.",)
        case _ if view.fight:
            return ("Beat their roll, and they pay you 1♥.",)
        case m.Challenging():
            return ("A challenge is an even gamble. You never have to make one.",)
        case _ if view.hungry:
            return ("Hunger halves your roll. Reach a ♦ tile to eat tomorrow.",)
        case _:
            return ("Green ♦ tiles hold food. On ☻ you meet someone, and on ⌂ you search a place.",)
