"""A grid of cells to draw on. Text put here is only ever text: nothing parses it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import dropwhile, groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from textual.geometry import Region, Size

from gamenight.engine.art.art import Art
from gamenight.engine.words.text import drawable

Cell = tuple[str, int, int, bool]
"""A glyph, its colour, the colour behind it, and whether it is bold.

The right half of a wide glyph is a cell with no glyph.
"""
Cells = Sequence[Sequence[Cell]]


class Ink(NamedTuple):
    """How text looks. Colours are 0xRRGGBB, and with no `paper` the text takes what is there."""

    colour: int
    paper: int | None = None
    bold: bool = False


Span = tuple[str, Ink]
Pictures = Callable[[Art, int, int, int | None], Cells | None]
"""Gives art as this many columns and rows of cells, on a mat or not, once they are ready."""

LARGEST_PICTURE = Size(240, 96)
_BEING_PAINTED = 0x303030
_OPENING = frozenset("«（《「【")
_CLOSING = frozenset("»?!:;，。、；：？！）》」】”…")


class Canvas:
    """Whatever falls outside is clipped."""

    def __init__(
        self, width: int, height: int, paper: int, pictures: Pictures | None = None
    ) -> None:
        self.width, self.height, self._pictures = width, height, pictures
        self.rows: list[list[Cell]] = [[_blank(paper)] * width for _ in range(height)]
        self._targets: list[tuple[Region, str]] = []

    def put(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        if x < 0:
            cells, x = cells[-x:], 0
        if not (0 <= y < self.height and x < self.width and cells):
            return
        row, end = self.rows[y], min(self.width, x + len(cells))
        if not row[x][0]:
            row[x - 1] = _blank(row[x - 1][2])
        row[x:end] = cells[: end - x]
        # Half of a wide glyph cannot be shown, wherever it was cut.
        if not row[x][0]:
            row[x] = _blank(row[x][2])
        if end < self.width and not row[end][0]:
            row[end] = _blank(row[end][2])
        if not row[end - 1][0].isascii() and cell_len(row[end - 1][0]) > 1:
            row[end - 1] = _blank(row[end - 1][2])

    def blit(self, x: int, y: int, cells: Cells) -> None:
        for line, row in enumerate(cells, y):
            self.put(x, line, row)

    def fill(self, box: Region, paper: int) -> None:
        self.blit(box.x, box.y, [[_blank(paper)] * box.width] * box.height)

    def text(self, x: int, y: int, text: str, ink: Ink, width: int | None = None) -> int:
        """Write text, ending in an ellipsis if it is wider than `width`. Returns where it ends."""
        if not 0 <= y < self.height or x >= self.width:
            return x
        row = self.rows[y]
        paper = row[x if x > 0 else 0][2] if ink.paper is None else ink.paper
        cells = _cells(text, ink.colour, paper, ink.bold)
        end = x + len(cells)
        fits = width is None or len(cells) <= width
        if fits and x >= 0 and end < self.width and row[x][0] and row[end][0]:
            row[x:end] = cells  # Nothing is cut, as is nearly always so.
            return end
        room = self.width - x if width is None else max(0, width)
        if len(cells) > room:
            kept = cells[: max(0, room - 1)]
            if kept and not cells[len(kept)][0]:
                kept = (*kept[:-1], _blank(paper))
            cells = (*kept, ("…", ink.colour, paper, ink.bold))[:room]
        self.put(x, y, cells)
        return x + len(cells)

    def spans(self, x: int, y: int, spans: Iterable[Span], width: int | None = None) -> int:
        end = self.width if width is None else x + width
        for text, ink in spans:
            x = self.text(x, y, text, ink, end - x)
        return x

    def centred(self, box: Region, y: int, spans: Sequence[Span]) -> None:
        self.spans(box.x + max(0, (box.width - width_of(spans)) // 2), y, spans, box.width)

    def paragraph(self, box: Region, spans: Sequence[Span], *, centre: bool = False) -> int:
        """Write wrapped text, and return the row below it."""
        lines = wrap(tuple(spans), box.width, max(0, box.height))
        for y, line in enumerate(lines, box.y):
            if centre:
                self.centred(box, y, line)
            else:
                self.spans(box.x, y, line, box.width)
        return box.y + len(lines)

    def picture(self, box: Region, art: Art, mat: int | None = None) -> None:
        """A photo is cropped to the box, or lies whole on a `mat` of that colour."""
        columns = min(box.width, LARGEST_PICTURE.width)
        rows = min(box.height, LARGEST_PICTURE.height)
        if columns < 1 or rows < 1:
            return
        if self._pictures and (cells := self._pictures(art, columns, rows, mat)):
            self.blit(box.x + (box.width - columns) // 2, box.y, cells)
        else:
            self.fill(box, _BEING_PAINTED)

    def frame(self, box: Region, ink: Ink) -> None:
        self.text(box.x, box.y, f"╭{'─' * (box.width - 2)}╮", ink)
        for y in range(box.y + 1, box.bottom - 1):
            self.text(box.x, y, "│", ink)
            self.text(box.right - 1, y, "│", ink)
        self.text(box.x, box.bottom - 1, f"╰{'─' * (box.width - 2)}╯", ink)

    def clickable(self, box: Region, key: str) -> None:
        """A click in this box presses that key."""
        self._targets.append((box, key))

    def target_at(self, x: int, y: int) -> str | None:
        return next((each for box, each in reversed(self._targets) if box.contains(x, y)), None)

    def rows_unlike(self, other: "Canvas") -> set[int]:
        return {y for y, row in enumerate(self.rows) if y >= other.height or row != other.rows[y]}

    def as_text(self) -> str:
        return "\n".join("".join(cell[0] for cell in row).rstrip() for row in self.rows)


def column(box: Region, width: int, height: int | None = None) -> Region:
    """A column in the middle of a box, a little above centre if it has a height."""
    width = min(width, box.width - 2)
    height = box.height if height is None else min(height, box.height)
    top = box.y + (box.height - height) // 3
    return Region(box.x + (box.width - width) // 2, top, width, height)


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in spans)


@lru_cache(maxsize=1024)
def wrap(spans: tuple[Span, ...], width: int, most: int = 999) -> tuple[tuple[Span, ...], ...]:
    """A word that is too long is broken anywhere. The last line takes the rest."""
    glyphs = [(cell[0], ink) for text, ink in spans for cell in _cells(text, 0, 0, False)]
    lines: list[tuple[Span, ...]] = []
    while glyphs and len(lines) < most and width > 1:
        end = len(glyphs)
        if end > width and len(lines) < most - 1:
            cells = [glyph for glyph, _ in glyphs[: width + 3]]
            breaks = (at for at in range(width, 0, -1) if _may_break(cells, at))
            end = next(breaks, width if glyphs[width][0] else width - 1)
        runs = groupby(glyphs[:end], key=itemgetter(1))
        lines.append(tuple(("".join(glyph for glyph, _ in run), ink) for ink, run in runs))
        glyphs = list(dropwhile(lambda each: each[0] == " ", glyphs[end:]))
    return tuple(lines)


def _may_break(cells: Sequence[str], at: int) -> bool:
    """At a space, or beside a wide character. Punctuation stays with its words, French too."""
    if not cells[at]:
        return False
    before, after = cells[at - 1] or cells[at - 2], "".join(cells[at : at + 2]).lstrip()[:1]
    is_a_gap = cells[at] == " " or not cells[at - 1] or cell_len(cells[at]) > 1
    opens = before in _OPENING or (before == "“" and cells[at] != " ")  # In German that closes.
    return is_a_gap and not opens and after not in _CLOSING


@lru_cache(maxsize=256)
def _blank(paper: int) -> Cell:
    return (" ", paper, paper, False)


@lru_cache(maxsize=4096)
def _cell(glyph: str, colour: int, paper: int, bold: bool) -> Cell:
    """Equal cells are one object, which makes frames small and quick to compare."""
    return (glyph, colour, paper, bold)


@lru_cache(maxsize=2048)
def _cells(text: str, colour: int, paper: int, bold: bool) -> tuple[Cell, ...]:
    glyphs: list[str] = []
    text = drawable(text)
    for start, end, width in split_graphemes(text)[0]:
        glyphs += (text[start:end], "")[:width]
    return tuple(_cell(glyph, colour, paper, bold) for glyph in glyphs)
