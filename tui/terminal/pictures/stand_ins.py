"""Cells that stand for a sharp picture while Textual lays a screen out.

Each says which picture it is part of, and which part. So dialogs, covers and clipping need know
nothing of pixels: wherever these cells come out of the compositor, the picture belongs.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from gamenight.tui.terminal.canvas import Cells

MOST_PICTURES = 1024
_FIRST_COLUMN = 0xE000
_PAPER = 0x303031
"""No text has this behind it, so nothing that a player types can pass for a picture."""
MARK = "48;2;48;48;49m"
_SEGMENT = re.compile(r"\x1b\[([\d;]+)m([^\x1b]*)\x1b\[0m|\x1b\[[\d;?]*[a-zA-Z]|([^\x1b]+)")
_INK = re.compile(r"38;2;(\d+);(\d+);(\d+);48;2;48;48;49")
_GLYPHS = re.compile("[\ue000-\ue3ff]+")


class Placement(NamedTuple):
    """A picture, by its number, and where its top left corner is on the screen."""

    picture: int
    x: int
    y: int


class Stretch(NamedTuple):
    codes: str
    x: int
    cells: int
    placement: Placement | None


@lru_cache(maxsize=64)
def stand_ins(picture: int, columns: int, rows: int) -> Cells:
    glyphs = [chr(_FIRST_COLUMN + column) for column in range(columns)]
    inks = (picture << 8 | row for row in range(rows))
    return [[(glyph, ink, _PAPER, False) for glyph in glyphs] for ink in inks]


def stretches(line: str, x: int, y: int) -> Iterator[Stretch]:
    """The parts of a line that Textual wrote, starting there."""
    for found in _SEGMENT.finditer(line):
        text, placement = found[2] or (found[3] or "").strip("\r\n"), None
        if found[1] and (ink := _INK.fullmatch(found[1])) and _GLYPHS.fullmatch(text):
            high, low, row = map(int, ink.groups())
            placement = Placement(high << 8 | low, x - (ord(text[0]) - _FIRST_COLUMN), y - row)
        yield Stretch(found[0], x, cells := cell_len(text), placement)
        x += cells
