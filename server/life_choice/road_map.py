"""A road as an illustrated map: in one long strip, or in bands that wind down a page."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from math import cos, log, pi, sin
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from gamenight.engine.art.scenes.sprites import figure
from gamenight.engine.life_choice.rules.road import Road, tiles
from gamenight.engine.life_choice.screen.layout import (
    Layout,
    Leg,
    Place,
    columns,
    in_bands,
    longest_legs,
    widest_fork,
)
from gamenight.engine.words.text import width
from gamenight.server.life_choice import landscape
from gamenight.server.life_choice.landscape import BAND, LANE, MIDDLE, STEP, Point
from gamenight.server.web.drawing import Picture
from gamenight.server.web.rendering import template

_MARGIN = 110
"""Beside the outer tiles, for the bends and the coast."""
_MOST_ACROSS_A_PAGE = 40
_NAME_SIZES = range(28, 11, -2)
_LETTER = 0.58
"""The most that one column of a name takes of its size."""
# The signs that the terminal has as ♦, ☻ and ⌂.
_TILES = {
    "start": ("#e8e0d0", "M-7-11l18 11-18 11z"),
    "food": ("#8fd07a", "M0-14l11 14-11 14-11-14z"),
    "human": ("#f09a80", "M-6-7a6 6 0 1 1 12 0a6 6 0 1 1-12 0M-11 12a11 11 0 0 1 22 0z"),
    "location": ("#8fc0f0", "M0-14l14 13h-4v12h-7v-8h-6v8h-7v-12h-4z"),
    "end": ("#ffe08a", "M-8-14h20l-5 7 5 7h-17v14h-3z"),
}


class Sign(NamedTuple):
    """A place's name on a board, which lies within its own stretch."""

    text: str
    middle: Point
    size: int

    @property
    def width(self) -> int:
        return round((width(self.text) * _LETTER + 0.5) * self.size)


@dataclass(frozen=True)
class RoadMap:
    road: Road
    shape: float
    """About how many times as wide as tall it should be, or 0 for one band."""

    @cached_property
    def layout(self) -> Layout:
        def misfit(layout: Layout) -> float:
            size = _size_of(layout)
            empty = 1 - columns(self.road) / (layout.across * layout.bands)
            return abs(log(size.x / size.y / self.shape)) + empty

        whole = columns(self.road)
        if not self.shape:
            return in_bands(self.road, whole)
        narrowest = min(whole, widest_fork(self.road), _MOST_ACROSS_A_PAGE)
        return min((in_bands(self.road, n) for n in range(narrowest, whole + 1)), key=misfit)

    @property
    def size(self) -> Point:
        return _size_of(self.layout)

    @cached_property
    def points(self) -> list[Point]:
        return [self._at(*place) for place in self.layout.places]

    def stand(self, place: int, crowd: int) -> str:
        """An SVG transform. Figures that share a tile get smaller, and all stay on it."""
        if crowd == 1:
            return "scale(1)"
        turn, reach = 2 * pi * place / crowd, 13 if crowd < 5 else 18
        x, y = round(-reach * cos(turn)), round(-reach * sin(turn) * 0.8)
        return f"translate({x} {y}) scale({0.8 if crowd < 5 else 0.6})"

    @property
    def signs(self) -> list[Sign]:
        """A name that would be too small to read is left out."""
        found = []
        for leg in (each for each in longest_legs(self._legs) if each.span.stretch.name):
            y = leg.top + (26 if leg.lane < 0 else BAND - 24)
            middle = Point((leg.left + leg.right) // 2, y)
            signs = (Sign(leg.span.stretch.name, middle, size) for size in _NAME_SIZES)
            found += [sign for sign in signs if sign.width <= leg.right - leg.left - 4][:1]
        return found

    @cached_property
    def svg(self) -> str:
        every, legs, luck = tiles(self.road), self._legs, Random(len(self.points))
        bands = [
            landscape.band([x for x in legs if x.top == top], top, self.size.x, luck)
            for top in range(0, self.size.y, BAND)
        ]
        props = [*landscape.props(legs, luck), *self._landmarks()]
        used = dict.fromkeys(each.emoji for each in props)
        return template("road_map.svg").render(
            size=self.size,
            sprites={emoji: (n, Markup(figure(emoji).shapes)) for n, emoji in enumerate(used)},
            bands=bands,
            sea=landscape.sea(self.points[-1], self._heading, self.size.x),
            ways="".join(map(self._line, self.layout.links(self.road))),
            props=sorted(props, key=lambda each: each.foot.y),
            marks=[(*_TILES[tile.kind], at) for tile, at in zip(every, self.points, strict=True)],
            signs=self.signs,
        )

    @cached_property
    def digest(self) -> str:
        return sha256(self.svg.encode()).hexdigest()[:24]

    @property
    def picture(self) -> Picture:
        return Picture("image/svg+xml", self.svg.encode)

    @property
    def _heading(self) -> int:
        """1 if the last band runs to the right, and -1 if to the left."""
        return 1 if self.layout.bands % 2 else -1

    def _landmarks(self) -> Iterator[landscape.Prop]:
        start, end = self.points[0], self.points[-1]
        yield landscape.Prop("⛺", Point(start.x - 60, start.y + 20), 62)
        yield landscape.Prop("⛵", Point(end.x + 78 * self._heading, end.y - 10), 52)

    @property
    def _legs(self) -> list[Leg]:
        return list(self.layout.legs(_MARGIN, STEP, range(0, self.size.y, BAND)))

    def _at(self, column: int, lane: int) -> Point:
        band, number, side = self.layout.locate(column, lane)
        aside = side * LANE + sin(column * 1.1) * (5 if lane else 16)
        return Point(_MARGIN + number * STEP, round(band * BAND + MIDDLE + aside))

    def _line(self, link: list[Place]) -> str:
        here, *others = (self._at(*each) for each in link)
        path = f"M{here.x} {here.y}"
        for there in others:
            pull = (here.x + there.x) // 2
            if here.x == there.x:
                pull += round(1.2 * _MARGIN) * (-1 if here.y // BAND % 2 else 1)
            path, here = f"{path}C{pull} {here.y} {pull} {there.y} {there.x} {there.y}", there
        return path


def _size_of(layout: Layout) -> Point:
    return Point((layout.across - 1) * STEP + 2 * _MARGIN, layout.bands * BAND)


road_map = lru_cache(maxsize=16)(RoadMap)
