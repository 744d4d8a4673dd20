"""What a player can press in each phase of Life Style."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from gamenight.engine.game.controls import WHY, Control, Play
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import side_actions
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.side_actions import MEANING, Describe, Guess, Match
from gamenight.engine.life_style.screen import draft as d
from gamenight.engine.life_style.story.wording import ORDINALS
from gamenight.engine.words.message import NameOf, Words, say, say_in

NUMBERS = "12345"
_GUESSERS_KEYS = "123456789efghilmnopqrstuvwxyz"
"""None of them is a marker's letter, or j or k."""

Intent = Literal["call", "reveal"]


class ShowTheScores(Struct, frozen=True): ...


class GoOn(Struct, frozen=True): ...


class KeepTheOrder(Struct, frozen=True):
    """The one that is locked in, once it has been chosen all over again."""


class Intend(Struct, frozen=True):
    """What a candidate who has seen every guess does next. With None, they are undecided again."""

    intent: Intent | None


@dataclass(frozen=True)
class Controls:
    every: tuple[Control, ...] = ()
    on_pictures: Mapping[str, Control] = field(default_factory=dict)
    """By a card's label, or a pile's number."""
    buttons: tuple[Control, ...] = ()
    jokers: tuple[Control, ...] = ()
    on_guessers: Mapping[int, Control] = field(default_factory=dict)


def while_markers_turn(step: Hashable) -> Controls:
    return Controls(buttons=(Control(say("Skip"), ShowTheScores(), step, weight="quiet"),))


def after_a_scoring(step: Hashable, match: Match) -> Controls:
    go_on = Control(
        say("Go on"), GoOn(), step, ("enter", "space"), say_in("key", "go on"), weight="main"
    )
    between_rounds = isinstance(match.view.phase, v.Choosing)
    piles = _choosing(step).every if between_rounds and match.actions else ()
    return Controls((*piles, go_on), buttons=piles if between_rounds else (go_on,))


def for_the_phase(step: Hashable, match: Match, intent: Intent | None, *, typed: bool) -> Controls:
    """In every phase but placing, which needs a draft."""
    match match.view.phase if match.actions else None:
        case v.Choosing():
            return _choosing(step)
        case v.Keeping():
            return _keeping(step, may_pass=m.PassQuestion() in match.actions)
        case v.Turning():
            return _turning(step, match.actions)
        case v.Revealing(called=called) if called == match.seat:
            return _with_a_reason(step, say("Done"), m.Explain(), say_in("key", "done"))
        case v.Revealing():
            return _revealing(step, match, intent, typed=typed)
        case _:
            return Controls()


def _choosing(step: Hashable) -> Controls:
    def draw(pile: m.Pile, *keys: str) -> Control:
        label, verb = say("Draw from pile {pile}", pile=pile), say_in("key", "pick a pile")
        return Control(label, Play(m.PickPile(pile)), step, keys, verb, weight="main")

    piles = {"1": draw(1, "1", "enter"), "2": draw(2, "2")}
    return Controls(tuple(piles.values()), piles)


def _keeping(step: Hashable, *, may_pass: bool) -> Controls:
    label, verb = say("Put back"), say_in("key", "put back")
    cards = {x: Control(label, Play(m.PutBack(int(x))), step, (x,), verb) for x in NUMBERS}
    if not may_pass:
        return Controls(tuple(cards.values()), cards)
    label, verb = say("Pass on this question"), say_in("key", "pass on the question")
    passing = Control(label, Play(m.PassQuestion()), step, ("g",), verb, weight="quiet")
    return Controls((*cards.values(), passing), cards, (passing,))


def _turning(step: Hashable, actions: Sequence[m.Action]) -> Controls:
    def turn(letter: str) -> Control:
        action, verb = m.TurnOver(letter), say_in("key", "turn over")
        refusal = say("That card cannot be turned: a card turns once, and only if it has a back.")
        why_not = None if action in actions else refusal
        return Control(say("Turn over"), Play(action), step, (letter.lower(),), verb, why_not)

    cards = {letter: turn(letter) for letter in m.LETTERS}
    verb = say_in("key", "play these")
    ready = Control(say("Play these four"), Play(m.Ready()), step, ("enter",), verb, weight="main")
    meaning = _meaning(step, say_in("key", "they mean…"))
    return Controls((ready, *cards.values(), meaning), cards, (meaning, ready))


