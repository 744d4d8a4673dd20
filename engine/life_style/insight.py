"""Who knows whom. A finding is stated only when the rounds single it out."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from typing import TypeVar

from gamenight.engine.life_style.model import LETTERS, Result
from gamenight.engine.life_style.narration import caption_of
from gamenight.engine.life_style.scoring import matching
from gamenight.engine.life_style.view import View
from gamenight.engine.story import Line

Key = TypeVar("Key")

_ORDINALS = ("first", "second", "third", "last")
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


def findings(view: View) -> list[Line]:
    read = readings(view)
    found = (_best_pair(read, len(view.figures)), _hardest(read), _surprise(view.results))
    return [line for line in found if line]


def _mean(numbers: list[int]) -> Fraction:
    return Fraction(sum(numbers), len(numbers))


def _clear_top(values: Mapping[Key, Fraction]) -> Key | None:
    """The key with the highest value, if there was a contest and it was no tie."""
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return ranked[0] if len(ranked) > 1 and values[ranked[0]] > values[ranked[1]] else None


def _best_pair(read: Mapping[tuple[int, int], list[int]], seats: int) -> Line | None:
    both_ways = {
        (a, b): read[a, b] + read[b, a]
        for a, b in combinations(range(seats), 2)
        if (a, b) in read and (b, a) in read
    }
    pair = _clear_top({pair: _mean(matches) for pair, matches in both_ways.items()})
    if pair is None:
        return None
    return ("Best-matched pair: ", pair[0], " and ", pair[1], _tally(both_ways[pair]))


def _hardest(read: Mapping[tuple[int, int], list[int]]) -> Line | None:
    about: dict[int, list[int]] = defaultdict(list)
    for (_, candidate), matches in read.items():
        about[candidate] += matches
    seat = _clear_top({seat: -_mean(matches) for seat, matches in about.items()})
    return None if seat is None else ("Hardest to read: ", seat, _tally(about[seat]))


def _tally(matches: list[int]) -> str:
    return f", with {sum(matches)} of {len(matches) * len(LETTERS)} markers right."


def _surprise(results: tuple[Result, ...]) -> Line | None:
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
    shared = sum(each[0] == miss for each in misses) > 1
    return (
        "A big surprise: " if shared else "Biggest surprise: ",
        result.answer.seat,
        f" put “{caption}” {_ORDINALS[place]} in round {result.round}.",
    )
