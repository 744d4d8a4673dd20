"""What became of each traveller. A sentence is used only if their diary bears it out."""

from collections.abc import Mapping
from itertools import count as count_from

from msgspec.structs import replace

from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.epilogue_lines import LINES, OnlyIf
from gamenight.engine.life_choice.gentle_epilogue_lines import GENTLE_LINES
from gamenight.engine.life_choice.ledger import Count, ledger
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

_COUNTS = {
    "gave a meal away": "gave food away",
    "gave food away": "gave food away",
    "won by force": "won a challenge",
    "won a challenge": "won a challenge",
    "lost a challenge": "lost a challenge",
    "They killed": "killed anything",
    "goose trouble": "met the cannibals",
    "came up empty": "found the pack empty",
}
"""The words before a number that is not the count of its sentence's own kind."""

MOST_FACTS = 4
_MOST_MEMORIES, _MEMORIES_NOT_REPEATED = 2, 40


def by_rank(view: View) -> list[int]:
    return sorted(range(len(view.travellers)), key=lambda seat: -view.travellers[seat].life)


def epilogue(view: View, seat: int, most: int = MOST_FACTS) -> Joined:
    """With at most that many facts between its first sentence and its last."""
    first, *facts, last = _all_there_is_to_tell(view, seat)
    counts = ledger(view, seat)
    days = say_count("{count} day", "{count} days", counts["days"].times)
    named = (("name", NameOf(seat)),)  # For a language that has no "they" for one person.
    memories = [replace(each, gaps=named) for each in _memories(view)[seat][: (most + 1) // 2]]
    told: list[Words] = []
    for kind in (first, *facts[: most - len(memories)], last):
        line = _line(view, seat, kind, _numbers(view, kind)[seat])
        count = _count(counts, kind, line)
        times, whom = _times(count.times), listed(map(NameOf, dict.fromkeys(count.whom)))
        told.append(filled(line, name=NameOf(seat), days=days, times=times, whom=whom))
    return sentences(told[0], *memories, *told[1:])


def tellings_of(view: View, seat: int) -> tuple[Words, ...]:
    """The whole epilogue, and then ever shorter ones, down to its first sentence."""
    first, *facts, last = epilogue(view, seat).items
    shorter = (sentences(first, *facts[:most], last) for most in range(len(facts), -1, -1))
    return *shorter, sentences(first)


def wordings_after(view: View) -> m.Wordings:
    """Where this table's next game goes on, so that its sentences are new ones."""
    kinds = (
        (kind, 1 + max(_numbers(view, kind).values(), default=_first_wording(view, kind) - 1))
        for kind in LINES
    )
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


def _numbers(view: View, kind: str) -> dict[int, int]:
    """The wording for each seat of whom this kind is told. None has a number in dispute."""
    first, numbers = _first_wording(view, kind), dict[int, int]()
    for seat in _told_of(view, kind):
        counts = ledger(view, seat)
        for number in count_from(first + seat if view.wordings is None else first):
            line = _line(view, seat, kind, number)
            is_disputed = "{times}" in line.template and _count(counts, kind, line).is_disputed
            if not is_disputed and number not in numbers.values():
                numbers[seat] = number
                break
    return numbers


def _count(counts: Mapping[str, Count], kind: str, line: Message) -> Count:
    named = (name for words, name in _COUNTS.items() if f"{words} {{times}}" in line.template)
    return counts.get(next(named, kind), Count(1))


def _line(view: View, seat: int, kind: str, number: int) -> Message:
    lines = GENTLE_LINES[kind] if view.gentle else (*LINES[kind], *MORE_LINES[kind])
    lines = LINES[kind] if view.wordings is None else lines
    if isinstance(line := lines[number % len(lines)], OnlyIf):
        return line.words if line.holds(view, seat) else line.otherwise
    return line


def _first_wording(view: View, kind: str) -> int:
    """A table's first game begins anywhere."""
    anywhere = sum(each.diary.turns for each in view.travellers) + len(kind)
    return dict(view.wordings or ()).get(kind, anywhere)


def _told_of(view: View, kind: str) -> list[int]:
    seats = range(len(view.travellers))
    return [x for x in seats if kind in _all_there_is_to_tell(view, x)]


def _all_there_is_to_tell(view: View, seat: int) -> list[str]:
    traveller, best = view.travellers[seat], max(each.life for each in view.travellers)
    order = {1: "came first", len(view.travellers): "came last"}.get(traveller.diary.came, "came")
    end = "spent" if not traveller.life else "won" if traveller.life == best else "whole"
    return [order, *_facts(ledger(view, seat)), end]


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
