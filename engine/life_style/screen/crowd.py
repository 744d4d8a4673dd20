"""The parts that stand in for a list of everyone, at a table too large for one."""

from collections.abc import Sequence
from statistics import fmean

from gamenight.engine.game.parts import Mark
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.screen import parts
from gamenight.engine.life_style.story import insight
from gamenight.engine.words.message import NameOf, Words, listed, say, say_count, sentences


def some_of(seats: Sequence[int], most: int) -> Words:
    if len(seats) <= most:
        return listed(map(NameOf, seats))
    others = say_count("{count} other", "{count} others", len(seats) - most + 1)
    return listed((*map(NameOf, seats[: most - 1]), others))


def rank_of(figures: Sequence[int], seat: int) -> int:
    return 1 + len([field for field in figures if field > figures[seat]])


def on_the_track(
    figures: Sequence[int], own: int | None, marks: Sequence[Mark | None], leaders: int
) -> parts.Crowd:
    ranked = sorted(range(len(figures)), key=lambda seat: (-figures[seat], seat != own))
    named = ranked[:leaders]
    if own is not None and own not in named:
        named[-1] = own
    stacks = []
    for field in sorted(set(figures)):
        seats = tuple(seat for seat in ranked if figures[seat] == field)
        stacks.append(parts.Stack(field, seats, seats[0] in (own, ranked[0])))
    ranks = tuple((rank_of(figures, seat), seat) for seat in named)
    return parts.Crowd(tuple(stacks), ranks, own, _locking_in(marks))


def _locking_in(marks: Sequence[Mark | None]) -> Words | None:
    if not (locked := marks.count("locked")):
        return None
    slow = [seat for seat, mark in enumerate(marks) if mark in ("thinking", "away")]
    return sentences(
        say("Locked in: {some} of {all}.", some=locked, all=locked + len(slow)),
        say("Not yet: {players}.", players=some_of(slow, 4)) if slow else None,
    )


def best_readers(view: v.View) -> tuple[tuple[int, Words], ...]:
    """Each candidate, and who got the most markers right about them."""
    read, found = insight.readings(view), list[tuple[int, Words]]()
    for candidate in dict.fromkeys(candidate for _, candidate in read):
        about = {guesser: each for (guesser, whom), each in read.items() if whom == candidate}
        most = max(about.values(), key=fmean)
        best = [
            seat for seat in insight.ranking(view) if fmean(about.get(seat, [0])) == fmean(most)
        ]
        words = say("{who} ({right} of 4)", who=some_of(best, 2), right=insight.average(most))
        found.append((candidate, words if any(most) else say("nobody")))
    return tuple(found)
