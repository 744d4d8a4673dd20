"""A picture as data: a scene of placed sprites, or a photo."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, Literal

from msgspec import Meta, Struct

PHOTO_SIDE = 1280
"""The most pixels that are kept of a photo's longer side."""

Spot = Literal["main", "left", "right", "sky-left", "sky-right"]

_SPOTS: dict[str, Spot] = {"<": "left", ">": "right", "'": "sky-left", "^": "sky-right"}


class Sprite(Struct, frozen=True, array_like=True):
    emoji: Annotated[str, Meta(max_length=16)]
    spot: Spot


class Scene(Struct, frozen=True, tag="scene"):
    backdrop: str
    sprites: Annotated[tuple[Sprite, ...], Meta(min_length=1, max_length=3)]


class Jpeg:
    """An image, known by the SHA-256 of its bytes. Those are read only when they are wanted.

    It is no dataclass, so that msgspec leaves it to `codec.py`.
    """

    def __init__(self, digest: str, read: Callable[[], bytes]) -> None:
        self.digest, self._read = digest, read

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Jpeg) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @classmethod
    def of(cls, data: bytes) -> "Jpeg":
        return cls(sha256(data).hexdigest(), lambda: data)

    @property
    def data(self) -> bytes:
        return self._read()

    def __reduce__(self) -> tuple[object, ...]:
        """Another process cannot reach where the bytes are kept, so it is sent them."""
        return Jpeg.of, (self.data,)


class Photo(Struct, frozen=True, tag="photo"):
    jpeg: Jpeg


Art = Scene | Photo


def picture(backdrop: str, sprites: str) -> Scene:
    """Read sprites such as `⛺ ^🌧 <🥾`.

    The first leads. The others stand in front on the left `<` or right `>`, or hang in the sky
    on the left `'` or right `^`.
    """
    lead, *others = sprites.split()
    placed = (Sprite(other[1:], _SPOTS[other[0]]) for other in others)
    return Scene(backdrop, (Sprite(lead, "main"), *placed))
