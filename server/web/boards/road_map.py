"""A road as an illustrated map: in one long strip, or winding down a page."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from math import cos, log, pi, sin
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from gamenight.engine.content.scenes.sprites import figure
from gamenight.engine.life_choice.road import Fork, Road, Stretch, tiles
from gamenight.server.web.pictures import Picture
from gamenight.server.web.rendering import template

_STEP, _LANE, _ROW = 72, 52, 250
"""From tile to tile; from the middle to a fork's roads; and from row to row."""
_EDGE = _ROW / 2
_MARGIN, _OVERHANG = _ROW, _ROW - _STEP
# The signs that the terminal has as ♦, ☻ and ⌂.
_TILES = {
    "start": ("#e8e0d0", "M-7-11l18 11-18 11z"),
    "food": ("#7fbf6a", "M0-14l11 14-11 14-11-14z"),
    "human": ("#e88a70", "M-6-7a6 6 0 1 1 12 0a6 6 0 1 1-12 0M-11 12a11 11 0 0 1 22 0z"),
    "location": ("#7fb0e0", "M0-14l14 13h-4v12h-7v-8h-6v8h-7v-12h-4z"),
    "end": ("#ffe08a", "M-8-14h20l-5 7 5 7h-17v14h-3z"),
}
_LANDS = {
    "ash": ("#4a4542", "🏭 🪨 🛢 🌵"),
    "ruins": ("#55483f", "🏚 🧱 🚧 🏚"),
    "forest": ("#2f4a38", "🌲 🌲 🌲 🍄"),
    "fields": ("#5e5a34", "🌾 🌳 🌾 🌻"),
    "hills": ("#4c4a5c", "⛰ 🪨 ⛰ 🌲"),
    "water": ("#2f5066", "🛶 🐟 🦆 ⚓"),
}


class Point(NamedTuple):
    x: int
    y: int


class _Leg(NamedTuple):
    """A stretch, by how far along it begins and ends, and its side of the middle."""

    stretch: Stretch
    first: float
    last: float
    lane: int


