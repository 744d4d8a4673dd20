"""What a player's terminal can show, and Textual's output reduced to that.

Styles and strips cache their escape codes for the first depth that asks, and all the apps share
them. So everything is drawn in true colour and Unicode, and each driver reduces its own output.
"""

import colorsys
import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby, product, starmap
from math import dist
from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.driver import Driver
from textual.strip import Strip

from gamenight.engine.table.record import Theme
from gamenight.engine.words.text import graphemes
from gamenight.tui.terminal.canvas import Cell
from gamenight.tui.terminal.recolouring import Mark, channels, ink_in, paper_in

Depth = Literal["true", "256", "16", "none"]

# The other screen, no cursor, no wrapping, clicks and bracketed paste. Then all of it undone.
ENTER_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE_SCREEN = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h"

_TRUE_COLOUR = ("alacritty", "contour", "direct", "foot", "ghostty", "iterm", "kitty", "wezterm")
_SIXTEEN = ("ansi", "cygwin", "linux", "screen", "xterm-color", "xterm-16color", "rxvt")
_DUMB = ("dumb", "unknown", "vt52")
_BEFORE_UNICODE = ("vt1", "vt2", "vt3", "vt4", "vt5")
_QUADRANTS = frozenset("▀▌▚▘▝▖▗")
_AS_BLANKS = str.maketrans(dict.fromkeys(_QUADRANTS, " "))
_ASCII = {
    glyph: plain
    for glyphs, plain in {
        "─━–—▁▂": "-", "│┃": "|", "╭╮╰╯├┤┬┴┼✓†": "+", "·▃▄": ".", "…≈": "~", "“”„«»": '"',
        "‘’‚°": "'", "▸→›": ">", "◂←‹": "<", "↑▲♣": "^", "↓": "v", "★☼●♥♪§‼Ψ⚑": "*",
        "✗×": "x", "█▀▌▐▅▆▇■▒░▟▙": "#", "½": "h", "○": "o", "☻": "H", "♦": "F", "⌂": "L",
        "ł": "l", "Ł": "L", "¿": "?", "¡": "!",
    }.items()
    for glyph in glyphs
}  # fmt: skip

_MOVE = re.compile(r"(\x1b\[(\d+);(\d+)H)")
_STYLED = re.compile(r"\x1b\[([\d;]+)m([^\x1b]*)\x1b\[0m")
_STYLED_STRETCH = re.compile(f"(?:{_STYLED.pattern})+")
_COLOUR = re.compile(r"(?:^|;)([34])8;2;(\d+);(\d+);(\d+)")
_CODE = re.compile(r"(\x1b\[[\d;?]*[a-zA-Z])")
_DISPUTED = re.compile(
    "[\u0300-\u036f\u0590-\u1cff\u200b-\u200d\u20d0-\u20ff\ufe00-\ufe0f\U00010000-\U0010ffff]"
)
_BLANKS = re.compile(" {12,}")
_HOVER_REPORTS = "\x1b[?1003h"
_WINDOWS_PIECE = 8192
_LEVELS = (0, 95, 135, 175, 215, 255)
_XTERMS_SIXTEEN = (
    0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
    0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF,
)  # fmt: skip
_WORDS, _BLOCKS = re.compile(r"\w"), re.compile("[▀-▟]")
_OWN_COLOURS, _OVERLINE = 1 << 24, "53"
"""The mark of a cell that no theme changes: on its paper, and then among its style's codes."""


class Display(NamedTuple):
    colours: Depth = "true"
    ascii_only: bool = False
    term: str = ""
    """Its own name for its kind. With none, it is asked no questions."""
    erases: bool = False
    """Whether long blanks are sent as the code that erases them, in the paper's colour."""
    is_slow: bool = False
    theme: Theme = "dark"

    @classmethod
    def of(cls, environment: Mapping[str, str]) -> "Display":
        # Windows sets no TERM, nor WT_SESSION when Windows Terminal opens as the default one.
        term = environment.get("TERM", "unnamed").lower()
        old = term.startswith(_BEFORE_UNICODE)
        return cls("none" if old else _depth_of(environment), old, term)

    @property
    def for_pictures(self) -> "Display":
        """Pictures are fitted once for all the depths that have colour."""
        return Display("none") if self.colours == "none" else Display("true", self.ascii_only)

    def for_a_slow_link(self, term: str) -> "Display":
        """About a quarter of the bytes. GNU screen would erase in its own colour."""
        colours = "256" if self.colours == "true" else self.colours
        erases = colours != "none" and not term.startswith("screen")
        return self._replace(colours=colours, erases=erases, is_slow=True)


def is_dumb(environment: Mapping[str, str]) -> bool:
    """Whether a terminal can do no more than print lines."""
    return environment.get("TERM", "").lower() in _DUMB


