"""Reading the files that people write, however their editor saved them."""

import codecs
from pathlib import Path

from gamenight.engine.game import Refusal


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
        limit = f"{largest >> 20} MB" if largest >> 20 else f"{largest >> 10} KB"
        raise Refusal(f"{place}: this file is larger than the limit of {limit}.")
    return data


def read_text(path: Path, largest: int) -> str:
    return as_text(read_bytes(path, largest), str(path))


def as_text(data: bytes, place: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ends."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal(f"{place}: this is not a text file. Save it as plain text or CSV, in UTF-8.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in data[:2]:
        return ("utf-16-be" if data[0] == 0 else "utf-16-le",)
    return ("utf-8-sig", "cp1252")
