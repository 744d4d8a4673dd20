"""A laid-out road painted with its tiles, names and scenery. It is painted once and shared."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from gamenight.engine.life_choice.rules.road import KINDS, Kind, Road, Scenery, tiles
from gamenight.engine.life_choice.story.wording import TILE_NAMES
from gamenight.engine.words.language import Language
from gamenight.tui.frame.theme import DARK
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.life_choice.route import BAND_ROWS, MARGIN, SKY_ROWS, Leg, lay_out
from gamenight.tui.terminal.canvas import Canvas, Ink, Span
from gamenight.tui.widgets.blocks import bars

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
    for stretch in {id(leg.stretch): leg.stretch for leg in route.legs}.values():
        legs = [leg for leg in route.legs if leg.stretch is stretch]
        leg = max(legs, key=lambda each: each.right - each.left)
        width = min(cell_len(stretch.name), leg.right - leg.left + 2)
        row = leg.top + (2 if leg.lane < 0 else BAND_ROWS - 1)
        canvas.text((leg.left + leg.right - width) // 2, row, stretch.name, ASH.text, width)
    return canvas


def _paint_sky(canvas: Canvas, leg: Leg, ground: Region) -> None:
    land = _LANDS[leg.stretch.scenery]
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
    land = _LANDS[leg.stretch.scenery]
    canvas.fill(ground, land.ground)
    rng = Random(ground.x * 31 + ground.y)
    rows = {-1: (0,), 0: (0, 5), 1: (3,)}[leg.lane]
    for row in rows:
        for x in range(ground.x + rng.randrange(3), ground.right - 4, 6):
            prop = rng.choice(land.props)
            canvas.text(x + rng.randrange(2), leg.top + row, prop, Ink(land.detail))
