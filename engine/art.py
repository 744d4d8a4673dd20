"""A picture as data: a scene of placed sprites, or a small photo."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

Spot = Literal["main", "left", "right", "sky-left", "sky-right"]

_SPOTS: dict[str, Spot] = {"<": "left", ">": "right", "'": "sky-left", "^": "sky-right"}


class Sprite(Struct, frozen=True, array_like=True):
    emoji: Annotated[str, Meta(max_length=16)]
    spot: Spot


class Scene(Struct, frozen=True, tag="scene"):
    backdrop: str
    sprites: Annotated[tuple[Sprite, ...], Meta(min_length=1, max_length=3)]


@dataclass(frozen=True)
class Jpeg:
    """Image bytes. They have their own type so that a line protocol can leave them out."""

    data: bytes


class Photo(Struct, frozen=True, tag="photo"):
    jpeg: Jpeg


Art = Scene | Photo


def scene(backdrop: str, sprites: str) -> Scene:
    """Read sprites such as `⛺ ^🌧 <🥾`.

    The first leads. The others stand in front on the left `<` or right `>`, or hang in the sky
    on the left `'` or right `^`.
    """
    lead, *others = sprites.split()
    placed = (Sprite(other[1:], _SPOTS[other[0]]) for other in others)
    return Scene(backdrop, (Sprite(lead, "main"), *placed))
