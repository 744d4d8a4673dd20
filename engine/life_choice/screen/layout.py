"""Where a road's tiles go on a map, with no coordinates from its author.

The road is a row of columns, folded into bands that run left and right in turn. The two roads of a
fork share their columns, one lane above the middle and one below. A fork is never folded if it fits
in one band: the stretch before it is drawn out instead.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from gamenight.engine.life_choice.rules.road import Fork, Road, Scenery, Stretch, tiles

Place = tuple[int, int]
"""A column and a lane."""


class Span(NamedTuple):
    stretch: Stretch
    lane: int
    """-1 for a long road, 1 for a short one, and 0 where the road is single."""
    columns: range


class Leg(NamedTuple):
    """The part of a stretch that lies in one band, in a map's own units."""

    span: Span
    top: int
    left: int
    right: int
    lane: int
    """-1 above the middle, 1 below it, and 0 where the road is single."""

    @property
    def scenery(self) -> Scenery:
        return self.span.stretch.scenery


class Layout(NamedTuple):
    places: tuple[Place, ...]
    """One for each tile."""
    spans: tuple[Span, ...]
    across: int

    @property
    def bands(self) -> int:
        return ceil((self.places[-1][0] + 1) / self.across)

    def locate(self, column: int, lane: int) -> tuple[int, int, int]:
        """Its band, its number from the left of that band, and the lane that it is drawn in.

        Lanes swap sides at each turn, so that the outer one stays outside and they never cross.
        """
        band, along = divmod(column, self.across)
        return (band, self.across - 1 - along, -lane) if band % 2 else (band, along, lane)

    def links(self, road: Road) -> Iterator[list[Place]]:
        """From each tile to each that follows it, by way of the empty columns between them."""
        for (start, lane), tile in zip(self.places, tiles(road), strict=True):
            for end, next_lane in (self.places[ahead] for ahead in tile.ahead):
                between = ((column, lane or next_lane) for column in range(start + 1, end))
                yield [(start, lane), *between, (end, next_lane)]

    def legs(self, margin: int, step: int, tops: Sequence[int]) -> Iterator[Leg]:
        """On a map whose columns are `step` apart, and whose bands begin at `tops`."""
        for span in self.spans:
            located = (self.locate(column, span.lane) for column in span.columns)
            for (band, lane), same in groupby(located, key=lambda each: (each[0], each[2])):
                xs = [margin + number * step for _, number, _ in same]
                yield Leg(span, tops[band], min(xs) - step // 2, max(xs) + (step + 1) // 2, lane)


def longest_legs(legs: Sequence[Leg]) -> Iterator[Leg]:
    """One of each stretch, which is where its name goes."""
    for _, own in groupby(legs, key=lambda leg: leg.span):
        yield max(own, key=lambda leg: leg.right - leg.left)


def columns(road: Road) -> int:
    """In one band."""
    return 2 + sum(map(_length, road.parts))


def widest_fork(road: Road) -> int:
    """The columns that a band needs, for no fork to be folded."""
    return 2 + max((_length(part) for part in road.parts if isinstance(part, Fork)), default=0)


def in_bands(road: Road, across: int) -> Layout:
    places, spans, column = [(0, 0)], list[Span](), 1
    for part, following in zip(road.parts, (*road.parts[1:], None), strict=True):
        if isinstance(part, Fork):
            column += _until_it_fits(part, column, across)
        length = _length(part)
        if isinstance(following, Fork):
            length += _until_it_fits(following, column + length, across)
        lanes = {-1: part.long, 1: part.short} if isinstance(part, Fork) else {0: part}
        for lane, stretch in lanes.items():
            count = len(stretch.tiles)
            places += [(column + (2 * n + 1) * length // (2 * count), lane) for n in range(count)]
            spans.append(Span(stretch, lane, range(column, column + length)))
        column += length
    return Layout((*places, (column, 0)), tuple(spans), across)


def _length(part: Stretch | Fork) -> int:
    return len((part.long if isinstance(part, Fork) else part).tiles)


def _until_it_fits(fork: Fork, column: int, across: int) -> int:
    """How many columns on it lies in one band, with a column on each side to part and to join."""
    place, needed = column % across, _length(fork)
    if needed + 2 > across or 1 <= place <= across - 1 - needed:
        return 0
    return (1 - place) % across