def _depth_of(environment: Mapping[str, str]) -> Depth:
    """A terminal's colours, from its own variables. An unknown terminal gets 256."""
    term = environment.get("TERM", "").lower()
    if environment.get("NO_COLOR") or term in (*_DUMB, "xterm-mono"):
        return "none"
    promised = environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if promised or "WT_SESSION" in environment or any(name in term for name in _TRUE_COLOUR):
        return "true"
    return "16" if term in _SIXTEEN else "256"


# Cells in true colour


def in_own_colours(cells: Iterable[Cell]) -> list[Cell]:
    """The same in every theme."""
    return [(x, ink | _OWN_COLOURS, paper | _OWN_COLOURS, bold) for x, ink, paper, bold in cells]


@lru_cache(maxsize=8192)
def style_of(colour: int, paper: int | None, bold: bool) -> Style:
    ink = None if colour == paper else _colour(colour)
    if paper is None:
        return Style(color=ink, bold=bold)
    return Style(
        color=ink, bgcolor=_colour(paper), bold=bold, overline=paper >= _OWN_COLOURS or None
    )


def _colour(colour: int) -> Color:
    return Color.from_rgb(*channels(colour))


class _Row(Strip):
    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """Textual would cache a whole row in itself, and leave all its styles to the collector."""
        cuts = tuple(cuts)
        return [self] if cuts == (self.cell_length,) else super().divide(cuts)


@lru_cache(maxsize=1024)
def strip(cells: tuple[Cell, ...]) -> Strip:
    runs = groupby(cells, key=lambda cell: cell[1:])
    segments = [Segment("".join(cell[0] for cell in run), style_of(*look)) for look, run in runs]
    return _Row(segments, len(cells))


def escaped(cells: Sequence[Cell], display: Display) -> str:
    """A row of cells for printing, where there is no app."""
    parts = (
        Strip.render_style(s.style, s.text, ColorSystem.TRUECOLOR)
        for s in strip(tuple(cells))
        if s.style
    )
    return reduced("".join(parts), display)


# Reducing them


def reducing(driver: type[Driver], reduce: Callable[[str], str]) -> type[Driver]:
    """A driver that passes each whole frame through `reduce`."""

    class Reducing(driver):  # type: ignore[valid-type,misc]
        _held = ""

        def write(self, data: str) -> None:
            # On Windows, Textual writes a frame in pieces that it cuts anywhere, and then flushes.
            frame, self._held = self._held + data, ""
            if len(data) == _WINDOWS_PIECE:
                self._held = frame
            else:
                super().write(reduce(frame.replace(_HOVER_REPORTS, "")))

        def flush(self) -> None:
            if self._held:
                self.write("")
            super().flush()

        def write_as_it_is(self, data: str) -> None:
            super().write(data)
            super().flush()

    return Reducing


def lines_of(frame: str) -> tuple[str, Iterator[tuple[str, ...]]]:
    """A frame's opening codes. Then each move of the cursor, its row, its column and its line."""
    opening, *rest = _MOVE.split(frame)
    return opening, zip(rest[::4], rest[1::4], rest[2::4], rest[3::4], strict=True)


def reduced(codes: str, display: Display) -> str:
    opening, lines = lines_of(codes)
    parts = [_reduced_line(opening, display)]
    for move, _, column, line in lines:
        line = _reduced_line(line, display)
        parts += (move, _anchored(line, int(column)) if _DISPUTED.search(line) else line)
    return _BLANKS.sub(_erased, "".join(parts)) if display.erases else "".join(parts)


def _erased(blanks: re.Match[str]) -> str:
    return f"\x1b[{len(blanks[0])}X\x1b[{len(blanks[0])}C"


def _anchored(line: str, column: int) -> str:
    """Terminals disagree on the width of emoji and of joined letters.

    Each is sent whole, and the cursor is then put where we reckon it is. So nothing beside it
    moves, and on a terminal that draws it too wide, what follows cuts it back to its room.
    """
    parts = _CODE.split(line)
    for at in range(0, len(parts), 2):
        pieces = []
        for each in graphemes(parts[at]):
            start, column = column, column + cell_len(each)
            blank = " " * (column - start)
            pieces.append(
                f"{blank}\x1b[{start}G{each}\x1b[{column}G" if _DISPUTED.search(each) else each
            )
        parts[at] = "".join(pieces)
    return "".join(parts)


@lru_cache(maxsize=1024)
def _reduced_line(codes: str, display: Display) -> str:
    """The players at a table are sent many of the same lines."""
    codes = _STYLED_STRETCH.sub(
        lambda found: _restyled(found[0], display.colours, display.theme), codes
    )
    return _in_ascii(codes) if display.ascii_only else codes


