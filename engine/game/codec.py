"""How the engine's values become JSON, and come back."""

import base64
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, ClassVar

import msgspec

from gamenight.engine.art.art import Jpeg


def tag_of(separator: str) -> Callable[[str], str]:
    """What makes a class's name its tag: the words in lower case, with this between them."""
    return lambda name: re.sub(r"(?<!^)(?=[A-Z])", separator, name).lower()


class Tagged(msgspec.Struct, frozen=True, tag=tag_of("-"), forbid_unknown_fields=True):
    """A member of a union. Its class name is its `type` in JSON, and so is part of the formats."""


class Request(msgspec.Struct, frozen=True, tag=tag_of("_"), omit_defaults=True):
    """What a client sends. Its class name, in snake case, is its `type` in JSON."""

    def __hash__(self) -> int:
        """Some hold a dict, and all lie in controls, which are hashed."""
        return hash(type(self))


class SideAction(Request, frozen=True):
    """What a game lets people do beside its moves, whether or not it is waiting for them."""

    for_the_host: ClassVar[bool] = False
    is_talk: ClassVar[bool] = False
    """Whether it counts against the limit on chatting."""


class GetReady(Request, frozen=True):
    """Settle one's next move while others make theirs. With no action, take that back."""

    action: dict[str, Any] | None = None

    @classmethod
    def of(cls, action: object) -> "GetReady":
        return cls(msgspec.to_builtins(action))


class Explained(Tagged, frozen=True):
    """An action that a player may give a reason for."""

    why: str = ""


Photos = Callable[[str], bytes]
"""Gives a stored photo by its digest. It may be called from any thread."""


def reference(photo: Jpeg) -> dict[str, str]:
    return {"sha256": photo.digest}


encode = msgspec.json.Encoder(enc_hook=reference).encode


def encode_naming_photos(events: object) -> tuple[bytes, set[Jpeg]]:
    named: set[Jpeg] = set()

    def name(photo: Jpeg) -> dict[str, str]:
        named.add(photo)
        return reference(photo)

    return msgspec.json.encode(events, enc_hook=name), named


@cache
def decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def read_events(events: object, event_type: Any, photos: Photos) -> list[Any]:
    def read_jpeg(_: type, value: object) -> Jpeg:
        match value:
            case {"sha256": str(digest)}:
                return Jpeg(digest, partial(photos, digest))
            case {"data": str(embedded)}:  # As version 1 of the formats had it.
                return Jpeg.of(base64.b64decode(embedded, validate=True))
        raise ValueError("not a photo")

    read: list[Any] = msgspec.convert([events], _move_of(event_type), dec_hook=read_jpeg).events
    return read


@cache
def _move_of(kind: Any) -> Any:
    """msgspec studies a struct's types once, and those of a bare list at every call."""
    return msgspec.defstruct("Move", [("events", list[kind])], array_like=True)
