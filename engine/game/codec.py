"""How the engine's values become JSON, and come back."""

import base64
import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, ClassVar

import msgspec

from gamenight.engine.art.art import Jpeg
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Joined, Listed, Message, NameOf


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


def reference(photo: object) -> dict[str, str]:
    if not isinstance(photo, Jpeg):
        raise TypeError(f"{type(photo).__name__} is unsupported in JSON")
    return {"sha256": photo.digest}


encode = msgspec.json.Encoder(enc_hook=reference).encode


SaidWords = Message | NameOf | Listed | Joined
"""A view may hold these. JSON has them as pieces of English and seats' numbers."""


def with_named_fields(value: Any) -> Any:
    """A view as JSON has it. What is stored as an array, to save room, becomes an object here.

    A struct may list what is sent of it as `in_json`, or what is not as `not_in_json`.
    """
    if isinstance(value, msgspec.Struct):
        if isinstance(value, SaidWords):
            return ENGLISH.line(value)
        return _kept_object(value) if value.__struct_config__.cache_hash else _object(value)
    if isinstance(value, tuple | list):
        items = [with_named_fields(each) for each in value]
        return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
    if isinstance(value, dict):
        return {key: with_named_fields(each) for key, each in value.items()}
    return value


def _object(struct: msgspec.Struct) -> dict[str, Any]:
    tag = struct.__struct_config__.tag
    return ({"type": tag} if tag else {}) | {
        name: with_named_fields(value)
        for name, omitted in fields_sent(type(struct))
        if (value := getattr(struct, name)) != omitted
    }


@lru_cache(maxsize=8192)
def _kept_object(struct: msgspec.Struct) -> msgspec.Raw:
    """For what is the same in state after state, such as a line of the story."""
    return msgspec.Raw(encode(_object(struct)))


@cache
def fields_sent(kind: type[msgspec.Struct]) -> list[tuple[str, object]]:
    """Each field's name, and the value at which it is left out."""
    fields = msgspec.structs.fields(kind) if kind.__struct_config__.omit_defaults else ()
    defaults = {
        x.name: x.default_factory() if callable(x.default_factory) else x.default for x in fields
    }
    return [
        (name, defaults.get(name, msgspec.NODEFAULT))
        for name in getattr(kind, "in_json", kind.__struct_fields__)
        if name not in getattr(kind, "not_in_json", ())
    ]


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
