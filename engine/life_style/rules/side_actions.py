"""What people do beside the moves of Life Style. Their class and field names are a protocol."""

from collections.abc import Mapping
from typing import Any, ClassVar

from gamenight.engine.game.abilities import Note, SideEffect
from gamenight.engine.game.codec import SideAction
from gamenight.engine.game.controls import Blank, Confirmation, Control, Entry, Submenu
from gamenight.engine.game.match_view import MatchView, names_of
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import rules
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.words.message import Verbatim, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked

Match = MatchView[v.View, m.Action]


class Describe(SideAction, frozen=True):
    """As candidate, say what the pictures mean to you."""

    is_talk: ClassVar[bool] = True
    text: str


class Guess(SideAction, frozen=True):
    """As a watcher, guess along, for a point for each marker that is right."""

    is_talk: ClassVar[bool] = True
    order: str


class PickNext(SideAction, frozen=True):
    """Choose the next candidate, in a game where not everyone can be one."""

    for_the_host: ClassVar[bool] = True
    seat: int
    name: str | None = None


class LastRound(SideAction, frozen=True):
    for_the_host: ClassVar[bool] = True


MEANING = Blank(say("What do these pictures mean to you?"), m.MEANING.cells, "text")
_ORDER = Blank(say("Which order did the candidate choose? Like ADCB."), 10, "order")
_LAST = Confirmation(say("End the game after this round?"), say("Yes, this is the last round"))


def controls(match: Match) -> list[Entry]:
    label, names = say("Pick the next candidate"), names_of(match.seats) if match.hosting else ()
    candidates = tuple(
        Control(Verbatim(shown), PickNext(seat, match.seats[seat].name))
        for seat, shown in enumerate(names)
    )
    return [
        Control(say("Say what the pictures mean to you"), Describe(""), blank=MEANING),
        Control(say("Guess along"), Guess(""), blank=_ORDER),
        Submenu(label, label, candidates, once=True),
        Control(say("Call the last round"), LastRound(), confirmation=_LAST),
    ]


def plan(
    state: m.State, match: Match, action: Describe | Guess | PickNext | LastRound
) -> SideEffect:
    match action:
        case Describe(text):
            if not may_describe(match):
                why = say("Only the candidate can, once the four pictures are on the table.")
                raise Refusal(why)
            return lambda _: [m.Described(checked(text, m.MEANING))]
        case Guess(order):
            if not may_guess_along(match):
                raise Refusal(say("Watchers guess along while the players place their markers."))
            return lambda _: _note_of(match, order)
        case PickNext(seat, name):
            seats = {holder.name: number for number, holder in enumerate(match.seats)}
            events = rules.pick_next(state, seat if name is None else seats.get(name, -1))
        case LastRound():
            events = rules.call_last_round(state)
    return lambda _: events


def may_describe(match: Match) -> bool:
    view = match.view
    is_the_time = match.running and isinstance(view.phase, v.Turning | v.Placing)
    return is_the_time and view.seat == view.candidate


# Guessing along. A watcher's note has their latest guess, its round, and their earlier points.


def may_guess_along(match: Match) -> bool:
    return match.running and match.seat is None and isinstance(match.view.phase, v.Placing)


def guess_so_far(match: Match) -> str:
    is_for_now = may_guess_along(match) and match.note.get("round") == match.view.round
    return match.note["guess"] if is_for_now else ""


def points(view: v.View, note: Mapping[str, Any]) -> int:
    """The latest guess counts once its round is scored."""
    answers = (each.answer for each in reversed(view.results) if each.round == note.get("round"))
    latest = (len(rules.matching(note["guess"], answer.placement.order)) for answer in answers)
    return int(note.get("points", 0)) + next(latest, 0)


def _note_of(match: Match, text: str) -> Note:
    order = "".join(filter(str.isalpha, text)).upper()
    if sorted(order) != list(m.LETTERS):
        raise Refusal(say("Give the letters A to D once each, the best answer first."))
    return {"round": match.view.round, "guess": order, "points": points(match.view, match.note)}
