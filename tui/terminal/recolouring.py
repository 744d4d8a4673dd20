"""The light and the high-contrast theme, worked out from the dark one.

Every screen is drawn dark, and recoloured on its way to the terminal. Hues stay as they are, so a
game gives one palette, and keeps its character in every theme.
"""

import colorsys
from collections.abc import Callable
from typing import Literal

from gamenight.engine.table.record import Theme

Mark = Literal["words", "symbols", "blocks"]
Shown = Callable[[int], int]
"""Gives the colour that a terminal shows for the one that is asked for."""

_BLACK, _WHITE = 0x000000, 0xFFFFFF
_STEPS = 25
_DARK_LUMINANCE = 0.08
_FAINT_CONTRAST = 3
"""Symbols with less are scenery, and stay in the background."""
_SEEN_ON_WHITE, _HIGH_CONTRAST = 1.5, 7
_WANTED_CONTRAST = {"light": 5, "high-contrast": 10}


def channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


def contrast(one: int, other: int) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_light(colour: int) -> bool:
    return contrast(colour, _BLACK) > contrast(colour, _WHITE)


def paper_in(theme: Theme, paper: int, shown: Shown = int) -> int:
    """It does not depend on the ink, so that a filled box stays all one colour."""
    if theme not in _WANTED_CONTRAST:
        return paper
    hue, lightness, saturation = _to_hls(paper)
    if theme == "light":
        if _is_dark(paper):
            return _from_hls(hue, 1.02 - 0.7 * lightness, 3 * saturation)
        return _apart(paper, _WHITE, _SEEN_ON_WHITE, shown) if is_light(paper) else _deepened(paper)
    if _is_dark(paper):
        return _from_hls(hue, 1.4 * (lightness - 0.11), 1.5 * saturation)
    if is_light(paper):
        return _apart(paper, _BLACK, _HIGH_CONTRAST, shown)
    return _apart(_deepened(paper), _WHITE, _HIGH_CONTRAST, shown)


def ink_in(theme: Theme, ink: int, paper: int, mark: Mark, shown: Shown = int) -> int:
    """`paper` is what lies behind it in the dark theme."""
    if mark == "blocks" and _is_dark(ink):
        return paper_in(theme, ink, shown)
    is_scenery = mark != "words" and contrast(ink, paper) < _FAINT_CONTRAST
    if theme == "light" and _is_dark(paper):
        hue, lightness, saturation = _to_hls(ink)
        is_vivid = saturation > 0.4 and lightness < 0.9  # Darker, it would lose its hue.
        ink = _from_hls(hue, 0.4 if is_vivid else 1 - lightness, saturation)
    if is_scenery:
        return ink
    return _apart(ink, shown(paper_in(theme, paper, shown)), _WANTED_CONTRAST[theme], shown)


def _deepened(paper: int) -> int:
    """Dark enough for white ink, and vivid enough not to be grey among 256 colours."""
    hue, lightness, saturation = _to_hls(paper)
    return _apart(_from_hls(hue, lightness, 2 * saturation), _WHITE, _HIGH_CONTRAST, int)


def _apart(colour: int, other: int, wanted: float, shown: Shown) -> int:
    """Darkened or lightened until it has that contrast with the other, or can go no further."""
    hue, lightness, saturation = _to_hls(colour)
    end = 0 if is_light(other) else 1
    for step in range(_STEPS + 1):
        colour = _from_hls(hue, lightness + (end - lightness) * step / _STEPS, saturation)
        if contrast(shown(colour), other) >= wanted:
            break
    return colour


def _is_dark(colour: int) -> bool:
    return _luminance(colour) < _DARK_LUMINANCE


def _luminance(colour: int) -> float:
    levels = (each / 255 for each in channels(colour))
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in levels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _to_hls(colour: int) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(each / 255 for each in channels(colour)))


def _from_hls(hue: float, lightness: float, saturation: float) -> int:
    levels = colorsys.hls_to_rgb(hue, max(0, min(1, lightness)), min(1, saturation))
    red, green, blue = (round(255 * each) for each in levels)
    return red << 16 | green << 8 | blue
