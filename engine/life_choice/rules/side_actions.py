"""Walking home alone, which a player may choose at any time. Its names are a protocol."""

from collections.abc import Iterator

from msgspec.structs import replace

from gamenight.engine.game.codec import SideAction
from gamenight.engine.game.controls import Confirmation, Control
from gamenight.engine.game.match_view import MatchView, names_of
from gamenight.engine.life_choice.rules import choices, view_facts
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.view import View
from gamenight.engine.words.message import say, say_in
from gamenight.engine.words.refusal import Refusal

Match = MatchView[View, m.Action]

_SURE = Confirmation(
    say(
        "Your traveller will eat, roll and give the kindest answers, and nobody will wait for you. "
        "You can take over again, until the game is over."
    ),
    say("Yes, walk home alone"),
)


class WalkHome(SideAction, frozen=True):
    """Let one's traveller do the plain thing from here on, or take over again."""

    alone: bool = True
    seat: int | None = None
    """One of this session's. With none, it is the one that it acts for now."""


def controls(match: Match) -> list[Control]:
    return [control for seat in match.own_seats for control in _controls_for(match, seat)]


def urgent_controls(match: Match) -> list[Control]:
    """It is suggested to a player who has nothing left to play for."""
    if match.seat is None or not view_facts.has_nothing_to_play_for(match.view):
        return []
    going = next(_controls_for(match, match.seat))
    return [replace(going, keys=("g",), verb=say_in("key", "walk home alone"))]


def _controls_for(match: Match, seat: int) -> Iterator[Control]:
    """On a shared device the label says whose traveller it is."""
    go, back, who = say("Walk home alone"), say("Take over again"), names_of(match.seats)[seat]
    if match.shared:
        go, back = say("Let {who} walk home alone", who=who), say("Play for {who} again", who=who)
    yield Control(go, WalkHome(True, seat), keys=("g",), confirmation=_SURE)
    yield Control(back, WalkHome(False, seat), keys=("r",))


def checked(state: m.State, match: Match, action: WalkHome) -> m.LeftAlone:
    seat = match.seat if action.seat is None else action.seat
    if seat is None or seat not in match.own_seats or seat not in choices.still_walking(state):
        raise Refusal(say("That is not a traveller of yours who is still on the road."))
    if action.alone and seat in state.alone:
        raise Refusal(say("That traveller is walking home alone already."))
    if not action.alone and seat not in state.alone:
        raise Refusal(say("That traveller is not walking home alone."))
    return m.LeftAlone(seat, action.alone)
