"""What a traveller is asked in Life Choice, and the hints that teach it."""

from collections.abc import Sequence

from gamenight.engine.game.match_view import MatchView
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.view import View
from gamenight.engine.life_choice.rules.view_facts import has_arrived
from gamenight.engine.words.message import Message, NameOf, filled, say, say_count


def question(match: MatchView[View, m.Action]) -> Message:
    words = _asking(match.view, match.actions) if match.actions else _waiting(match.view)
    return filled(words, walker=NameOf(match.view.turn), awaited=match.awaited)


def _asking(view: View, actions: Sequence[m.Action]) -> Message:
    match view.phase:
        case m.Eating():
            return say("Choose today's meal. Then the die rolls.")
        case m.Asking() if any(isinstance(action, m.Offer) for action in actions):
            return say("{walker} has no food. Will you offer a card?")
        case m.Asking():
            return say("{walker} has no food. You have nothing fit to give.")
        case m.Forking(steps):
            return say_count(
                "The road forks, with {count} step left. Which way?",
                "The road forks, with {count} steps left. Which way?",
                steps,
            )
        case m.Facing(other=int(other)):
            partner = NameOf(view.turn if view.seat == other else other)
            return say("{partner} chooses too, in secret. What do you do?", partner=partner)
        case m.Facing():
            return say("Roll to see what happens.") if _by_die(view) else say("What do you do?")
        case m.Paying(cards=cards):
            return say_count(
                "Choose {count} card to give up.", "Choose {count} cards to give up.", cards
            )
        case m.Challenging():
            return say("Someone is within reach. Challenge, or walk on.")
        case m.Defending(face=face):
            words = say("{walker} challenges you, and has rolled {face}. Roll your die!")
            return filled(words, face=face)
        case _:
            return say("Roll, weak with hunger.") if view.hungry else say("Roll the die and walk.")


def _waiting(view: View) -> Message:
    match view.phase:
        case m.Over():
            return say("Everyone has reached the end of the road.")
        case _ if has_arrived(view, view.seat):
            return say("From the coast you can see {walker}. Cheer them on!")
        case _ if view.seat in view.alone:
            return say("Your traveller is walking home alone. The menu lets you take over again.")
        case m.Eating():
            return say("Waiting for {awaited} to eat.")
        case m.Asking():
            return say("{walker} has no food. Waiting for {awaited} to answer.")
        case m.Forking():
            return say("Waiting for {awaited} to choose a road.")
        case m.Facing() if not _by_die(view):
            return say("Waiting for {awaited} to decide.")
        case m.Paying():
            return say("Waiting for {awaited} to give up food.")
        case m.Challenging():
            return say("Waiting for {awaited} to challenge, or not.")
        case _:
            return say("Waiting for {awaited} to roll.")


def hint(view: View, *, deciding: bool) -> Message:
    match view.phase:
        case _ if not deciding:
            return say("It is not a race: the most Life Points ♥ at the end of the road wins.")
        case m.Eating() if any(card.kind == "tainted" for card in view.hand):
            return say("You eat every turn. Tainted food feeds you too, but it costs 1♥.")
        case m.Eating():
            return say("You eat every turn. A double lasts two turns, or earns 2♥ as a gift.")
        case m.Asking():
            return say("A gift earns you 1♥, and a double 2♥. Give if you can spare the food.")
        case m.Forking() if view.hard_choices:
            return say("Long roads have people who need food. Short roads have food, at a price.")
        case m.Forking():
            return say("The long road has more food, but more days to feed. Hungry? Go short.")
        case m.Facing() if _by_die(view):
            return say("The card shows what each face of the die will do.")
        case m.Facing(other=int()):
            return say("What you get depends on whether you both choose the same. You may talk.")
        case m.Facing() if view.hard_choices:
            return say("Food is worth most while your pack is light and the coast is far.")
        case m.Facing():
            return say("Kindness costs food and earns Life Points. Unkindness costs Life Points.")
        case m.Paying():
            return say("Any card will do, so this is a good time to lose tainted food.")
        case m.Defending():
            return say("Beat their roll, and they pay you 1♥.")
        case m.Challenging():
            return say("A challenge is an even gamble. You never have to make one.")
        case _ if view.travellers[view.turn].diary.turns == 1:
            return say("The most Life Points ♥ at the end wins. ♦ is food, ☻ people and ⌂ places.")
        case _ if view.hungry:
            return say("Hunger halves your roll. Reach a ♦ tile to eat tomorrow.")
        case _:
            return say(
                "Green ♦ tiles hold food. On ☻ you meet someone, and on ⌂ you search a place."
            )


def hint_in_words(view: View, *, deciding: bool) -> Message | None:
    """In place of those that show marks, or speak of what is drawn."""
    match view.phase:
        case m.Eating() | m.Asking() if deciding:
            return say("You eat every turn. A double lasts two turns.")
        case m.Defending() if deciding:
            return say("Beat their roll, and they pay you 1 Life Point.")
        case m.Facing() if deciding and not _by_die(view):
            return None
        case m.Forking() | m.Paying() | m.Challenging() if deciding:
            return None
        case _:
            return say("The most Life Points at the end wins. Type scores, or more for details.")


def _by_die(view: View) -> bool:
    return bool(view.encounter and view.encounter.by_die)
