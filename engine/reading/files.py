"""Reading the files that people write, however their editor saved them."""

import re
from collections.abc import Collection
from pathlib import Path

from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

UNICODE_OR_WESTERN = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
"""For a file with no language to tell its encoding by, such as a password."""
_COMMON = (
    *UNICODE_OR_WESTERN, "utf-32", "mac-roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255",
    "cp1256", "cp1257", "cp1258", "cp874", "cp932", "cp949", "gb18030", "big5hkscs",
)  # fmt: skip
"""What editors and spreadsheets save."""
GUESSED = "is not Unicode, and was read as"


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
    return as_text(read_bytes(path, largest), str(path), [], encodings)


def as_text(
    data: bytes, place: str, notes: list[str], encodings: Collection[str] | None = None
) -> str:
    """Decodes in the likeliest of these encodings, or of all common ones, with any line ends.

    `notes` is told if that is a guess.
    """
    encoding = encoding_of(data, encodings)
    if not encoding or "\0" in (text := data.decode(encoding, "replace")):
        raise Refusal(f"{place}: this is not a text file. Save it as plain text or CSV, in UTF-8.")
    notes += note_on_guess(f"{place}: this file", text, encoding, "save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def note_on_guess(what: str, text: str, encoding: str, remedy: str) -> list[str]:
    """One note, or none for Unicode. A few words may fit several code pages equally well."""
    if text.isascii() or encoding.lower().startswith("utf"):
        return []
    words = dict.fromkeys(x for x in re.split(r'[\s,;"/]+', text, flags=re.A) if not x.isascii())
    shown = ", ".join(map(quoted, list(words)[:4]))
    return [f"{what} {GUESSED} {encoding}: {shown}. If that looks wrong, {remedy}."]


def encoding_of(data: bytes, encodings: Collection[str] | None) -> str | None:
    import chardet

    return chardet.detect(
        # At the very start, a word such as "BMW" would pass for the signature of a bitmap.
        b" " + data if data[:2].isalpha() else data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        include_encodings=encodings or _COMMON,
    )["encoding"]


def counted(number: int, noun: str) -> str:
    """For reports to whoever runs the program, which are in English."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
