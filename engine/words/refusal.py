"""Saying no."""

from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Verbatim, Words


class Refusal(Exception):
    """A request was turned down and nothing changed.

    `words` says why to a player, and `str` gives the same in English. A plain `str` is for whoever
    runs the program, as when a flag or a file is wrong.
    """

    def __init__(self, words: Words | str = "") -> None:
        super().__init__(words if isinstance(words, str) else ENGLISH.text(words))
        self.words = Verbatim(words) if isinstance(words, str) else words
