"""Asking a terminal what it can do. Nothing waits for the answers."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gamenight.engine.table.record import PictureKind, Theme
from gamenight.tui.terminal.recolouring import is_light

_KITTY = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
CELL_SIZE = "\x1b[16t"
_NAME = "\x1b[>0q"
_TRUE_COLOUR = "\x1b[38;2;1;2;3m\x1bP$qm\x1b\\\x1b[m"
_BACKGROUND = "\x1b]11;?\x1b\\"
_ATTRIBUTES = "\x1b[c"
_SIXEL_COLOURS = "\x1b[?1;1;0S"
"""A terminal without sixel may take this for an order to scroll, so it is never asked."""
RECEIPT, RECEIVED = "\x1b[5n", "\x1b[0n"
"""Its answer shows that all before it has arrived."""

_WOULD_PRINT_THEM = ("linux", "dumb", "vt", "ansi", "cons", "cygwin", "unknown")
_MULTIPLEXERS = ("tmux", "screen")
_BETTER_AT_SIXEL = ("iterm", "xterm.js")
"""Konsole is not. Its sixel erases the text beside and below it, and old pictures show there."""
_USUAL_CELL = (10, 20)


class Graphics(NamedTuple):
    """How pixels reach a terminal."""

    protocol: Literal["kitty", "sixel"]
    cell: tuple[int, int]
    colours: int = 255


@dataclass
class Abilities:
    term: str = ""
    kitty: bool = False
    sixel: bool = False
    sixel_colours: int = 255
    true_colour: bool = False
    name: str = ""
    cell: tuple[int, int] | None = None
    has_answered: bool = False
    theme: Theme = "dark"
    """The one that suits its background."""

    @property
    def questions(self) -> str:
        if not self.term or self.term.startswith(_WOULD_PRINT_THEM):
            return ""
        kitty = "" if self.term.startswith(_MULTIPLEXERS) else _KITTY  # They take it for a title.
        return f"{kitty}{CELL_SIZE}{_NAME}{_TRUE_COLOUR}{_BACKGROUND}{_ATTRIBUTES}"

    def hear(self, answer: str) -> str:
        """Take in one answer, and return any question that follows from it."""
        if answer.startswith("\x1b_Gi=31;OK"):
            self.kitty = True
        elif answer.startswith("\x1bP>|"):
            self.name = answer[4:].lower()
        elif re.match(r"\x1bP[01]\$r.*38[:;]2[:;]+(\d+:)?1[:;]2[:;]3", answer):
            self.true_colour = True
        elif found := re.match(r"\x1b]11;rgba?:([\da-f]+)/([\da-f]+)/([\da-f]+)", answer, re.I):
            background = int("".join((2 * level)[:2] for level in found.groups()), 16)
            self.theme = "light" if is_light(background) else "dark"
        elif found := re.fullmatch(r"\x1b\[6;(\d{1,4});(\d{1,4})t", answer):
            self.measure(int(found[2]), int(found[1]))
        elif found := re.fullmatch(r"\x1b\[\?1;0;(\d{1,6})S", answer):
            self.sixel_colours = max(2, min(255, int(found[1])))
        elif (found := re.fullmatch(r"\x1b\[\?([\d;]*)c", answer)) and not self.has_answered:
            self.has_answered, self.sixel = True, "4" in found[1].split(";")[1:]
            if self.sixel:
                return _SIXEL_COLOURS
        return ""

    def measure(self, width: int, height: int) -> None:
        """A cell's size in pixels, if it is one that a cell can have."""
        if 4 <= width <= 40 and 8 <= height <= 80:
            self.cell = (width, height)

    def graphics(self, wanted: PictureKind) -> Graphics | None:
        if wanted == "auto":
            wanted = self._best()
        if wanted == "kitty" or wanted == "sixel":
            return Graphics(wanted, self.cell or _USUAL_CELL, self.sixel_colours)
        return None

    def _best(self) -> PictureKind:
        # tmux claims sixel whatever the terminal around it can do.
        if not self.has_answered or self.name.startswith(_MULTIPLEXERS):
            return "cells"
        # Sixel is not scaled to its cells, so with a guessed size it would spill over them.
        if self.sixel and self.cell and (not self.kitty or self.name.startswith(_BETTER_AT_SIXEL)):
            return "sixel"
        return "kitty" if self.kitty else "cells"
