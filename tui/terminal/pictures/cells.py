"""Fitting an image to terminal cells.

chafa.py would do this, but has no wheels for current Pythons.
"""

from collections.abc import Sequence
from itertools import compress

from PIL import Image, ImageFilter, ImageOps

from gamenight.engine.art.art import Art
from gamenight.engine.art.compose import compose
from gamenight.tui.terminal.canvas import Cell, Cells
from gamenight.tui.terminal.display import Display

_Pixel = Sequence[int]

# The ways to part a cell's four pixels in two. The pixels marked 1 take the glyph's colour.
_SPLITS = {
    "▀": (1, 1, 0, 0), "▌": (1, 0, 1, 0), "▚": (1, 0, 0, 1),
    "▘": (1, 0, 0, 0), "▝": (0, 1, 0, 0), "▖": (0, 0, 1, 0), "▗": (0, 0, 0, 1),
}  # fmt: skip
_FLAT = 120
"""A cell is one colour if two would not cut its squared error by this much."""
_SHADES = " .:-=+*#%@"
_PIXELS_PER_COLUMN = 6


def render(art: Art, columns: int, rows: int, display: Display, mat: int | None = None) -> Cells:
    """A cell is taken to be twice as tall as it is wide."""
    scale = max(2, min(_PIXELS_PER_COLUMN, 360 // columns))
    image = compose(art, columns * scale, rows * scale * 2, mat=mat, bold=True)
    if display.colours == "none":
        return _shades(image, columns, rows)
    if display.ascii_only:
        image = image.resize((columns, rows), Image.Resampling.BOX)
    image = image.resize((columns * 2, rows * 2), Image.Resampling.BOX)
    data = image.filter(ImageFilter.UnsharpMask(1, 35, 4)) if not display.ascii_only else image
    raw, line = data.tobytes(), columns * 6

    def cell(at: int) -> Cell:
        return fit([raw[start : start + 3] for start in (at, at + 3, at + line, at + line + 3)])

    return tuple(tuple(cell(2 * y * line + 6 * x) for x in range(columns)) for y in range(rows))


def fit(pixels: Sequence[_Pixel]) -> Cell:
    """The quadrant glyph and the two colours that come closest to four pixels."""
    total = [sum(channel) for channel in zip(*pixels, strict=True)]
    flat = _colour(total, 4)
    best: Cell = (" ", flat, flat, False)
    if pixels[0] == pixels[1] == pixels[2] == pixels[3]:
        return best
    # Least squared error is the same as the greatest sum of (group total)² / (group size).
    record = _power(total) / 4 + _FLAT
    for glyph, mask in _SPLITS.items():
        count = sum(mask)
        inked = [sum(channel) for channel in zip(*compress(pixels, mask), strict=True)]
        rest = [whole - part for whole, part in zip(total, inked, strict=True)]
        gain = _power(inked) / count + _power(rest) / (4 - count)
        if gain > record:
            record, best = gain, (glyph, _colour(inked, count), _colour(rest, 4 - count), False)
    return best


def _power(total: _Pixel) -> int:
    return total[0] * total[0] + total[1] * total[1] + total[2] * total[2]


def _colour(total: _Pixel, count: int) -> int:
    return total[0] // count << 16 | total[1] // count << 8 | total[2] // count


def _shades(image: Image.Image, columns: int, rows: int) -> Cells:
    """With no colour, outlines read better than brightness does."""
    edges = ImageOps.crop(image.filter(ImageFilter.FIND_EDGES).convert("L"), 1)
    grey = ImageOps.autocontrast(edges.resize((columns, rows), Image.Resampling.BOX)).tobytes()
    glyphs = [_SHADES[level * len(_SHADES) // 256] for level in grey]
    return tuple(
        tuple((glyph, 0xFFFFFF, 0, False) for glyph in glyphs[y * columns : (y + 1) * columns])
        for y in range(rows)
    )
