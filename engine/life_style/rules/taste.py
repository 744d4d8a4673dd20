"""Tastes as a weight for each trait: ranking by one, and learning one from revealed rounds."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from gamenight.engine.life_style.rules.cards import TRAITS, Picture, Question, Trait
from gamenight.engine.life_style.rules.model import LETTERS, Result

Taste = Mapping[Trait, float]

_FOCUS = 1.5
"""How much more a trait weighs when the question draws on it."""
_REMEMBERED_ROUNDS = 8
"""Enough to learn from, and few enough to keep a decision quick in a long game."""
_PASSES = 6
_STEP = 0.12


def features(question: Question, picture: Picture) -> dict[Trait, float]:
    sign = -1 if question.reversed else 1
    return {trait: sign * (_FOCUS if trait in question.traits else 1) for trait in picture.traits}


def appeal(taste: Taste, question: Question, picture: Picture) -> float:
    return sum(taste.get(trait, 0) * size for trait, size in features(question, picture).items())


def order_by(appeals: Sequence[float]) -> str:
    return "".join(sorted(LETTERS, key=lambda letter: -appeals[LETTERS.index(letter)]))


def learn(results: Sequence[Result], seat: int) -> Taste:
    """Fit weights to every "this before that" which the seat has revealed."""
    evidence = [
        difference
        for result in results[-_REMEMBERED_ROUNDS * 10 :]
        for difference in _preferences(result, seat)
    ][-_REMEMBERED_ROUNDS * 6 :]
    taste = dict.fromkeys(TRAITS, 0.0)
    for _ in range(_PASSES):
        for difference in evidence:
            margin = sum(taste[trait] * size for trait, size in difference)
            doubt = 1 / (1 + 2**margin)
            for trait, size in difference:
                taste[trait] += _STEP * doubt * size
    return taste


def _preferences(result: Result, seat: int) -> Iterable[list[tuple[Trait, float]]]:
    pairs: list[tuple[str, str]] = []
    if result.answer.seat == seat:
        pairs += combinations(result.answer.placement.order, 2)
    for guess in result.guesses:
        if guess.seat == seat and (best := guess.placement.favourite):
            pairs += [(best, other) for other in LETTERS if other != best]
    for letters in pairs:
        more, less = (features(result.question, result.pictures[LETTERS.index(x)]) for x in letters)
        yield [*more.items(), *((trait, -size) for trait, size in less.items())]
