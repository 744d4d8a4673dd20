"""What a group adds up across its games."""

from collections.abc import Iterator, Mapping

from gamenight.engine.game.for_groups import Guessed
from gamenight.engine.life_style.rules.cards import CATEGORIES
from gamenight.engine.life_style.rules.model import LETTERS
from gamenight.engine.life_style.rules.rules import matching
from gamenight.engine.life_style.rules.view import Over, View
from gamenight.engine.words.message import Words, say

_OWN = "own"
TOPICS: Mapping[str, Words] = {
    **{each.key: each.words for each in CATEGORIES},
    _OWN: say("Our own categories"),
}


def guesses(view: View) -> Iterator[Guessed]:
    for result in view.results:
        key, answer = result.question.category.key, result.answer
        for guess in result.guesses:
            right = len(matching(guess.placement.order, answer.placement.order))
            yield Guessed(
                guess.seat, answer.seat, key if key in TOPICS else _OWN, right, len(LETTERS)
            )


def progress(view: View) -> float:
    """Towards the last round or the finish, whichever is nearer. A view has no clock."""
    if isinstance(view.phase, Over):
        return 1
    rounds = (view.round - 1) / view.last_round if view.last_round else 0
    return min(1, max(rounds, max(view.figures) / view.finish))