def _restyled(stretch: str, depth: Depth, theme: Theme) -> str:
    """Textual gives each segment's whole style. This sends only what changes."""
    parts, now = [], ("0", "", "")
    for codes, text in _STYLED.findall(stretch):
        mark = None if theme == "dark" else _mark_of(text)
        look, ink, paper = _look(codes, text[:1] in _QUADRANTS, depth, theme, mark)
        if depth == "256" and ink and ink.replace("38", "48", 1) == paper:
            text = text.translate(_AS_BLANKS)  # Two shades have become one, so no ink is needed.
        if look != now[0] or (now[2] and not paper):
            parts.append(f"\x1b[{look}m")
            now = (look, "", "")
        ink = now[1] if text.isspace() else ink
        if changes := (ink if ink != now[1] else "") + (paper if paper != now[2] else ""):
            parts.append(f"\x1b[{changes[1:]}m")
            now = (look, ink or now[1], paper)
        parts.append(text)
    return "".join(parts) + "\x1b[m"


def _mark_of(text: str) -> Mark:
    return "words" if _WORDS.search(text) else "blocks" if _BLOCKS.search(text) else "symbols"


@lru_cache(maxsize=8192)
def _look(
    codes: str, picture: bool, depth: Depth, theme: Theme, mark: Mark | None
) -> tuple[str, str, str]:
    """The codes for a segment's attributes, its ink and its paper."""
    colours = {
        layer: int(red) << 16 | int(green) << 8 | int(blue)
        for layer, red, green, blue in _COLOUR.findall(codes)
    }
    attributes = [each for each in _COLOUR.sub("", codes).split(";") if each]
    ink, paper = colours.get("3"), colours.get("4")
    if _OVERLINE in attributes:
        attributes.remove(_OVERLINE)
    elif mark and paper is not None:
        shown = partial(_as_shown, depth)
        ink = None if ink is None else ink_in(theme, ink, paper, mark, shown)
        paper = paper_in(theme, paper, shown)
    if "7" in attributes and ink is not None and paper is not None:
        attributes.remove("7")
        ink, paper = paper, ink
    if depth == "none":
        light = paper is not None and _brightness(paper) > max(0.5, _brightness(ink or 0))
        reverse = ["7"] if light else []
        return ";".join(("0", *attributes, *reverse)), "", ""
    front, back = (None if each is None else _nearest(each, depth) for each in (ink, paper))
    if depth == "16" and not picture and front and back and ink != paper:
        numbers = (front.number or 0) % 8, (back.number or 0) % 8
        if numbers[0] == numbers[1]:  # Else the words would vanish.
            front = Color.from_ansi(0 if numbers[1] else 7)
    return (
        ";".join(("0", *attributes)),
        ";".join(("", *front.get_ansi_codes())) if front else "",
        ";".join(("", *back.get_ansi_codes(foreground=False))) if back else "",
    )


def _brightness(colour: int) -> float:
    return max(channels(colour)) / 255


def _nearest(colour: int, depth: Depth) -> Color:
    if depth == "true":
        return _colour(colour)
    return Color.from_ansi(of_256(colour) if depth == "256" else _of_16(colour))


def _as_shown(depth: Depth, colour: int) -> int:
    if depth == "16":
        return _XTERMS_SIXTEEN[_of_16(colour)]
    return int.from_bytes(_nearest(colour, depth).get_truecolor(), "big")


def _in_ascii(text: str) -> str:
    def plain(character: str) -> str:
        if character.isascii():
            return character
        bare = _ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
        return (bare if bare.isascii() else "?") * cell_len(character)

    if text.isascii():
        return text
    return "".join(map(plain, graphemes(text) if _DISPUTED.search(text) else text))


# The nearest colour that a smaller palette has. Rich rounds each channel by itself, which turns
# dark browns red and navy teal. Most SSH players get 256 colours, so it is worth a proper search.


def of_256(colour: int) -> int:
    """The best of the cube's eight nearest corners and the nearest grey."""
    red, green, blue = channels(colour)
    wanted = _as_seen(red, green, blue)
    grey = 232 + max(0, min(23, round((wanted[0] - 8) / 10)))
    above = (min(5, bisect(_LEVELS, each)) for each in (red, green, blue))
    corners = (16 + 36 * r + 6 * g + b for r, g, b in product(*((x - 1, x) for x in above)))
    return min((*corners, grey), key=lambda number: dist(wanted, _PALETTE[number]))


def _of_16(colour: int) -> int:
    """By hue rather than by distance, which turns most soft colours grey."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(each / 255 for each in channels(colour)))
    if value < 0.33:
        return 0
    if saturation < 0.27:
        return 8 if value < 0.55 else 7 if value < 0.85 else 15
    return (1, 3, 2, 6, 4, 5)[round(hue * 6 + 0.1) % 6] + (8 if value > 0.8 else 0)


def _as_seen(red: int, green: int, blue: int) -> tuple[float, float, float]:
    """Along the eye's own axes: light to dark, red to green, and yellow to blue."""
    light, yellow = 0.3 * red + 0.59 * green + 0.11 * blue, (red + green) / 2
    return light, 0.6**0.5 * (red - green), 0.4**0.5 * (yellow - blue)


_GREYS = [(level, level, level) for level in range(8, 248, 10)]
_PALETTE = dict(enumerate(starmap(_as_seen, [*product(_LEVELS, repeat=3), *_GREYS]), 16))
