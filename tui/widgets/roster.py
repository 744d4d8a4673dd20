"""The people at a table, as they are drawn."""

from functools import lru_cache

from rich.cells import cell_len

from gamenight.engine.game.match_view import SeatView, names_of
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import Words
from gamenight.tui.frame.theme import DARK, colour_of
from gamenight.tui.terminal.canvas import Ink, Span


class Roster:
    """It also turns words into text, since they may name any of these people."""

    def __init__(self, holders: tuple[SeatView, ...], language: Language) -> None:
        self.seats, self.language = holders, language
        self.names = names_of(holders)
        self.widest = max(map(cell_len, self.names), default=0)
        self.widest_figure = max((cell_len(each.figure) for each in holders), default=0)
        self.widest_badge = self.widest_figure + 1 + self.widest

    def __len__(self) -> int:
        return len(self.names)

    def figure(self, seat: int) -> Span:
        """One cell or two, with letters that no other figure has."""
        return self.seats[seat].figure, Ink(DARK, colour_of(seat), bold=True)

    def name(self, seat: int) -> Span:
        return self.names[seat], Ink(colour_of(seat), bold=True)

    def badge(self, seat: int) -> list[Span]:
        name, ink = self.name(seat)
        gap = " " * (1 + self.widest_figure - cell_len(self.seats[seat].figure))
        return [self.figure(seat), (gap + name, ink)]

    def spans(self, words: Words | None, ink: Ink) -> list[Span]:
        line = self.language.line_for(words, self.names)
        return [self.name(part) if isinstance(part, int) else (part, ink) for part in line]

    def text(self, words: Words | None) -> str:
        return self.language.text(words, self.names)


roster_of = lru_cache(maxsize=256)(Roster)
