"""The people at a table, as they are drawn."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

from gamenight.engine.play.view import MemberView, names_of
from gamenight.engine.story import Line
from gamenight.engine.text import look_alike
from gamenight.tui.theme import DARK, FIGURES
from gamenight.tui.widgets.canvas import Ink, Span


class Roster:
    def __init__(self, members: tuple[MemberView, ...]) -> None:
        self.members = members
        self.names = names_of(members)
        self.widest = max(map(cell_len, self.names), default=0)
        self._initials: list[str] = []
        for member in members:
            name = unicodedata.normalize("NFC", member.name.upper())
            letters = (
                each for each in (*name, *"1234567890") if each.isalnum() and cell_len(each) == 1
            )
            free = (x for x in letters if not any(look_alike(x, other) for other in self._initials))
            self._initials.append(next(free, "?"))

    def __len__(self) -> int:
        return len(self.names)

    def figure(self, seat: int) -> Span:
        """One cell, with a letter that no other figure has."""
        return self._initials[seat], Ink(DARK, FIGURES[seat], bold=True)

    def name(self, seat: int) -> Span:
        return self.names[seat], Ink(FIGURES[seat], bold=True)

    def badge(self, seat: int) -> list[Span]:
        name, ink = self.name(seat)
        return [self.figure(seat), (f" {name}", ink)]

    def is_away(self, seat: int) -> bool:
        return self.members[seat].missing

    def say(self, line: Line, ink: Ink) -> list[Span]:
        return [self.name(part) if isinstance(part, int) else (part, ink) for part in line]


roster_of = lru_cache(maxsize=256)(Roster)
