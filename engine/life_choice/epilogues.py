"""What became of each traveller. A sentence is used only if their diary bears it out."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.epilogue_lines import LINES, OnlyIf
from gamenight.engine.life_choice.gentle_epilogue_lines import GENTLE_LINES
from gamenight.engine.life_choice.more_epilogue_lines import MORE_LINES
from gamenight.engine.life_choice.view import View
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


class Fact(NamedTuple):
    kind: str
    """A key of `LINES`."""
    times: int = 1
    whom: tuple[int, ...] = ()


MOST_FACTS = 4
_MOST_MEMORIES, _MEMORIES_NOT_REPEATED = 2, 40


def by_rank(view: View) -> list[int]:
    return sorted(range(len(view.travellers)), key=lambda seat: -view.travellers[seat].life)


def epilogue(view: View, seat: int, most: int = MOST_FACTS) -> Joined:
    """With at most that many facts between its first sentence and its last."""
    first, *facts, last = _all_there_is_to_tell(view, seat)
    days = say_count("{count} day", "{count} days", view.travellers[seat].diary.turns)
    named = (("name", NameOf(seat)),)  # For a language that has no "they" for one person.
    memories = [replace(each, gaps=named) for each in _memories(view)[seat][: (most + 1) // 2]]
    told: list[Words] = []
    for kind, count, whom in (first, *facts[: most - len(memories)], last):
        line, others = _wording(view, seat, kind), listed(map(NameOf, dict.fromkeys(whom)))
        told.append(filled(line, name=NameOf(seat), days=days, times=_times(count), whom=others))
    return sentences(told[0], *memories, *told[1:])


def tellings_of(view: View, seat: int) -> tuple[Words, ...]:
    """The whole epilogue, and then ever shorter ones, down to its first sentence."""
    first, *facts, last = epilogue(view, seat).items
    shorter = (sentences(first, *facts[:most], last) for most in range(len(facts), -1, -1))
    return *shorter, sentences(first)


def wordings_after(view: View) -> m.Wordings:
    """Where this table's next game goes on, so that its sentences are new ones."""
    kinds = ((kind, _first_wording(view, kind) + len(_told_of(view, kind))) for kind in LINES)
    told = (*_memories_told_before(view), *(x.id for each in _memories(view) for x in each))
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
    return [key for key, _ in view.wordings or () if key not in LINES]


def _wording(view: View, seat: int, kind: str) -> Message:
    """No two seats get the same."""
    if view.wordings is None:
        line = LINES[kind][(_first_wording(view, kind) + seat) % len(LINES[kind])]
    else:
        lines = GENTLE_LINES[kind] if view.gentle else (*LINES[kind], *MORE_LINES[kind])
        line = lines[(_first_wording(view, kind) + _told_of(view, kind).index(seat)) % len(lines)]
    if isinstance(line, OnlyIf):
        return line.words if line.holds(view, seat) else line.otherwise
    return line


def _first_wording(view: View, kind: str) -> int:
    """A table's first game begins anywhere."""
    anywhere = sum(each.diary.turns for each in view.travellers) + len(kind)
    return dict(view.wordings or ()).get(kind, anywhere)


def _told_of(view: View, kind: str) -> list[int]:
    seats = range(len(view.travellers))
    return [x for x in seats if any(fact.kind == kind for fact in _all_there_is_to_tell(view, x))]


def _all_there_is_to_tell(view: View, seat: int) -> list[Fact]:
    traveller, best = view.travellers[seat], max(each.life for each in view.travellers)
    order = {1: "came first", len(view.travellers): "came last"}.get(traveller.diary.came, "came")
    end = "spent" if not traveller.life else "won" if traveller.life == best else "whole"
    return [Fact(order), *(fact for fact in _facts(view, seat) if fact.times), Fact(end)]


def _times(count: int) -> Words:
    usual = say_count("{count} time", "{count} times", count)
    return {1: say("once"), 2: say("twice")}.get(count, usual)


def _facts(view: View, seat: int) -> Iterator[Fact]:
    """The most telling first. Some may have happened no times."""
    diary = view.travellers[seat].diary
    done = [(each.card, each.outcome) for each in diary.done if each.is_built_in]

    def first_done(card: str, kinds: Mapping[str, str]) -> list[Fact]:
        """Of a card's outcomes, only the first that ever happened is told."""
        facts = (Fact(kind, done.count((card, outcome))) for outcome, kind in kinds.items())
        return [fact for fact in facts if fact.times][:1]

    yield Fact("fed", len(diary.fed), diary.fed)
    yield Fact("robbed", len(diary.robbed), diary.robbed)
    yield from first_done(
        "dog", {"eaten": "ate the dog", "fed": "fed the dog", "left": "left the dog"}
    )
    yield Fact("was fed", len(diary.fed_by), diary.fed_by)
    yield from first_done("cannibals", {"killed": "killed"})
    yield Fact("hungry", diary.hungry)
    yield Fact("was robbed", len(diary.robbed_by), diary.robbed_by)
    yield from first_done("old-guy", {"shared": "shared", "walked-past": "walked past"})
    if not diary.hungry:
        yield Fact("never hungry")
