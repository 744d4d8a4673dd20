"""Photos as phones make them, turned into thumbnails once."""

import hashlib
import io
import warnings
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageOps

from gamenight.engine.game import Refusal

SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"})
MOST_PIXELS = 120_000_000
_LARGEST_FILE = 100 * 2**20
_SIDE = 256
_RECIPE = "v1"
"""Part of every cached thumbnail's name. Change it when thumbnails are made differently."""


def thumbnail(path: Path, cache: Path) -> bytes:
    """A small upright JPEG, with none of the photo's metadata."""
    try:
        stat = path.stat()
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from None
    if not path.is_file() or stat.st_size > _LARGEST_FILE:
        raise Refusal(f"{path}: a photo must be a file of at most {_LARGEST_FILE >> 20} MB.")
    version = ascii((path.resolve(), stat.st_size, stat.st_mtime_ns))
    cached = cache / f"{_RECIPE}-{hashlib.sha256(version.encode()).hexdigest()[:32]}.jpg"
    with suppress(OSError):
        if (data := cached.read_bytes()).endswith(b"\xff\xd9"):  # Else it was cut short.
            return data
    data = _make(path)
    with suppress(OSError):  # Without a cache it is only slower.
        cache.mkdir(parents=True, exist_ok=True, mode=0o700)
        cached.write_bytes(data)
    return data


def _make(path: Path) -> bytes:
    formats = ["JPEG", "PNG", "WEBP", *_heif(path)]
    too_large = Refusal(f"{path}: more than the limit of {MOST_PIXELS // 10**6} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=formats) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise too_large
            photo.draft("RGB", (_SIDE * 2, _SIDE * 2))
            upright = ImageOps.exif_transpose(photo)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Refusal(f"{path}: this photo is damaged, or not a JPEG, PNG, WebP or HEIC.") from None
    if upright.mode.startswith("I"):  # Sixteen bits of grey, which would be clipped to white.
        upright = upright.point(lambda level: level / 256)
    small = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    small.thumbnail((_SIDE, _SIDE))
    flat = Image.new("RGB", small.size, "white")
    flat.paste(small, mask=small if small.mode == "RGBA" else None)
    flat.save(saved := io.BytesIO(), "JPEG", quality=82)
    return saved.getvalue()


def _heif(path: Path) -> list[str]:
    try:
        import pillow_heif
    except ImportError:
        if path.suffix.lower() in (".heic", ".heif"):
            extra = "pip install '.[heic]' in the gamenight folder"
            raise Refusal(f"{path}: HEIC photos need the heic extra. Run {extra}.") from None
        return []
    pillow_heif.register_heif_opener()
    return ["HEIF"]
