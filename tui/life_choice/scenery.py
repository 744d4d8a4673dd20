"""A road laid out in a terminal's cells, and painted with its tiles, names and scenery."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, clamp

from gamenight.engine.life_choice.rules.road import KINDS, Kind, Road, Scenery, tiles
from gamenight.engine.life_choice.screen.layout import Leg, in_bands, longest_legs
from gamenight.engine.life_choice.story.wording import TILE_NAMES
from gamenight.engine.words.language import Language
from gamenight.tui.frame.theme import DARK
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.terminal.canvas import Canvas, Ink, Span
from gamenight.tui.widgets.blocks import bars

BAND_ROWS = 7
SKY_ROWS = 2
MARGIN = 5
_ROOM_FOR_AN_ARROW = 6
_WINDING = (0, 0, -1, -1, 0, 0, 1, 1)
_COMPASS = {(1, 0): "E", (-1, 0): "W", (0, 1): "S", (0, -1): "N"}
_JOINTS = {
    "EW": "─", "NS": "│", "ES": "╭", "SW": "╮", "EN": "╰", "NW": "╯",
    "ENS": "├", "NSW": "┤", "ESW": "┬", "ENW": "┴", "ENSW": "┼",
}  # fmt: skip

Point = tuple[int, int]


class Route(NamedTuple):
    width: int
    height: int
    spots: tuple[Point, ...]
    """The middle of each tile."""
    lines: dict[Point, str]
    legs: tuple[Leg, ...]


@lru_cache(maxsize=32)
def lay_out(road: Road, across: int, step: int, sky: int) -> Route:
    """In bands of `across` columns, each `step` cells from the next, with `sky` rows above each."""
    layout = in_bands(road, across)
    width = 2 * MARGIN + (across - 1) * step + 1
    tops = [band * BAND_ROWS + (band + 1) * sky for band in range(layout.bands)]

    def point(column: int, lane: int) -> Point:
        band, number, side = layout.locate(column, lane)
        winding = 0 if lane else _WINDING[column % len(_WINDING)]
        return MARGIN + number * step, tops[band] + 3 + 2 * side + winding

    joints: dict[Point, set[str]] = defaultdict(set)
    for link in layout.links(road):
        for here, there in pairwise(link):
            a, b = point(*here), point(*there)
            bend = (a[0] + b[0]) // 2
            if a[0] == b[0]:
                outward = -1 if here[0] // across % 2 else 1
                bend += outward * (4 if min(here[1], there[1]) < 0 else 2)
            _connect(joints, [a, (bend, a[1]), (bend, b[1]), b])

    lines = {at: _JOINTS.get("".join(sorted(ways)), "─") for at, ways in joints.items()}
    for (start, lane), (end, next_lane) in pairwise(layout.places):
        (x, y), (to, next_y) = point(start, lane), point(end, next_lane)
        if start < end and y == next_y and abs(to - x) >= _ROOM_FOR_AN_ARROW:
            lines[(x + to) // 2, y] = "›" if to > x else "‹"
    spots = tuple(point(*place) for place in layout.places)
    return Route(width, tops[-1] + BAND_ROWS, spots, lines, tuple(layout.legs(MARGIN, step, tops)))


def _connect(joints: dict[Point, set[str]], corners: list[Point]) -> None:
    for (x, y), end in pairwise(corners):
        while (x, y) != end:
            dx, dy = clamp(end[0] - x, -1, 1), clamp(end[1] - y, -1, 1)
            joints[x, y].add(_COMPASS[dx, dy])
            x, y = x + dx, y + dy
            joints[x, y].add(_COMPASS[-dx, -dy])


# Painting it

TILES: dict[Kind, Span] = {
    "start": (" ▸ ", Ink(DARK, 0xBCBCBC, bold=True)),
    "food": (" ♦ ", Ink(0xEEFFD7, 0x4A7A3A)),
    "human": (" ☻ ", Ink(0xFFE0D0, 0x9A4530)),
    "location": (" ⌂ ", Ink(0xE0F0FF, 0x3F6490, bold=True)),
    "end": (" ★ ", Ink(DARK, 0xFFD787, bold=True)),
}
_ROAD = Ink(0xB0A490)


def legend(language: Language) -> list[Span]:
    named = ((TILES[x], (f" {language.text(TILE_NAMES[x])}  ", ASH.dim)) for x in KINDS.values())
    return [span for pair in named for span in pair]


class _Land(NamedTuple):
    ground: int
    detail: int
    props: tuple[str, ...]
    skyline: tuple[int, ...]
    """Heights in eighths of a row, repeated along the horizon."""


_LANDS: dict[Scenery, _Land] = {
    "ash": _Land(0x282624, 0x5F5A54, (".", "†", ". .", ","), (2, 2, 3, 2, 1, 1, 9, 1, 2, 3, 3)),
    "ruins": _Land(
        0x2A2628, 0x5C5458, ("▟▙", "▄▆", "▌", "▆▃"), (13, 13, 9, 0, 6, 6, 16, 16, 11, 2)
    ),
    "forest": _Land(0x1C281F, 0x3F6A48, ("▲", "▲▲", "♣", "▲ ▲"), (5, 12, 5, 8, 15, 8, 3, 10, 4)),
    "fields": _Land(0x2C2A1A, 0x7A7040, ('""', "♣", ",,,", '"'), (3, 3, 3, 7, 9, 7, 3, 3, 2, 2)),
    "hills": _Land(0x2B2520, 0x6F6050, ("/\\", "^", "/\\^"), (3, 6, 9, 12, 14, 12, 9, 7, 8, 5)),
    "water": _Land(0x19242C, 0x3A5F78, ("≈", "~", "≈≈", "~~"), (1, 2, 2, 1, 1, 1)),
}
_SKY = (0x875F5F, 0xAF875F)


@lru_cache(maxsize=16)
def landscape(road: Road, across: int, step: int, sky: int) -> Canvas:
    """It is painted once and shared."""
    route = lay_out(road, across, step, sky)
    canvas = Canvas(route.width, route.height, ASH.paper)
    for leg in route.legs:
        _paint_land(canvas, leg, ground := _ground(leg, route.width, step))
        if sky == SKY_ROWS and leg.lane <= 0:
            _paint_sky(canvas, leg, ground)
    for (x, y), glyph in route.lines.items():
        canvas.text(x, y, glyph, _ROAD)
    for tile, (x, y) in zip(tiles(road), route.spots, strict=True):
        canvas.text(x - 1, y, *TILES[tile.kind])
    for leg in longest_legs(route.legs):
        name, row = leg.span.stretch.name, leg.top + (2 if leg.lane < 0 else BAND_ROWS - 1)
        width = min(cell_len(name), leg.right - leg.left + 2)
        canvas.text((leg.left + leg.right - width) // 2, row, name, ASH.text, width)
    return canvas


def _paint_sky(canvas: Canvas, leg: Leg, ground: Region) -> None:
    land = _LANDS[leg.scenery]
    heights = [land.skyline[x % len(land.skyline)] for x in ground.column_range]
    for row, sky in enumerate(reversed(_SKY)):
        canvas.text(ground.x, leg.top - 1 - row, bars(heights, row), Ink(land.ground, sky))


def _ground(leg: Leg, width: int, step: int) -> Region:
    """The land around a leg. One that ends near the map's edge reaches it."""
    left = 0 if leg.left <= MARGIN + step else leg.left
    right = width if leg.right >= width - MARGIN - step else leg.right
    top, rows = {-1: (0, 3), 0: (0, BAND_ROWS), 1: (3, 4)}[leg.lane]
    return Region(left, leg.top + top, right - left, rows)


def _paint_land(canvas: Canvas, leg: Leg, ground: Region) -> None:
    land = _LANDS[leg.scenery]
    canvas.fill(ground, land.ground)
    rng = Random(ground.x * 31 + ground.y)
    rows = {-1: (0,), 0: (0, 5), 1: (3,)}[leg.lane]
    for row in rows:
        for x in range(ground.x + rng.randrange(3), ground.right - 4, 6):
            prop = rng.choice(land.props)
            canvas.text(x + rng.randrange(2), leg.top + row, prop, Ink(land.detail))
