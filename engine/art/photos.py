"""A photo as a phone made it, turned into what gamenight keeps."""

import io
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from html import unescape

from PIL import Image, ImageCms, ImageOps
from PIL.ExifTags import IFD, Base
from pillow_heif import register_heif_opener

from gamenight.engine.art.art import PHOTO_SIDE
from gamenight.engine.words.message import filled, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean

MOST_PIXELS = 210_000_000
"""A phone that is sold as having 200 megapixels has a few more."""
LONGEST_SIDE = 65_535
"""Each row takes memory of its own, so a thin strip costs far more than its pixels."""
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")
_XMP_TITLE = re.compile(rb"<dc:title>\s*<rdf:Alt>\s*<rdf:li[^>]*>([^<]{1,200})<")
_CAMERAS_OWN = re.compile(r"(?i)digital camera|^(default|dcim|sony dsc|my beautiful picture)")


@dataclass(frozen=True)
class PreparedPhoto:
    jpeg: bytes
    """Upright, in sRGB, and with no metadata."""
    title: str
    taken: str
    """As the camera wrote it, such as `2024:06:12 10:15:31`."""


def prepare_photo(data: bytes | bytearray) -> PreparedPhoto:
    """By what the file holds, whatever it is called. Raises `Refusal` with the cause."""
    too_large = Refusal(say("more than the limit of {most} megapixels.", most=MOST_PIXELS // 10**6))
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise too_large
            if max(photo.size) > LONGEST_SIDE:
                why = say("more than the limit of {longest_side} pixels on a side.")
                raise Refusal(filled(why, longest_side=f"{LONGEST_SIDE:,}"))
            scale = min(1, PHOTO_SIDE / max(photo.size))
            photo.draft(None, (int(photo.width * scale) or 1, int(photo.height * scale) or 1))
            photo.load()
            tags = _tags(photo)
            small = _in_srgb(photo)
            title = _title(tags, photo.info.get("xmp", b""))
    except Image.DecompressionBombError:
        raise too_large from None
    except MemoryError:
        why = say("there is not enough memory for this photo. Try a smaller copy.")
        raise Refusal(why) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        why = say("this photo is damaged, or not a JPEG, PNG, WebP, AVIF or HEIC.")
        raise Refusal(why) from None
    if isinstance(way := tags.get(Base.Orientation), int):
        small.getexif()[Base.Orientation] = way
        ImageOps.exif_transpose(small, in_place=True)
    small.save(saved := io.BytesIO(), "JPEG", quality=82)
    taken = clean(str(tags.get(Base.DateTimeOriginal, ""))[:40])
    return PreparedPhoto(saved.getvalue(), title, taken)


def _tags(photo: Image.Image) -> dict[int, object]:
    """As many as can be read: editors leave all sorts of things in them."""
    tags: dict[int, object] = {}
    with suppress(Exception):
        tags |= (exif := photo.getexif())
        tags |= exif.get_ifd(IFD.Exif)
    return tags


def _title(tags: dict[int, object], xmp: bytes | str) -> str:
    found = _XMP_TITLE.search(xmp if isinstance(xmp, bytes) else xmp.encode())
    windows, plain = tags.get(Base.XPTitle), tags.get(Base.ImageDescription)
    titles = (
        unescape(found[1].decode(errors="ignore")) if found else "",
        windows.decode("utf-16-le", "ignore") if isinstance(windows, bytes) else "",
        plain.encode("latin-1", "ignore").decode(errors="ignore") if isinstance(plain, str) else "",
    )
    return next((each for each in map(clean, titles) if each and not _CAMERAS_OWN.search(each)), "")


def _in_srgb(photo: Image.Image) -> Image.Image:
    """Small, on white, and holding nothing but its pixels."""
    profile = photo.info.get("icc_profile")
    if photo.mode.startswith("I"):  # Sixteen bits of grey, which would be clipped to white.
        photo = photo.point(lambda level: level / 256)
    opaque = "CMYK" if photo.mode == "CMYK" else "RGB"
    small = photo.convert("RGBA" if photo.has_transparency_data else opaque)
    small.thumbnail((PHOTO_SIDE, PHOTO_SIDE))
    colours = small if small.mode == opaque else small.convert(opaque)
    with suppress(ImageCms.PyCMSError, OSError):  # A profile that does not fit is passed over.
        if profile:
            theirs, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, theirs, srgb, outputMode="RGB") or colours
    flat = Image.new("RGB", small.size, "white")
    flat.paste(colours, mask=small if small.mode == "RGBA" else None)
    return flat


register_heif_opener()
Image.MAX_IMAGE_PIXELS = MOST_PIXELS
# Pillow warns of odd tags and of large photos. Both are dealt with here.
warnings.filterwarnings("ignore", module=r"PIL\.")
