"""What the gallery can be asked for. Each is made in the worker process."""

from typing import TYPE_CHECKING, NamedTuple

from gamenight.engine.art.art import Art
from gamenight.tui.terminal.abilities import Graphics
from gamenight.tui.terminal.canvas import Cells
from gamenight.tui.terminal.display import Display

if TYPE_CHECKING:
    from gamenight.tui.terminal.pictures.encoding import Box

_BYTES_A_CELL = 150
_LARGE_CELLS = 1000
"""Even in whole cells, a picture this large shows more than a card at 80x24 does."""


class Framed(NamedTuple):
    """Art at a size in cells. A photo fills it, or lies whole on a `mat` of that colour."""

    art: Art
    columns: int
    rows: int
    mat: int | None = None


class InCells(NamedTuple):
    picture: Framed
    display: Display

    @classmethod
    def of(cls, picture: Framed, display: Display) -> "InCells":
        """On a slow link a large picture is drawn as for ASCII: one colour for each cell."""
        if display.is_slow and picture.columns * picture.rows >= _LARGE_CELLS:
            display = display._replace(ascii_only=True)
        return cls(picture, display.for_pictures)

    def make(self) -> Cells:
        from gamenight.tui.terminal.pictures.cells import (
            render,
        )  # The home screen need not wait for Pillow.

        art, columns, rows, mat = self.picture
        return render(art, columns, rows, self.display, mat)

    def weigh(self, made: Cells) -> int:
        return _BYTES_A_CELL * self.picture.columns * self.picture.rows


class InPixels(NamedTuple):
    picture: Framed
    graphics: Graphics
    pieces: "tuple[Box, ...]"

    def make(self) -> tuple[str, ...]:
        from gamenight.tui.terminal.pictures.encoding import encode

        return encode(*self.picture, self.graphics, self.pieces)

    def weigh(self, made: tuple[str, ...]) -> int:
        return sum(map(len, made))
