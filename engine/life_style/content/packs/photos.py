"""A pack's photos, each prepared once and then kept in a cache on the disk."""

from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

import msgspec

from gamenight.engine.art.art import Jpeg
from gamenight.engine.art.photos import PreparedPhoto, prepare_photo
from gamenight.engine.life_style.content.packs.captions import Caption, caption_of
from gamenight.engine.life_style.content.packs.listing import File
from gamenight.engine.words.refusal import Refusal

_LARGEST_FILE = 100 * 2**20
_CACHE_VERSION = "v3"
"""Part of every cached photo's name. Change it when photos are prepared differently."""


def photo_of(file: File, cache: Path) -> tuple[Jpeg, Caption]:
    """The photo, and its caption if it has none in a sheet. Raises `Refusal`."""
    prepared = _prepared(file, cache)
    digest = Jpeg.of(prepared.jpeg).digest
    return Jpeg(digest, partial(_read_again, file, cache, digest)), caption_of(file, prepared)


def _read_again(file: File, cache: Path, digest: str) -> bytes:
    """Two thousand photos would not fit in memory, so each is read when it is wanted."""
    if Jpeg.of(jpeg := _prepared(file, cache).jpeg).digest != digest:
        raise Refusal("A photo has changed since its pack was read. Try again.")
    return jpeg


def _prepared(file: File, cache: Path) -> PreparedPhoto:
    cached = cache / f"{_CACHE_VERSION}-{sha256(file.version.encode()).hexdigest()[:32]}"
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.msgpack.decode(cached.read_bytes(), type=PreparedPhoto)
    data = file.read(_LARGEST_FILE)
    try:
        prepared = prepare_photo(data)
    except Refusal as refusal:
        raise Refusal(f"{file.place}: {refusal}") from None
    with suppress(OSError):  # Without a cache it is only slower.
        cache.mkdir(parents=True, exist_ok=True, mode=0o700)
        cached.write_bytes(msgspec.msgpack.encode(prepared))
    return prepared
