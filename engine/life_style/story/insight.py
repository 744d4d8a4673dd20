"""Who knows whom. A finding is stated only when the rounds single it out."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from itertools import combinations
from typing import TypeVar

from gamenight.engine.life_style.rules.model import LETTERS, Result, Shown
from gamenight.engine.life_style.rules.rules import matching
from gamenight.engine.life_style.rules.view import View
from gamenight.engine.life_style.story.narration import caption_of
from gamenight.engine.words.message import (
    Message,
    NameOf,
    Words,
    filled,
    joined,
    listed,
    say,
    say_count,
)

Key = TypeVar("Key")

_PLACINGS = (
    say("{who} put “{picture}” first, asked: {question}"),
    say("{who} put “{picture}” second, asked: {question}"),
    say("{who} put “{picture}” third, asked: {question}"),
    say("{who} put “{picture}” last, asked: {question}"),
)
_MOST_TIED = 2
_SURPRISING = Fraction(3, 2)
"""How many places, on average, the guessers must be out before it counts as a surprise."""


def readings(view: View) -> dict[tuple[int, int], list[int]]:
    """For each guesser and candidate, the matches in each round."""
    found = defaultdict(list)
    for result in view.results:
        for guess in result.guesses:
            matches = matching(guess.placement.order, result.answer.placement.order)
            found[guess.seat, result.answer.seat].append(len(matches))
    return dict(found)


def ranking(view: View) -> list[int]:
    return sorted(range(len(view.figures)), key=lambda seat: -view.figures[seat])


def average(matches: list[int]) -> str:
    return f"{sum(matches) / len(matches):.1f}".removesuffix(".0")


def best_lines(view: View, bots: Collection[int]) -> list[tuple[Shown, Result]]:
    """The longest thing that each person said for a reason."""
    said = [
        (x, r) for r in view.results for x in (*r.guesses, r.answer) if x.why and x.seat not in bots
    ]
    longest = {
        shown.seat: (shown, r) for shown, r in sorted(said, key=lambda each: len(each[0].why))
    }
    return list(longest.values())


def findings(view: View) -> list[Words]:
    read = readings(view)
    found = (_best_pair(read, len(view.figures)), _hardest(read), _surprise(view.results))
    return [line for line in found if line]


def _mean(numbers: list[int]) -> Fraction:
    return Fraction(sum(numbers), len(numbers))


def _top(values: Mapping[Key, Fraction]) -> list[Key]:
    """The keys with the highest value, if they are few and somebody did worse."""
    best = max(values.values(), default=0)
    top = [key for key, value in values.items() if value == best]
    return top if len(top) <= _MOST_TIED and len(top) < len(values) else []


def _best_pair(read: Mapping[tuple[int, int], list[int]], seats: int) -> Words | None:
    both_ways = {
        (a, b): read[a, b] + read[b, a]
        for a, b in combinations(range(seats), 2)
        if (a, b) in read and (b, a) in read
    }
    if not (pairs := _top({pair: _mean(matches) for pair, matches in both_ways.items()})):
        return None
    words = say_count(
        "Best-matched pair: {pairs}, with {right} of {markers} markers right.",
        "Best-matched pairs: {pairs}, with {right} of {markers} markers right.",
        len(pairs),
        pairs=joined("; ", (listed(map(NameOf, pair)) for pair in pairs)),
    )
    return _with_the_tally(words, (both_ways[pair] for pair in pairs))


def _hardest(read: Mapping[tuple[int, int], list[int]]) -> Words | None:
    about: dict[int, list[int]] = defaultdict(list)
    for (_, candidate), matches in read.items():
        about[candidate] += matches
    if not (seats := _top({seat: -_mean(matches) for seat, matches in about.items()})):
        return None
    words = say("Hardest to read: {who}, with {right} of {markers} markers right.")
    return _with_the_tally(
        filled(words, who=listed(map(NameOf, seats))), map(about.__getitem__, seats)
    )


def _with_the_tally(words: Message, groups: Iterable[list[int]]) -> Message:
    matches = [each for group in groups for each in group]
    return filled(words, right=sum(matches), markers=len(matches) * len(LETTERS))


def _surprise(results: tuple[Result, ...]) -> Words | None:
    """The picture that stood furthest from where the guessers put it. The first of equals."""
    misses = [
        (_mean([abs(g.placement.order.index(x) - place) for g in result.guesses]), result, place)
        for result in results
        if result.guesses
        for place, x in enumerate(result.answer.placement.order)
    ]
    if not misses:
        return None
    miss, result, place = max(misses, key=lambda each: each[0])
    if miss < _SURPRISING:
        return None
    caption = caption_of(result.answer.placement.order[place], result.pictures)
    who, question = NameOf(result.answer.seat), result.question.words
    placing = filled(_PLACINGS[place], who=who, picture=caption, question=question)
    if sum(each[0] == miss for each in misses) > 1:
        return say("A big surprise: {placing}", placing=placing)
    return say("Biggest surprise: {placing}", placing=placing)
