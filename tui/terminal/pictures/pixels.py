"""The sharp pictures on one terminal: where they belong, and which pieces are still to be sent.

While Textual lays a screen out, cells stand in for a picture. Each says which picture it is part
of, and which part. So dialogs, covers and clipping need know nothing of pixels: wherever these
cells come out of the compositor, the picture belongs.

A picture goes in small pieces, as the outbox has room. So the answer to a key never queues behind
one, and a label that comes or goes costs one piece.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from gamenight.engine.clock import Clock, Timer
from gamenight.tui.terminal.abilities import Graphics
from gamenight.tui.terminal.canvas import Cells
from gamenight.tui.terminal.display import lines_of
from gamenight.tui.terminal.outbox import Outbox
from gamenight.tui.terminal.pictures.gallery import Framed, Gallery, InPixels
from gamenight.tui.terminal.pictures.kitty import Kitty

_MOST_PICTURES = 1024
_FIRST_COLUMN = 0xE000
_PAPER = 0x303031
"""No text has this behind it, so nothing that a player types can pass for a picture."""
_MARK = "48;2;48;48;49m"
_SEGMENT = re.compile(r"\x1b\[([\d;]+)m([^\x1b]*)\x1b\[0m|\x1b\[[\d;?]*[a-zA-Z]|([^\x1b]+)")
_INK = re.compile(r"38;2;(\d+);(\d+);(\d+);48;2;48;48;49")
_GLYPHS = re.compile("[\ue000-\ue3ff]+")
_BLANK = "\x1b[48;2;48;48;48m{}\x1b[0m"
_PIECE_PIXELS, _PIECE_COLUMNS = 12_000, 48
_MOST_PIXELS = 8_000_000
_UNANSWERED_SECONDS = 0.1
"""The pause between batches, for a terminal that gives no receipts."""


class Placement(NamedTuple):
    """A picture, by its number, and where its top left corner is on the screen."""

    picture: int
    x: int
    y: int


Cell = tuple[int, int]
Piece = tuple[Placement, Region]
"""A region of that picture's own cells."""


@lru_cache(maxsize=64)
def _stand_ins(picture: int, columns: int, rows: int) -> Cells:
    glyphs = [chr(_FIRST_COLUMN + column) for column in range(columns)]
    inks = (picture << 8 | row for row in range(rows))
    return [[(glyph, ink, _PAPER, False) for glyph in glyphs] for ink in inks]


def _placement_of(style: str, text: str, x: int, y: int) -> Placement | None:
    """Of the picture that this text stands in for, when it is written there."""
    if not ((ink := _INK.fullmatch(style)) and _GLYPHS.fullmatch(text)):
        return None
    high, low, row = map(int, ink.groups())
    return Placement(high << 8 | low, x - (ord(text[0]) - _FIRST_COLUMN), y - row)


