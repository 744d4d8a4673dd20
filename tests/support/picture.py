"""A terminal emulator's screen as an image. It needs the DejaVu Sans Mono font."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL = (9, 18)
_NAMED = {
    "black": "000000", "red": "cd3131", "green": "0dbc79", "brown": "c9b910", "blue": "2472c8",
    "magenta": "bc3fbc", "cyan": "11a8cd", "white": "cccccc", "brightblack": "666666",
    "brightred": "f14c4c", "brightgreen": "23d18b", "brightbrown": "f5f543",
    "brightblue": "3b8eea", "brightmagenta": "d670d6", "bfightmagenta": "d670d6",
    "brightcyan": "29b8db", "brightwhite": "ffffff",
}  # fmt: skip
# Terminals draw block glyphs themselves, to fill the cell. These are (left, top, right, bottom).
_BLOCKS = {
    "▀": [(0, 0, 1, 0.5)], "▌": [(0, 0, 0.5, 1)], "▘": [(0, 0, 0.5, 0.5)], "▝": [(0.5, 0, 1, 0.5)],
    "▖": [(0, 0.5, 0.5, 1)], "▗": [(0.5, 0.5, 1, 1)], "▚": [(0, 0, 0.5, 0.5), (0.5, 0.5, 1, 1)],
    **{glyph: [(0, 1 - n / 8, 1, 1)] for n, glyph in enumerate("▁▂▃▄▅▆▇█", 1)},
}  # fmt: skip


def picture(screen):
    """Takes a `pyte.Screen`."""
    image = Image.new("RGB", (screen.columns * CELL[0], screen.lines * CELL[1]))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            colours = colour_of(cell.fg, "cccccc"), colour_of(cell.bg, "000000")
            ink, paper = reversed(colours) if cell.reverse else colours
            image.paste(glyph(cell.data, ink, paper, cell.bold), (x * CELL[0], y * CELL[1]))
    return image


def colour_of(name, default):
    return "#" + (default if name == "default" else _NAMED.get(name, name))


@cache
def glyph(text, ink, paper, bold):
    image = Image.new("RGB", CELL, paper)
    draw = ImageDraw.Draw(image)
    for left, top, right, bottom in _BLOCKS.get(text, ()):
        corners = (left * CELL[0], top * CELL[1], right * CELL[0] - 1, bottom * CELL[1] - 1)
        draw.rectangle([round(each) for each in corners], ink)
    if text not in _BLOCKS:
        draw.text((0, 0), text, ink, _font(bold))
    return image


@cache
def _font(bold):
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 15)
