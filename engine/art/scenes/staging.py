"""Placing a scene's sprites in its backdrop."""

from random import Random
from typing import NamedTuple

from gamenight.engine.art.art import Scene, Spot, Sprite
from gamenight.engine.art.scenes import backdrops
from gamenight.engine.art.scenes.backdrops import BACKDROPS, HEIGHT, Backdrop
from gamenight.engine.art.scenes.sprites import Figure, figure

_SPRITE = 36
_ROUNDED_CORNERS = 1.08
"""A sprite with its own sky is drawn this much too large, to lose them."""


class _Place(NamedTuple):
    across: float
    """Where it stands in the room left over, from 0 to 1."""
    foot: float
    size: float


_LESSER: dict[Spot, _Place] = {
    "left": _Place(0.05, 96, 37),
    "right": _Place(0.95, 96, 37),
    "sky-left": _Place(0.08, 33, 27),
    "sky-right": _Place(0.92, 33, 27),
}


def scene_svg(scene: Scene, width: int, height: int, *, bold: bool = False) -> str:
    """`bold` is for terminal cells: a flat backdrop, no shadows and larger sprites."""
    backdrop, across = BACKDROPS[scene.backdrop], HEIGHT * width / height
    rng = Random(" ".join(sprite.emoji for sprite in scene.sprites))
    behind = backdrops.flat(backdrop, across) if bold else backdrops.detailed(backdrop, across, rng)
    spots = {sprite.spot for sprite in scene.sprites}
    sprites = (
        _drawn(sprite, _LESSER.get(sprite.spot) or _leading(spots), backdrop, across, bold)
        for sprite in sorted(scene.sprites, key=_depth)
    )
    frame = f'width="{width}" height="{height}" viewBox="0 0 {across:.2f} {HEIGHT}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {frame} preserveAspectRatio="none">'
        f"{backdrops.radial_gradient('shadow', '#10081c')}{behind}{''.join(sprites)}</svg>"
    )


def _depth(sprite: Sprite) -> int:
    if sprite.spot == "main":
        return 0 if figure(sprite.emoji).own_sky else 2
    return 1 if sprite.spot.startswith("sky") else 3


def _leading(spots: set[Spot]) -> _Place:
    """The leading sprite gives way to the others."""
    if len(spots) == 1:
        return _Place(0.5, 90, 74)
    left, right = (any(spot.endswith(side) for spot in spots) for side in ("left", "right"))
    if left and right:
        return _Place(0.5, 88, 58)
    return _Place(0.8 if left else 0.2, 88, 64)


def _drawn(sprite: Sprite, place: _Place, backdrop: Backdrop, width: float, bold: bool) -> str:
    drawing, leads = figure(sprite.emoji), sprite.spot == "main"
    if drawing.own_sky and leads:
        size = max(width, HEIGHT) * _ROUNDED_CORNERS
        return _at(drawing, (width - size) / 2, (HEIGHT - size) / 2, size)
    size = place.size * min(1.15, width / HEIGHT) * (1.15 if bold else 1)
    x, foot = place.across * (width - size), place.foot + (4 if bold else 0)
    if sprite.spot.startswith("sky"):
        return _at(drawing, x, place.foot - place.size - (3 if bold else 0), size)
    if drawing.cut_at:
        return _from_the_edge(drawing, sprite.spot, x, foot, size * 1.15, width)
    adrift = backdrop.distance in ("space", "water")
    lift = 0
    if leads and drawing.afloat:
        lift = -8
    elif leads and (drawing.airborne or adrift):
        lift = 14
    y = max(2, foot - lift - size * drawing.foot)
    if bold or adrift or drawing.afloat or drawing.airborne:
        return _at(drawing, x, y, size)
    middle, reach = (drawing.left + drawing.right) / 2, drawing.right - drawing.left
    under, across = x + middle * size, reach * size * 0.62
    shadow = backdrops.ellipse(under, foot - 1, across, size / 11, "url(#shadow)", 0.5)
    return shadow + _at(drawing, x, y, size)


def _from_the_edge(
    drawing: Figure, spot: Spot, x: float, foot: float, size: float, width: float
) -> str:
    """Its cut lies just outside the picture. It is mirrored if that lets it keep its side."""
    y = HEIGHT - size * 0.96 if "bottom" in drawing.cut_at else foot - size * drawing.foot
    x = min(max(0, x - size * 0.06), width - size)
    if not drawing.cut_at & {"left", "right"}:
        return _at(drawing, x, y, size)
    on_the_left = x + size / 2 < width / 2 - 1 or (spot == "main" and "left" in drawing.cut_at)
    x = -size * 0.04 if on_the_left else width - size * 0.96
    return _at(drawing, x, y, size, mirrored=on_the_left != ("left" in drawing.cut_at))


def _at(drawing: Figure, x: float, y: float, size: float, *, mirrored: bool = False) -> str:
    scale = size / _SPRITE
    across, left = (-scale, x + size) if mirrored else (scale, x)
    matrix = f"{across:.3f} 0 0 {scale:.3f} {left:.1f} {y:.1f}"
    return f'<g transform="matrix({matrix})">{drawing.shapes}</g>'
