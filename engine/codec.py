"""How the engine's values become JSON, and come back."""

import base64
import re
from functools import cache
from typing import Any

import msgspec

from gamenight.engine.art import Jpeg


def _kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Tagged(msgspec.Struct, frozen=True, tag=_kebab, forbid_unknown_fields=True):
    """A member of a union. Its class name is its `type` in JSON, and so is part of the formats."""


class Explained(Tagged, frozen=True):
    """An action that a player may give a reason for."""

    why: str = ""


def _write_jpeg(value: Jpeg) -> str:
    return base64.b64encode(value.data).decode()


def _read_jpeg(_: type, value: str) -> Jpeg:
    return Jpeg(base64.b64decode(value, validate=True))


encode = msgspec.json.Encoder(enc_hook=_write_jpeg).encode
encode_without_photos = msgspec.json.Encoder(enc_hook=lambda _: None).encode


@cache
def decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_read_jpeg)
