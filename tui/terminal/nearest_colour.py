"""The nearest colour that a smaller palette has.

Rich rounds each channel by itself, which turns dark browns red and navy teal. Most SSH players
get 256 colours, so it is worth a proper search.
"""

import colorsys
from bisect import bisect
from functools import lru_cache
from itertools import product

_LEVELS = (0, 95, 135, 175, 215, 255)

Channels = tuple[int, int, int]


def channels(colour: int) -> Channels:
    return colour >> 16, colour >> 8 & 255, colour & 255


def brightness(colour: int) -> float:
    return max(channels(colour)) / 255


@lru_cache(maxsize=8192)
def of_256(colour: int) -> int:
    """The best of the cube's eight nearest corners and the nearest grey."""
    wanted = channels(colour)
    above = (min(5, bisect(_LEVELS, each)) for each in wanted)
    options = {
        16 + 36 * r + 6 * g + b: (_LEVELS[r], _LEVELS[g], _LEVELS[b])
        for r, g, b in product(*((level - 1, level) for level in above))
    }
    grey = max(0, min(23, round((_luma(*wanted) - 8) / 10)))
    options[232 + grey] = (8 + 10 * grey,) * 3
    return min(options, key=lambda number: _distance(wanted, options[number]))


def of_16(colour: int) -> int:
    """By hue rather than by distance, which turns most soft colours grey."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(each / 255 for each in channels(colour)))
    if value < 0.33:
        return 0
    if saturation < 0.27:
        return 8 if value < 0.55 else 7 if value < 0.85 else 15
    return (1, 3, 2, 6, 4, 5)[round(hue * 6 + 0.1) % 6] + (8 if value > 0.8 else 0)


def _luma(red: float, green: float, blue: float) -> float:
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _distance(one: Channels, other: Channels) -> float:
    """Along the eye's own axes: light to dark, red to green, and yellow to blue."""
    red, green, blue = one[0] - other[0], one[1] - other[1], one[2] - other[2]
    yellow = (red + green) / 2
    return _luma(red, green, blue) ** 2 + 0.6 * (red - green) ** 2 + 0.4 * (yellow - blue) ** 2
