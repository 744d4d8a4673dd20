"""Pieces of a picture as sixel, or as the PNG that kitty's protocol carries."""

import base64
import io
import re
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from gamenight.engine.art.art import Art, Photo
from gamenight.engine.art.compose import compose
from gamenight.tui.terminal.abilities import Graphics

Box = tuple[int, int, int, int]
"""In cells: x, y, width and height."""

_BAND = 6
_RUN = re.compile(rb"(.)\1{3,}")
_AS_SIXELS = bytes(63 + bits % 64 for bits in range(256))


def encode(
    art: Art, columns: int, rows: int, mat: int | None, graphics: Graphics, pieces: Sequence[Box]
) -> tuple[str, ...]:
    image, (across, down) = _whole(art, columns, rows, mat, graphics), graphics.cell
    crops = (
        image.crop((x * across, y * down, (x + width) * across, (y + height) * down))
        for x, y, width, height in pieces
    )
    return tuple(map(sixel if graphics.protocol == "sixel" else png, crops))


@lru_cache(maxsize=6)
def _whole(art: Art, columns: int, rows: int, mat: int | None, graphics: Graphics) -> Image.Image:
    """Its colours are chosen once for all its pieces, so that no seam shows between them."""
    image = compose(art, columns * graphics.cell[0], rows * graphics.cell[1], mat=mat)
    if not isinstance(art, Photo):  # This way keeps the colours of small details.
        return image.quantize(graphics.colours, Image.Quantize.MAXCOVERAGE)
    return image.quantize(graphics.colours) if graphics.protocol == "sixel" else image


def png(image: Image.Image) -> str:
    image.save(saved := io.BytesIO(), "PNG")
    return base64.b64encode(saved.getvalue()).decode()


def sixel(image: Image.Image) -> str:
    """It takes an image with a palette. libsixel would do this, but has no wheels."""
    (width, height), pixels, palette = image.size, image.tobytes(), image.getpalette() or []
    parts = [f'\x1bP0;1;0q"1;1;{width};{height}']
    for colour in sorted(set(pixels)):
        levels = (round(level * 100 / 255) for level in palette[3 * colour : 3 * colour + 3])
        parts.append(f"#{colour};2;{';'.join(map(str, levels))}")
    bands = (pixels[top : top + _BAND * width] for top in range(0, len(pixels), _BAND * width))
    return "".join(parts) + "-".join(_band(band, width) for band in bands) + "\x1b\\"


def _band(pixels: bytes, width: int) -> str:
    """Six rows: for each colour in them, which of each column's pixels have it."""
    passes = []
    for colour in sorted(set(pixels)):
        inked = pixels.translate(bytes(colour) + b"\1" + bytes(255 - colour))
        rows = (inked[start : start + width] for start in range(0, len(inked), width))
        columns = sum(int.from_bytes(row) << bit for bit, row in enumerate(rows))
        sixels = columns.to_bytes(width).translate(_AS_SIXELS).rstrip(b"?")
        passes.append(b"#%d%b" % (colour, _RUN.sub(_counted, sixels)))
    return b"$".join(passes).decode()


def _counted(run: re.Match[bytes]) -> bytes:
    return b"!%d%b" % (len(run[0]), run[1])
