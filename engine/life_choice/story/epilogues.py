"""What became of each traveller. A sentence is used only if their diary bears it out."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.view import View
from gamenight.engine.life_choice.story.counts import CONDITIONS, Count, counts_of
from gamenight.engine.words.message import (
    Joined,
    Message,
    NameOf,
    Printed,
    Words,
    filled,
    listed,
    say,
    say_count,
    sentences,
)

MOST_FACTS = 4
_MOST_MEMORIES, _MEMORIES_NOT_REPEATED = 2, 40


class Sentence(Struct, frozen=True, forbid_unknown_fields=True):
    """The top of `epilogues.toml` explains the fields."""

    text: str
    counts: str = ""
    only_if: str = ""
    otherwise: "Sentence | str | None" = None


class Kind(Struct, frozen=True, forbid_unknown_fields=True):
    """The ways of telling one fact, such as having gone hungry."""

    everyone: tuple[Sentence | str, ...]
    children: tuple[Sentence | str, ...]


Phrasebook = Mapping[str, Kind]


class _Chosen(NamedTuple):
    number: int
    sentence: Sentence


def by_rank(view: View) -> list[int]:
    return sorted(range(len(view.travellers)), key=lambda seat: -view.travellers[seat].life)


def epilogue(book: Phrasebook, view: View, seat: int, most: int = MOST_FACTS) -> Joined:
    """With at most that many facts between its first sentence and its last."""
    first, *facts, last = _all_there_is_to_tell(view, seat)
    counts = counts_of(view, seat)
    days = say_count("{count} day", "{count} days", counts["days"].times)
    named = (("name", NameOf(seat)),)  # For a language that has no "they" for one person.
    memories = [replace(each, gaps=named) for each in _memories(view)[seat][: (most + 1) // 2]]
    told: list[Words] = []
    for kind in (first, *facts[: most - len(memories)], last):
        sentence = _share_out(book, view, kind)[seat].sentence
        count = counts.get(sentence.counts or kind, Count(1))
        times, whom = _times(count.times), listed(map(NameOf, dict.fromkeys(count.whom)))
        told.append(filled(Message(sentence.text, named), days=days, times=times, whom=whom))
    return sentences(told[0], *memories, *told[1:])


def tellings_of(book: Phrasebook, view: View, seat: int) -> tuple[Words, ...]:
    """The whole epilogue, and then ever shorter ones, down to its first sentence."""
    first, *facts, last = epilogue(book, view, seat).items
    shorter = (sentences(first, *facts[:most], last) for most in range(len(facts), -1, -1))
    return *shorter, sentences(first)


def wordings_after(book: Phrasebook, view: View) -> m.Wordings:
    """Where this table's next game goes on, so that its sentences are new ones."""

    def next_of(kind: str) -> int:
        after = (each.number + 1 for each in _share_out(book, view, kind).values())
        return max(after, default=_first_wording(view, kind))

    told = (*_memories_told_before(view), *(x.id for each in _memories(view) for x in each))
    kinds = ((kind, next_of(kind)) for kind in book)
    return *kinds, *((id, 1) for id in told[-_MEMORIES_NOT_REPEATED:] if id)


def _memories(view: View) -> list[list[Printed]]:
    """For each seat, its latest choices that nobody else's epilogue has, nor had lately."""
    chosen: list[list[Printed]] = [[] for _ in view.travellers]
    earlier = _memories_told_before(view)
    for _ in range(_MOST_MEMORIES):
        for own, traveller in zip(chosen, view.travellers, strict=True):
            taken = [memory for each in chosen for memory in each]
            free = [x for x in reversed(traveller.diary.memories) if x not in taken]
            fresh = [x for x in free if x.id not in earlier]
            own += (fresh if fresh or own else free)[:1]
    return [own[::-1] for own in chosen]


def _memories_told_before(view: View) -> list[str]:
    return [key for key, _ in view.wordings or () if "/" in key]  # No kind has one.


def _share_out(book: Phrasebook, view: View, kind: str) -> dict[int, _Chosen]:
    """Each seat of whom this kind is told gets the next sentence that is true of it, and free."""
    wordings = book[kind].children if view.gentle else book[kind].everyone
    first, chosen = _first_wording(view, kind), dict[int, _Chosen]()
    free = list(range(first, first + len(wordings)))
    for seat in (x for x in range(len(view.travellers)) if kind in _all_there_is_to_tell(view, x)):
        chosen[seat] = next(
            _Chosen(number, sentence)
            for number in free
            if (sentence := _as_it_fits(wordings[number % len(wordings)], view, seat))
        )
        free.remove(chosen[seat].number)
    return chosen


def _as_it_fits(sentence: Sentence | str | None, view: View, seat: int) -> Sentence | None:
    if not isinstance(sentence, Sentence):
        return Sentence(sentence) if sentence else None
    is_untrue = sentence.only_if and not CONDITIONS[sentence.only_if](view, seat)
    if is_untrue or (sentence.counts and counts_of(view, seat)[sentence.counts].is_disputed):
        return _as_it_fits(sentence.otherwise, view, seat)
    return sentence


def _first_wording(view: View, kind: str) -> int:
    """A table's first game begins anywhere."""
    anywhere = sum(each.diary.turns for each in view.travellers) + len(kind)
    return dict(view.wordings or ()).get(kind, anywhere)


def _all_there_is_to_tell(view: View, seat: int) -> list[str]:
    traveller, best = view.travellers[seat], max(each.life for each in view.travellers)
    order = {1: "came first", len(view.travellers): "came last"}.get(traveller.diary.came, "came")
    end = "spent" if not traveller.life else "won" if traveller.life == best else "whole"
    return [order, *_facts(counts_of(view, seat)), end]


def _times(count: int) -> Words:
    usual = say_count("{count} time", "{count} times", count)
    return {1: say("once"), 2: say("twice")}.get(count, usual)


def _facts(counts: Mapping[str, Count]) -> list[str]:
    """The most telling first. Of a card's outcomes, only the first that ever happened is told."""

    def happened(*kinds: str) -> list[str]:
        return [kind for kind in kinds if counts[kind].times][:1]

    return [
        *happened("fed"),
        *happened("robbed"),
        *happened("ate the dog", "fed the dog", "left the dog"),
        *happened("was fed"),
        *happened("killed"),
        *happened("hungry"),
        *(["was robbed"] if counts["was robbed"].whom else []),
        *happened("shared", "walked past"),
        *([] if counts["hungry"].times else ["never hungry"]),
    ]
