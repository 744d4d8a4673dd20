"""Who may do what."""

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import Encounter
from gamenight.engine.life_choice.rules.road import near, tiles
from gamenight.engine.words.message import Message, say


def waiting(state: m.State) -> tuple[int, ...]:
    match phase := state.phase:
        case m.Asking():
            answered = {answer.seat for answer in state.answers}
            return tuple(seat for seat in phase.asked if seat not in answered)
        case m.Facing() if phase.other is not None:
            picked = {pick.seat for pick in state.picks}
            return tuple(seat for seat in (state.turn, phase.other) if seat not in picked)
        case m.Defending():
            return (phase.seat,)
        case m.Over():
            return ()
        case _:
            return (state.turn,)


def actions(state: m.State, seat: int) -> tuple[m.Action, ...]:
    """The first is the plain thing to do, which is done for a player who is skipped."""
    if seat not in waiting(state):
        return ()
    traveller = state.travellers[seat]
    match state.phase:
        case m.Eating():
            sound_first = sorted(traveller.hand, key=lambda card: card.kind == "tainted")
            return tuple(m.Eat(card.id) for card in sound_first)
        case m.Asking():
            return (m.Pass(), *(m.Offer(c.id) for c in traveller.hand if c.kind != "tainted"))
        case m.Forking():
            return tuple(m.Take(way) for way in m.WAYS)
        case m.Facing() if not state.card.by_die:
            return tuple(m.Choose(outcome) for outcome in affordable(state, state.card))
        case m.Paying():
            worst_first = sorted(traveller.cards, key=lambda c: (c.kind != "tainted", c.meals))
            return tuple(m.GiveUp(card.id) for card in worst_first)
        case m.Challenging():
            return (m.Pass(), *challenges(state))
        case _:
            return (m.Roll(),)


def unattended(state: m.State, seat: int) -> m.Action | None:
    return m.Roll() if isinstance(state.phase, m.Defending) else None


def still_walking(state: m.State) -> list[int]:
    end = len(tiles(state.road)) - 1
    return [seat for seat, each in enumerate(state.travellers) if each.tile != end]


def affordable(state: m.State, encounter: Encounter) -> list[int]:
    """The outcomes that may be chosen, the kindest first."""
    means = state.walker.means
    outcomes = enumerate(encounter.outcomes)
    payable = (x for x in outcomes if means.can_give(means.terms(encounter, x[1]).lose))
    return [number for number, _ in sorted(payable, key=lambda each: each[1].unkindness)]


def challenges(state: m.State) -> list[m.Challenge]:
    walker, end = state.walker, len(tiles(state.road)) - 1
    if not state.challenges or not walker.life or walker.tile == end:
        return []
    in_reach = near(state.road, walker.tile, m.CHALLENGE_REACH)
    found = []
    for seat, rival in enumerate(state.travellers):
        if seat != state.turn and rival.tile in in_reach and rival.tile != end:
            if rival.hand:
                found.append(m.Challenge(seat, "food"))
            if rival.life:
                found.append(m.Challenge(seat, "life"))
    return found


def why_not(state: m.State, seat: int, action: m.Action) -> Message:
    match state.phase, action:
        case m.Over(), _:
            return say("The game is over.")
        case m.Asking(asked), m.Offer() | m.Pass() if seat in asked and seat not in waiting(state):
            return say("You have already answered.")
        case m.Facing(), m.Choose() if any(pick.seat == seat for pick in state.picks):
            return say("You have already chosen.")
        case _ if seat not in waiting(state):
            return say("It is not your move.")
        case m.Asking(), m.Offer():
            return say("Only a whole, untainted card from your hand can be donated.")
        case (m.Eating(), m.Eat()) | (m.Paying(), m.GiveUp()):
            return say("You do not hold that card.")
        case m.Facing(), m.Choose():
            return say("That choice is not open to you.")
        case m.Challenging(), m.Challenge():
            return say(
                "You can challenge someone at most 2 steps away, for something that they have."
            )
        case _:
            return say("You cannot do that now.")
