"""A pack's photos and their captions. Each is prepared once, and kept in a cache on the disk."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from hashlib import sha256
from pathlib import Path

import msgspec
from babel.dates import format_skeleton

from gamenight.engine.art.art import Jpeg
from gamenight.engine.art.photos import PreparedPhoto, prepare_photo
from gamenight.engine.life_style.content.packs import left_out
from gamenight.engine.life_style.content.packs.listing import PHOTO_SUFFIXES, File
from gamenight.engine.words.fields import CAPTION_CELLS
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.languages import own_names
from gamenight.engine.words.message import Translation, Translations
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, cut, width

Caption = str | date
"""A date has a time too, if that is known."""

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


# What a photo is called when no sheet says: its description, its name, its title or its date


_LARGEST_SIDECAR = 2**20
_MACHINE_MADE = re.compile(
    r"""(?ix)
      ^_?(img|pxl|dsc[fn]?|dji|gopr|mvimg|mg|sam|pict|imag|image|photo|pano|burst|received|fb_img
         |p|scan|signal|snapchat|cimg|whatsapp\ image)[-_\ ]?e?\d{3}
    | ^(screen\ ?shot|bildschirmfoto|captura\ de\ pantalla|capture\ d.[ée]cran|zrzut\ ekranu
       |屏幕截图|屏幕快照|截屏|截图|微信图片|images?|photo|picture|foto|bild|imagen|obraz|zdjęcie|图片|照片
       |img|scan|download|unnamed|untitled|unbenannt|sin\ título|sans\ titre|bez\ tytułu|未命名
       |fullsizerender|pasted\ image)[\W\d_]*$
    | \d[-.]\d\d[-.]\d{2,4}\D{1,12}\d\d?[-.:_h\ ]\d\d  # A date and then a time.
    | ^[\W\d_]+$ | \d{6} | [\da-f]{8}-[\da-f]{4} | [\da-f]{16}
    """
)
_DATE = re.compile(
    r"(?<!\d)((?:19|20)\d\d)[-:_.]?(\d\d)[-:_.]?(\d\d)"
    r"(?:\D{0,12}?(\d\d?)[-:_.]?(\d\d)[-:_.]?(\d\d))?"
)


class _Sidecar(msgspec.Struct):
    description: str | None = None


def caption_of(file: File, photo: PreparedPhoto) -> Caption:
    name = unicodedata.normalize("NFC", left_out.versions(file.path)[-1])
    if not _MACHINE_MADE.search(name):
        text = re.sub(r"[_\s]+", " ", name).strip()
    elif photo.title and not _MACHINE_MADE.search(photo.title[:200]):
        text = photo.title
    else:
        return _date_in(photo.taken) or _date_in(name) or ""
    return shortened(text[:1].upper() + text[1:])


def descriptions(photos: Iterable[File], others: Iterable[File]) -> dict[File, tuple[str, File]]:
    """What an export's JSON file says of a photo, with that file."""
    sidecars = {
        left_out.described_by(each.path, PHOTO_SUFFIXES): each
        for each in others
        if each.path.suffix.lower() == ".json"
    }
    found = {}
    for photo in photos if sidecars else ():
        for sidecar in filter(None, map(sidecars.get, left_out.keys_of(photo.path))):
            # One that cannot be read stays among the files that are passed over.
            with suppress(Refusal, ValueError, msgspec.DecodeError, RecursionError):
                said = msgspec.json.decode(sidecar.read(_LARGEST_SIDECAR), type=_Sidecar)
                text = shortened(said.description or "")
                if text and not _MACHINE_MADE.search(text):
                    found[photo] = text, sidecar
                    break
    return found


def told_apart(captions: Sequence[Caption]) -> list[tuple[str, Translations]]:
    """A date is given in every language, with as much of its time as makes it the only one."""
    dates = [each for each in captions if isinstance(each, date)]
    counts = Counter(text for each in dates for text in _ever_closer(each))
    numbers: Counter[str] = Counter()
    found: list[tuple[str, Translations]] = []
    for each in captions:
        if isinstance(each, str):
            found.append((each, ()))
            continue
        texts = _ever_closer(each)
        closest = next((text for text in texts if counts[text] == 1), texts[-1])
        numbers[closest] += 1
        rest = closest[len(texts[0]) :] + (f" ({numbers[closest]})" if counts[closest] > 1 else "")
        english = format_skeleton("yMMMd", each, locale=ENGLISH.locale) + rest
        others = (
            Translation(code, english, format_skeleton("yMMMd", each, locale=code) + rest)
            for code in own_names()
            if code != ENGLISH.code
        )
        found.append((english, tuple(others)))
    return found


def shortened(text: str) -> str:
    text = clean(text.strip()[:1000])
    return text if width(text) <= CAPTION_CELLS else cut(text, CAPTION_CELLS - 1).rstrip() + "…"


def _ever_closer(when: date) -> list[str]:
    times = ("", " %H:%M", " %H:%M:%S") if isinstance(when, datetime) else ("",)
    return [when.strftime(f"%Y-%m-%d{each}") for each in times]


def _date_in(text: str) -> date | None:
    """Such as `2024:06:12 10:15:31` or `IMG-20240612-WA0001`."""
    when: date | None = None
    if found := _DATE.search(text):
        year, month, day = map(int, found.groups()[:3])
        with suppress(ValueError):
            when = date(year, month, day)
            if found[4]:
                hour, minute, second = map(int, found.groups()[3:])
                if re.search(r"\sPM\b|下午", text):
                    hour = hour % 12 + 12
                elif hour == 12 and re.search(r"\sAM\b|上午", text):
                    hour = 0
                when = datetime(year, month, day, hour, minute, second)
    return when
