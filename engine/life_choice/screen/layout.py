"""Where a road's tiles go on a map, with no coordinates from its author.

The road is a row of columns, folded into bands that run left and right in turn. The two roads of a
fork share their columns, one lane above the middle and one below. A fork is never folded if it fits
in one band: the stretch before it is drawn out instead.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from gamenight.engine.life_choice.rules.road import Fork, Road, Stretch


class Span(NamedTuple):
    stretch: Stretch
    lane: int
    """-1 for a long road, 1 for a short one, and 0 where the road is single."""
    columns: range


class Layout(NamedTuple):
    places: tuple[tuple[int, int], ...]
    """Each tile's column and lane."""
    spans: tuple[Span, ...]
    across: int

    @property
    def bands(self) -> int:
        return ceil((self.places[-1][0] + 1) / self.across)

    def band_and_place(self, column: int) -> tuple[int, int]:
        """The place counts from the left, whichever way that band runs."""
        band, place = divmod(column, self.across)
        return band, self.across - 1 - place if band % 2 else place


def columns(road: Road) -> int:
    """In one band."""
    return 2 + sum(map(_length, road.parts))


def widest_fork(road: Road) -> int:
    """The columns that a band needs, for no fork to be folded."""
    return 2 + max((_length(part) for part in road.parts if isinstance(part, Fork)), default=0)


@lru_cache(maxsize=256)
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
