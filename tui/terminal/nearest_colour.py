"""The nearest colour that a smaller palette has.

Rich rounds each channel by itself, which turns dark browns red and navy teal. Most SSH players
get 256 colours, so it is worth a proper search.
"""

import colorsys
from bisect import bisect
from functools import cache, lru_cache
from itertools import product, starmap
from math import dist

_LEVELS = (0, 95, 135, 175, 215, 255)

Channels = tuple[int, int, int]


def channels(colour: int) -> Channels:
    return colour >> 16, colour >> 8 & 255, colour & 255


def brightness(colour: int) -> float:
    return max(channels(colour)) / 255


@lru_cache(maxsize=8192)
def of_256(colour: int) -> int:
    """The best of the cube's eight nearest corners and the nearest grey."""
    red, green, blue = channels(colour)
    wanted = _as_seen(red, green, blue)
    grey = 232 + max(0, min(23, round((wanted[0] - 8) / 10)))
    corners = _corners(bisect(_LEVELS, red), bisect(_LEVELS, green), bisect(_LEVELS, blue))
    return min((*corners, grey), key=lambda number: dist(wanted, _PALETTE[number]))


def of_16(colour: int) -> int:
    """By hue rather than by distance, which turns most soft colours grey."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(each / 255 for each in channels(colour)))
    if value < 0.33:
        return 0
    if saturation < 0.27:
        return 8 if value < 0.55 else 7 if value < 0.85 else 15
    return (1, 3, 2, 6, 4, 5)[round(hue * 6 + 0.1) % 6] + (8 if value > 0.8 else 0)


@cache
def _corners(*levels_above: int) -> list[int]:
    sides = ((min(5, level) - 1, min(5, level)) for level in levels_above)
    return [16 + 36 * red + 6 * green + blue for red, green, blue in product(*sides)]


def _as_seen(red: int, green: int, blue: int) -> tuple[float, float, float]:
    """Along the eye's own axes: light to dark, red to green, and yellow to blue."""
    light, yellow = 0.3 * red + 0.59 * green + 0.11 * blue, (red + green) / 2
    return light, 0.6**0.5 * (red - green), 0.4**0.5 * (yellow - blue)


_GREYS = [(level, level, level) for level in range(8, 248, 10)]
_PALETTE = dict(enumerate(starmap(_as_seen, [*product(_LEVELS, repeat=3), *_GREYS]), 16))
