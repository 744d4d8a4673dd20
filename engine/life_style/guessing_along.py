"""Watchers guess too, for a score of their own: a point for each marker that is right."""

from gamenight.engine.life_style import view as v
from gamenight.engine.life_style.model import LETTERS
from gamenight.engine.life_style.scoring import matching
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal


def open_guess(view: v.View) -> int | None:
    return view.round if isinstance(view.phase, v.Placing) else None


def read_guess(text: str) -> str:
    order = "".join(filter(str.isalpha, text)).upper()
    if sorted(order) != list(LETTERS):
        raise Refusal(say("Give the letters A to D once each, the best answer first."))
    return order


def guess_points(view: v.View, round: int, guess: str) -> int:
    answers = (each.answer for each in reversed(view.results) if each.round == round)
    return next((len(matching(guess, answer.placement.order)) for answer in answers), 0)