@dataclass(frozen=True)
class RoadMap:
    road: Road
    shape: float
    """About how many times as wide as tall it should be, or 0 for one row."""

    @cached_property
    def size(self) -> Point:
        return self._size_with(self._rows)

    @cached_property
    def _rows(self) -> int:
        def misfit(rows: int) -> float:
            width, height = self._size_with(rows)
            return abs(log(width / height / self.shape))

        possible = [rows for rows in range(2, 40) if self._straight(rows) > _STEP]
        return min((1, *possible), key=misfit) if self.shape else 1

    def _size_with(self, rows: int) -> Point:
        return Point(round(self._straight(rows) + 2 * _MARGIN), rows * _ROW)

    def _straight(self, rows: int) -> float:
        """How long each row is between its bends. The first and the last run on past one."""
        length = (self._legs[-1].last + 1) * _STEP
        return (length - 2 * _OVERHANG - (rows - 1) * pi * _EDGE) / rows

    @cached_property
    def points(self) -> list[Point]:
        return [self._at(*place) for place in self._places]

    def lean(self, place: int, crowd: int) -> int:
        """In degrees. Figures fan out from a tile's middle, so none seems to be on the next."""
        return round((place - (crowd - 1) / 2) * min(56, 360 / crowd))

    @cached_property
    def svg(self) -> str:
        every, luck = tiles(self.road), Random(len(tiles(self.road)))
        ways = [
            self._line(self._places[number], self._places[ahead])
            for number, tile in enumerate(every)
            for ahead in tile.ahead
        ]
        lands = [
            (_LANDS[leg.stretch.scenery][0], self._land(leg), 126 if leg.lane else 232)
            for leg in sorted(self._legs, key=lambda each: -abs(each.lane))
        ]
        sights = [each for leg in self._legs for each in self._sights(leg, luck)]
        marks = [(*_TILES[tile.kind], at) for tile, at in zip(every, self.points, strict=True)]
        used = dict.fromkeys(each[0] for each in sights)
        return template("road_map.svg").render(
            size=self.size,
            sprites={emoji: (n, Markup(figure(emoji).shapes)) for n, emoji in enumerate(used)},
            lands=lands,
            ways="".join(ways),
            sights=sorted(sights, key=lambda each: each[1].y),
            marks=marks,
            names=[(leg.stretch.name, self._name_at(leg)) for leg in self._legs],
        )

    @cached_property
    def digest(self) -> str:
        return sha256(self.svg.encode()).hexdigest()[:24]

    @property
    def picture(self) -> Picture:
        return Picture("image/svg+xml", self.svg.encode)

    @cached_property
    def _legs(self) -> list[_Leg]:
        legs, at = [], 1
        for part in self.road.parts:
            sides = [(part.long, -1), (part.short, 1)] if isinstance(part, Fork) else [(part, 0)]
            length = len(sides[0][0].tiles)
            legs += [_Leg(stretch, at, at + length - 1, lane) for stretch, lane in sides]
            at += length
        return legs

    @cached_property
    def _places(self) -> list[tuple[float, float]]:
        places: list[tuple[float, float]] = [(0, 0)]
        for stretch, first, last, lane in self._legs:
            count = len(stretch.tiles)
            for number in range(count):
                along = first + (last - first) * (number / (count - 1) if count > 1 else 0.5)
                places.append((along, lane + sin(along * 1.3) * (0.12 if lane else 0.4)))
        return [*places, (self._legs[-1].last + 1, 0)]

    def _at(self, along: float, lane: float) -> Point:
        distance, straight = along * _STEP - _OVERHANG, self._straight(self._rows)
        row = max(0, min(self._rows - 1, int(distance // (straight + pi * _EDGE))))
        distance -= row * (straight + pi * _EDGE)
        aside = lane * _LANE * (-1 if row % 2 else 1)
        x, y = distance, _EDGE + aside
        if distance > straight and row < self._rows - 1:
            turned, radius = (distance - straight) / _EDGE, _EDGE - aside
            x, y = straight + radius * sin(turned), _ROW - radius * cos(turned)
        return Point(round(_MARGIN + (straight - x if row % 2 else x)), round(y + row * _ROW))

    def _line(self, start: tuple[float, float], end: tuple[float, float]) -> str:
        count = max(4, round(4 * (end[0] - start[0])))
        shares = [n / count for n in range(count + 1)]
        eased = ((s, (1 - cos(pi * s)) / 2) for s in shares)
        points = (
            self._at(start[0] + s * (end[0] - start[0]), start[1] + e * (end[1] - start[1]))
            for s, e in eased
        )
        return "M" + "L".join(f"{x} {y}" for x, y in points)

    def _land(self, leg: _Leg) -> str:
        first = leg.first - (1.9 if leg.first == 1 else 0.55)
        last = leg.last + (1.9 if leg.last == self._legs[-1].last else 0.55)
        return self._line((first, leg.lane * 1.04), (last, leg.lane * 1.04))

    def _sights(self, leg: _Leg, luck: Random) -> list[tuple[str, Point, int]]:
        sprites, middle = _LANDS[leg.stretch.scenery][1].split(), (leg.first + leg.last) / 2
        spots = [
            (along + luck.uniform(0.2, 0.7), side * luck.uniform(1.75, 1.9))
            for along in range(int(leg.first), int(leg.last) + 1)
            for side in ([leg.lane] if leg.lane else (-1, 1))
            if luck.random() < 0.75 and (abs(along + 0.5 - middle) > 1.6 or side != (leg.lane or 1))
        ]
        return [(luck.choice(sprites), self._at(*spot), luck.randint(26, 40)) for spot in spots]

    def _name_at(self, leg: _Leg) -> Point:
        return self._at((leg.first + leg.last) / 2, (leg.lane or 1) * 1.8)


road_map = lru_cache(maxsize=16)(RoadMap)
