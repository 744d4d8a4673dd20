"""A road's layout in a terminal's cells, with the lines that join its tiles."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from textual.geometry import clamp

from gamenight.engine.life_choice.rules.road import Road, Stretch, tiles
from gamenight.engine.life_choice.screen.layout import in_bands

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


@dataclass(frozen=True)
class Leg:
    """The part of a stretch that lies in one band."""

    stretch: Stretch
    top: int
    """The first row of its band's ground."""
    left: int
    right: int
    lane: int
    """-1 above the middle, 1 below it, and 0 where the road is single."""


@dataclass(frozen=True)
class Route:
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
    places, spans, bands = layout.places, layout.spans, layout.bands
    width = 2 * MARGIN + (across - 1) * step + 1

    def top(band: int) -> int:
        return band * BAND_ROWS + (band + 1) * sky

    def point(column: int, lane: int) -> Point:
        band, place = layout.band_and_place(column)
        # Lanes swap sides at each turn, so that the outer one stays outside and they never cross.
        side = -lane if band % 2 else lane
        winding = 0 if lane else _WINDING[column % len(_WINDING)]
        return MARGIN + place * step, top(band) + 3 + 2 * side + winding

    joints: dict[Point, set[str]] = defaultdict(set)
    for number, tile in enumerate(tiles(road)):
        for ahead in tile.ahead:
            (start, lane), (end, next_lane) = places[number], places[ahead]
            between = [(column, lane or next_lane) for column in range(start + 1, end)]
            stops = [(start, lane), *between, (end, next_lane)]
            for here, there in pairwise(stops):
                a, b = point(*here), point(*there)
                bend = (a[0] + b[0]) // 2
                if a[0] == b[0]:
                    outward = -1 if here[0] // across % 2 else 1
                    bend += outward * (4 if min(here[1], there[1]) < 0 else 2)
                _connect(joints, [a, (bend, a[1]), (bend, b[1]), b])

    legs = []
    for stretch, lane, span in spans:
        for band in range(span[0] // across, span[-1] // across + 1):
            xs = [point(column, lane)[0] for column in span if column // across == band]
            side = -lane if band % 2 else lane
            left, right = min(xs) - step // 2, max(xs) + (step + 1) // 2
            legs.append(Leg(stretch, top(band), left, right, side))
    lines = {at: _JOINTS.get("".join(sorted(ways)), "─") for at, ways in joints.items()}
    for (start, lane), (end, next_lane) in pairwise(places):
        (x, y), (to, next_y) = point(start, lane), point(end, next_lane)
        if start < end and y == next_y and abs(to - x) >= _ROOM_FOR_AN_ARROW:
            lines[(x + to) // 2, y] = "›" if to > x else "‹"
    spots = tuple(point(*place) for place in places)
    return Route(width, top(bands - 1) + BAND_ROWS, spots, lines, tuple(legs))


def _connect(joints: dict[Point, set[str]], corners: list[Point]) -> None:
    for (x, y), end in pairwise(corners):
        while (x, y) != end:
            dx, dy = clamp(end[0] - x, -1, 1), clamp(end[1] - y, -1, 1)
            joints[x, y].add(_COMPASS[dx, dy])
            x, y = x + dx, y + dy
            joints[x, y].add(_COMPASS[-dx, -dy])
