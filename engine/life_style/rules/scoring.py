"""What a round is worth."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from gamenight.engine.life_style.rules.model import Place, Score


def score(
    placements: Mapping[int, Place], candidate: int, figures: Sequence[int]
) -> tuple[Score, ...]:
    """A score for each seat that placed. Without advanced rules nobody else has a favourite."""
    answer = placements[candidate].order
    favourites = {seat: placed.favourite for seat, placed in placements.items()}
    favourites[candidate] = answer[0]
    fans = Counter(letter for letter in favourites.values() if letter)

    def score_of(seat: int, placed: Place) -> Score:
        matches = () if seat == candidate else matching(placed.order, answer)
        joker: Literal[-1, 0, 1] = 0
        if placed.joker:
            joker = 1 if placed.joker in matches else -1
        shared = fans[favourites[seat] or ""] > 1
        end = max(0, figures[seat] + len(matches) + joker + shared)
        return Score(seat, matches, joker, shared, figures[seat], end)

    return tuple(score_of(seat, placements[seat]) for seat in sorted(placements))


def matching(guess: str, answer: str) -> tuple[int, ...]:
    return tuple(place for place in (1, 2, 3, 4) if guess[place - 1] == answer[place - 1])