def placing(
    step: Hashable, match: Match, draft: d.Draft, locked_in: m.Place | None, *, typed: bool
) -> Controls:
    watching = match.seat is None
    cards = {x: _pick(step, draft, x, watching=watching, typed=typed) for x in m.LETTERS}
    jokers = tuple(_joker(step, draft, place) for place in (1, 2, 3, 4)) if draft.advanced else ()
    undo = _undo(step, draft)
    lock_in = _lock_in(step, draft, locked_in, watching=watching, typed=typed)
    meaning = [_meaning(step, None)] if side_actions.may_describe(match) else []
    every = (lock_in, *cards.values(), *jokers, undo, *meaning)
    return Controls(every, cards, (undo, lock_in), jokers)


def _with_a_reason(step: Hashable, label: Words, action: m.Action, verb: Words) -> Controls:
    control = Control(label, Play(action), step, verb=verb, weight="main", blank=WHY)
    return Controls((control,), buttons=(control,))


def _revealing(step: Hashable, match: Match, intent: Intent | None, *, typed: bool) -> Controls:
    """While a reason is typed every letter is text, so a keyboard first says what it is for."""
    only_reveal = _with_a_reason(step, say("Reveal"), m.Reveal(), say_in("key", "reveal"))
    unasked = (each.seat for each in match.actions if isinstance(each, m.CallOn))
    guessers = [seat for seat in unasked if not match.seats[seat].bot]
    if not guessers or intent == "reveal":
        return only_reveal
    if intent == "call":
        calls = {
            seat: Control(NameOf(seat), Play(m.CallOn(seat)), step, (key,))
            for seat, key in zip(guessers, _GUESSERS_KEYS, strict=False)
        }
        verb = say_in("key", "never mind")
        back = Control(say("Never mind"), Intend(None), step, ("backspace",), verb)
        return Controls((*calls.values(), back), buttons=(back,), on_guessers=calls)
    verb = say_in("key", "call on someone")
    call = Control(say("Call on someone to explain"), Intend("call"), step, ("e",), verb)
    (reveal,) = only_reveal.every
    if typed:
        reveal = Control(say("Reveal"), Intend("reveal"), step, ("enter",), say_in("key", "go on"))
    return Controls((reveal, call), buttons=(call, reveal))


def _pick(step: Hashable, draft: d.Draft, letter: str, *, watching: bool, typed: bool) -> Control:
    """Over a finished order, typing starts a new one, and a tap takes one picture back."""
    keys = (letter.lower(),)
    verb = say_in("key", "guess along") if watching else say_in("key", "rank")
    if draft.ranked and draft.advanced:
        return Control(say("Favour"), d.Favour(letter), step, keys, say_in("key", "favourite"))
    if draft.ranked and typed:
        return Control(say("Rank"), d.StartAgain(letter), step, keys, verb)
    if letter in draft.order:
        return Control(say("Take back"), d.TakeBack(letter), step, keys, verb)
    return Control(say("Rank"), d.Rank(letter), step, keys, verb)


def _joker(step: Hashable, draft: d.Draft, place: int) -> Control:
    label, chosen = say("★ Joker on {place}", place=ORDINALS[place - 1]), draft.joker == place
    change = d.PutJoker(None if chosen else place)
    verb = say_in("key", "joker") if draft.ranked else None
    return Control(label, change, step, (str(place),), verb, chosen=chosen)


def _undo(step: Hashable, draft: d.Draft) -> Control:
    change = d.GoBackTo(draft.undone or draft)
    why_not = None if draft.undone else say("There is nothing to undo.")
    return Control(say("Undo"), change, step, ("backspace",), say_in("key", "undo"), why_not)


def _lock_in(
    step: Hashable, draft: d.Draft, locked_in: m.Place | None, *, watching: bool, typed: bool
) -> Control:
    """After three typed letters the fourth follows. That is all, if there is no more to lock in."""
    if typed and draft.last_letter:
        if draft.completed.placement in (None, locked_in):
            return Control(say("Rank"), d.Rank(draft.last_letter), step, ("enter",))
        draft = draft.completed
    label, why_not = say("Guess along") if watching else say("Lock in"), None
    if not draft.ranked and typed:
        why_not = say("Place all four pictures first, by typing their letters.")
    elif not draft.ranked:
        why_not = say("Place all four pictures first.")
    elif not draft.placement and typed:
        why_not = say("One more letter first: your own favourite.")
    elif not draft.placement:
        why_not = say("Pick your own favourite first.")
    elif draft.placement == locked_in:
        label, why_not = say("✓ Locked in"), say("You have already locked that in.")
    request = Guess(draft.order) if watching else Play(draft.placement)
    return Control(
        label, request, step, ("enter",), say_in("key", "lock in"), why_not, weight="main"
    )


def _meaning(step: Hashable, verb: Words | None) -> Control:
    return Control(say("They mean…"), Describe(""), step, ("e",), verb, blank=MEANING)
