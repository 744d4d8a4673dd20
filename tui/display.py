"""What a player's terminal can show, and cells as strips that it can show.

Colours are reduced here, before a style is made. Rich and Textual cache a style's escape codes
for the first depth that asks, so a style shared between depths would be wrong for one of them.
"""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from gamenight.tui.nearest_colour import brightness, channels, of_16, of_256
from gamenight.tui.widgets.canvas import Cell

Depth = Literal["true", "256", "16", "none"]

_TRUE_COLOUR = ("alacritty", "contour", "direct", "foot", "ghostty", "iterm", "kitty", "wezterm")
_SIXTEEN = ("ansi", "cygwin", "linux", "screen", "xterm-color", "xterm-16color", "rxvt")
_NO_COLOUR = ("dumb", "vt52", "vt100", "vt102", "vt220", "xterm-mono")
_QUADRANTS = frozenset("▀▌▚▘▝▖▗")
_ASCII = {
    glyph: plain
    for glyphs, plain in {
        "─━–—▁▂": "-", "│┃": "|", "╭╮╰╯├┤┬┴┼✓†": "+", "·▃▄": ".", "…≈": "~", "“”": '"',
        "‘’°": "'", "▸→›": ">", "◂←‹": "<", "↑▲♣": "^", "↓": "v", "★☼●♥♪§‼Ψ⚑": "*",
        "✗×": "x", "█▀▌▐▅▆▇■▒░▟▙": "#", "½": "h", "○": "o", "☻": "H", "♦": "F", "⌂": "L",
    }.items()
    for glyph in glyphs
}  # fmt: skip


class Display(NamedTuple):
    colours: Depth = "true"
    ascii_only: bool = False

    @property
    def for_pictures(self) -> "Display":
        """Pictures are fitted once for all the depths that have colour."""
        return Display("none") if self.colours == "none" else Display("true", self.ascii_only)


def depth_of(environment: Mapping[str, str]) -> Depth:
    """A terminal's colours, from its own variables. An unknown terminal gets 256."""
    term = environment.get("TERM", "").lower()
    if environment.get("NO_COLOR") or term in _NO_COLOUR:
        return "none"
    promised = environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if promised or "WT_SESSION" in environment or any(name in term for name in _TRUE_COLOUR):
        return "true"
    return "16" if term in _SIXTEEN else "256"


@lru_cache(maxsize=512)
def strip(cells: tuple[Cell, ...], display: Display) -> Strip:
    segments = []
    for style, run in groupby(cells, key=lambda cell: _style(cell, display.colours)):
        text = "".join(cell[0] for cell in run)
        segments.append(Segment(_in_ascii(text) if display.ascii_only else text, style))
    return Strip(segments, len(cells))


@lru_cache(maxsize=2048)
def escaped(cells: tuple[Cell, ...], display: Display) -> str:
    """Cells as text and escape codes. Unlike a strip, it sends only the colour that changes."""
    parts, now = [], ("0", "", "")
    for cell in cells:
        look, ink, paper = _codes(cell, display.colours)
        if look != now[0]:
            parts.append(f"\x1b[{look}m")
            now = (look, "", "")
        if changes := (ink if ink != now[1] else "") + (paper if paper != now[2] else ""):
            parts.append(f"\x1b[{changes[1:]}m")
            now = (look, ink or now[1], paper)
        parts.append(cell[0])
    text = "".join(parts) + "\x1b[m"
    return _in_ascii(text) if display.ascii_only else text


@lru_cache(maxsize=8192)
def _codes(cell: Cell, depth: Depth) -> tuple[str, str, str]:
    style = _style(cell, depth)
    ink, paper = (
        ";".join(("", *colour.get_ansi_codes(foreground))) if colour else ""
        for colour, foreground in ((style.color, True), (style.bgcolor, False))
    )
    return "0" + ";1" * bool(style.bold) + ";7" * bool(style.reverse), ink, paper


@lru_cache(maxsize=8192)
def _style(cell: Cell, depth: Depth) -> Style:
    glyph, colour, paper, bold = cell
    if depth == "none":
        return Style(bold=bold, reverse=brightness(paper) > max(0.5, brightness(colour)))
    if depth == "16":
        ink, behind = of_16(colour), of_16(paper)
        if glyph not in _QUADRANTS and ink % 8 == behind % 8 and colour != paper:
            ink = 0 if behind % 8 else 7
        front, back = Color.from_ansi(ink), Color.from_ansi(behind)
    elif depth == "256":
        front, back = Color.from_ansi(of_256(colour)), Color.from_ansi(of_256(paper))
    else:
        front, back = Color.from_rgb(*channels(colour)), Color.from_rgb(*channels(paper))
    return Style(color=front if colour != paper else None, bgcolor=back, bold=bold)


def _in_ascii(text: str) -> str:
    def plain(character: str) -> str:
        if character.isascii():
            return character
        bare = _ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
        return (bare if bare.isascii() else "?") * cell_len(character)

    return text if text.isascii() else "".join(map(plain, text))
