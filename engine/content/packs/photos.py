"""A pack's photos, each prepared once and then kept in a cache on the disk."""

import re
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

import msgspec

from gamenight.engine.art import Jpeg
from gamenight.engine.content.packs.left_out import versions
from gamenight.engine.content.packs.listing import File
from gamenight.engine.content.photos import PreparedPhoto, month_in, prepare_photo
from gamenight.engine.words.refusal import Refusal

_LARGEST_FILE = 100 * 2**20
_CACHE_VERSION = "v2"
"""Part of every cached photo's name. Change it when photos are prepared differently."""
_MACHINE_MADE = re.compile(
    r"""(?ix)
      ^_?(img|pxl|dsc[fn]?|dji|gopr|mvimg|mg|sam|pict|imag|image|photo|pano|burst|received|fb_img
         |p|scan|signal|snapchat|screen\ ?shot|whatsapp\ image)[-_\ ]?e?\d{3}
    | ^[\W\d_]+$ | \d{6} | [\da-f]{8}-[\da-f]{4} | [\da-f]{16} | ^\d{4}-\d\d-\d\d[\W\d_]*$
    """
)


def photo_of(file: File, cache: Path) -> tuple[Jpeg, str]:
    """The photo, and its caption if it has none in a sheet. Raises `Refusal`."""
    prepared = _prepared(file, cache)
    digest = Jpeg.of(prepared.jpeg).digest
    caption = re.sub(r"[_\s]+", " ", name := versions(file.path)[-1]).strip()
    if _MACHINE_MADE.search(name):
        title = "" if _MACHINE_MADE.search(prepared.title) else prepared.title
        caption = title or prepared.month or month_in(name)
    return Jpeg(digest, partial(_read_again, file, cache, digest)), caption[:1].upper() + caption[
        1:
    ]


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
