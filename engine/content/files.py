"""Reading the files that people write, however their editor saved them."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from gamenight.engine.words.refusal import Refusal

UNICODE_OR_WESTERN = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
"""For a file with no language to tell its encoding by, such as a password."""
_WEIGHTS: dict[str | None, float] = {
    "cp1252": 2.7, "cp1250": 2, "cp1254": 2, "cp1257": 2, "cp1258": 2,
}  # fmt: skip
"""A short sheet says little about its encoding, so Latin ones are favoured, and Western most.

Without this, Spanish passes for Hungarian, and Italian for Cyrillic.
"""


def read_bytes(path: Path, largest: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path}: this is not a file.")
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from None
    return within(largest, data, str(path))


def within(largest: int, data: bytes, place: str) -> bytes:
    if len(data) > largest:
        raise Refusal(f"{place}: this file is larger than the limit of {_size(largest)}.")
    return data


def _size(count: int) -> str:
    if count >= 2**20:
        return f"{count // 2**20} MB"
    return f"{count // 2**10} KB" if count >= 2**10 else f"{count} bytes"


def read_text(path: Path, largest: int, encodings: Collection[str] | None = None) -> str:
    return as_text(read_bytes(path, largest), str(path), encodings)


def as_text(data: bytes, place: str, encodings: Collection[str] | None = None) -> str:
    """Decodes in the likeliest of these encodings, or of all common ones, with any line ends."""
    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        include_encodings=encodings,
    )
    best = max(guesses, key=lambda each: each["confidence"] * _WEIGHTS.get(each["encoding"], 1))
    with suppress(UnicodeDecodeError):
        # chardet names no encoding for text that starts like a binary format, as "BMW" does.
        if "\0" not in (text := data.decode(best["encoding"] or "utf-8")):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal(f"{place}: this is not a text file. Save it as plain text or CSV, in UTF-8.")


def counted(number: int, noun: str) -> str:
    """For reports to whoever runs the program, which are in English."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
