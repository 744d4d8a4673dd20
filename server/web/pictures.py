"""Scenes by name. They are the same for everyone, so anyone may have them."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, get_args

from gamenight.engine.art.art import Scene, Spot, Sprite
from gamenight.engine.art.scenes.staging import scene_svg

_SPOTS: tuple[Spot, ...] = get_args(Spot)
_SIDE = 480


class Picture(NamedTuple):
    kind: str
    read: Callable[[], bytes]


@lru_cache(maxsize=1024)
def name_of(scene: Scene) -> str:
    sprites = (f"{_SPOTS.index(each.spot)}{each.emoji.encode().hex()}" for each in scene.sprites)
    return "-".join((scene.backdrop, *sprites))


@lru_cache(maxsize=256)
def scene_called(name: str) -> str | None:
    backdrop, *written = name.split("-")
    with suppress(ValueError, LookupError, OSError):
        sprites = [Sprite(bytes.fromhex(x[1:]).decode(), _SPOTS[int(x[0])]) for x in written]
        if 1 <= len(sprites) <= 3:
            return scene_svg(Scene(backdrop, tuple(sprites)), _SIDE, _SIDE)
    return None