class Pixels:
    def __init__(self, gallery: Gallery, clock: Clock, outbox: Outbox) -> None:
        self._gallery, self._clock, self._outbox = gallery, clock, outbox
        outbox.on_room = self._send_what_is_missing
        self.graphics: Graphics | None = None
        self.edition = 0
        """Stand-ins from an earlier one mean nothing."""
        self._numbers: dict[Framed, int] = {}
        self._pictures: list[Framed] = []
        self._wanted: dict[Cell, Placement] = {}
        self._shown: dict[Cell, Piece] = {}
        self._kitty = Kitty()
        self._next: Timer | None = None

    def stand_in(self, picture: Framed) -> Cells | None:
        """None if this picture must be drawn in cells."""
        if not self.graphics:
            return None
        (across, down), (_, columns, rows, _) = self.graphics.cell, picture
        if across * down * columns * rows > _MOST_PIXELS:
            return None
        if picture not in self._numbers:
            self._numbers[picture] = len(self._pictures)
            self._pictures.append(picture)
        return _stand_ins(self._numbers[picture], columns, rows)

    def use(self, graphics: Graphics | None) -> bool:
        """Returns whether everything must be painted again."""
        if graphics == self.graphics and len(self._pictures) < _MOST_PICTURES:
            return False
        self.wipe(thoroughly=True)
        self.graphics, self._numbers, self._pictures = graphics, {}, []
        self.edition += 1
        return True

    def wipe(self, *, thoroughly: bool) -> None:
        """Count on nothing that is on the screen, and if `thoroughly`, on nothing that was sent."""
        if codes := self._kitty.free_all() if thoroughly else self._kitty.remove_all():
            self._outbox.picture(codes)
        self._wanted, self._shown = {}, {}
        self._gallery.forget(self._send_soon)

    def close(self) -> None:
        self.use(None)
        if self._next:
            self._next.cancel()

    # Frames on their way out

    def sift(self, frame: str) -> str:
        """Take the stand-ins out of a frame. Cells that already show their picture are skipped."""
        if not self._wanted and _MARK not in frame:
            return frame
        opening, lines = lines_of(frame)
        parts, removals = [opening], list[str]()
        for move, row, column, line in lines:
            parts += (move, *self._sifted(line, int(column) - 1, int(row) - 1, removals))
        self._send_what_is_missing()
        return "".join((*removals, *parts))

    def _sifted(self, line: str, x: int, y: int, removals: list[str]) -> Iterator[str]:
        for found in _SEGMENT.finditer(line):
            text = found[2] or (found[3] or "").strip("\r\n")
            placement, length = _placement_of(found[1] or "", text, x, y), cell_len(text)
            cells = [(column, y) for column in range(x, x + length)]
            x += length
            if placement and all(self._wanted.get(cell) == placement for cell in cells):
                yield f"\x1b[{y + 1};{x + 1}H"
                continue
            for cell in filter(self._wanted.__contains__, cells):
                del self._wanted[cell]
                removals += self._spoil(cell)
            if placement and placement.picture < len(self._pictures):
                self._wanted |= dict.fromkeys(cells, placement)
            yield _BLANK.format(" " * length) if placement else found[0]

    def _spoil(self, cell: Cell) -> Iterator[str]:
        """Text replaces sixel cell by cell, but kitty's pictures stay above it until removed."""
        piece = self._shown.pop(cell, None)
        if piece and self.graphics and self.graphics.protocol == "kitty":
            for other in _cells_of(piece):
                self._shown.pop(other, None)
            yield self._kitty.remove(piece)

    # Sending

    def _send_soon(self) -> None:
        if not self._next and self.graphics:
            self._next = self._clock.later(0, self._send)

    def _send_what_is_missing(self) -> None:
        if len(self._shown) < len(self._wanted):
            self._send_soon()

    def _send(self) -> None:
        self._next, outbox = None, self._outbox
        if (room := outbox.room_for_pictures) <= 0:
            return
        self._gallery.forget(self._send_soon)
        for codes in self._ready_pieces():
            outbox.picture(codes)
            if (room := room - len(codes)) <= 0:
                if not outbox.gives_receipts:
                    self._next = self._clock.later(_UNANSWERED_SECONDS, self._send)
                return

    def _ready_pieces(self) -> Iterator[str]:
        """Each counts as shown once it has been taken."""
        if not (graphics := self.graphics):
            return
        cells: dict[Placement, list[Cell]] = defaultdict(list)
        for (x, y), placement in self._wanted.items():
            cells[placement].append((x - placement.x, y - placement.y))
        for placement, own in sorted(cells.items(), key=lambda each: each[0][::-1]):
            picture, regions = self._pictures[placement.picture], _pieces(own, graphics.cell)
            due = [r for r in regions if not self._shown.keys() >= set(_cells_of((placement, r)))]
            unsent = [r for r in due if not self._kitty.holds((placement.picture, r))]
            # Everyone with this screen orders the same, unless all that they lack is its top row.
            ordered = unsent if all(region.y == 0 for region in unsent) else regions
            order = InPixels(picture, graphics, tuple((*region,) for region in ordered))
            made = self._gallery.get(order, self._send_soon) if unsent else ()
            encoded = dict(zip(ordered, made or (), strict=False))
            for region in (each for each in due if each in encoded or each not in unsent):
                yield self._put((placement, region), encoded.get(region, ""), graphics)

    def _put(self, piece: Piece, encoded: str, graphics: Graphics) -> str:
        (placement, region), cells = piece, _cells_of(piece)
        codes = "".join(removal for cell in cells for removal in self._spoil(cell))
        codes += f"\x1b[{placement.y + region.y + 1};{placement.x + region.x + 1}H"
        self._shown |= dict.fromkeys(cells, piece)
        if graphics.protocol == "sixel":
            return codes + encoded
        if not self._kitty.holds(image := (placement.picture, region)):
            codes += self._kitty.send(image, encoded)
        return codes + self._kitty.place(image, piece, region.width, region.height)


def _cells_of(piece: Piece) -> list[Cell]:
    placement, region = piece
    region = region.translate((placement.x, placement.y))
    return [(x, y) for y in region.line_range for x in region.column_range]


def _pieces(cells: list[Cell], cell: tuple[int, int]) -> list[Region]:
    """Small regions that cover just these cells. The top row, where labels change, is apart."""
    columns = min(_PIECE_COLUMNS, 1 + max(x for x, _ in cells))
    band = max(1, _PIECE_PIXELS // (columns * cell[0] * cell[1]))
    regions: dict[tuple[int, int, int], Region] = {}
    in_order = enumerate(sorted((y, x) for x, y in cells))
    for _, run in groupby(in_order, lambda n: (n[1][0], n[1][1] - n[0], n[1][1] // columns)):
        (_, (y, x)), *rest = run
        width = 1 + len(rest)
        above = regions.pop((x, width, y), None) if (y - 1) % band and y > 1 else None
        top = above.y if above else y
        regions[x, width, y + 1] = Region(x, top, width, y + 1 - top)
    return sorted(regions.values(), key=lambda each: (each.y, each.x))
