"""The cells of an Excel workbook, as text."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

if TYPE_CHECKING:
    from openpyxl import Workbook

Record = tuple[int, list[str]]
"""A row's number and its cells."""

_LARGEST_UNPACKED = 20 * 2**20
_MOST_PARTS = 1000
_MOST_IN_ITS_XML = (
    (500_000, "XML elements", rb"<[^/]"),
    (50, "tabs", rb"<(?:\w{1,20}:)?sheet\s"),
    (30_000, "filled cells", rb"</(?:\w{1,20}:)?(?:v|is)>"),
)
"""Counted before openpyxl sees them, which would take many seconds."""
_MOST_CELLS = 2_000_000
"""With the empty ones above and to the left of any that is filled or formatted."""


def visible_tabs(data: bytes, place: str, notes: list[str]) -> dict[str, list[Record]]:
    """The rows that are not empty, by their tab's name. `notes` is told of hidden tabs."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(_unpacked(data, place), read_only=True, data_only=True)
            return dict(_tabs(book, place, notes))
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever its parts do.
        raise Refusal(f"{place}: this workbook is damaged, or has a password.") from None


def _unpacked(data: bytes, place: str) -> io.BytesIO:
    """The same workbook with no compression, so that no part can be larger than it claims."""
    with ZipFile(io.BytesIO(data)) as packed:
        members = packed.infolist()
        if sum(each.file_size for each in members) > _LARGEST_UNPACKED:
            limit = f"the limit of {_LARGEST_UNPACKED >> 20} MB"
            raise Refusal(f"{place}: it unpacks to more than {limit}.")
        if len(members) > _MOST_PARTS:
            raise Refusal(f"{place}: more than the limit of {_MOST_PARTS:,} parts.")
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
            raise ValueError("No spreadsheet compresses like this.")
        parts = {each.filename: packed.open(each).read(each.file_size) for each in members}
    xml = b"".join(parts.values()).replace(b"\0", b"")
    if b"<!ENTITY" in xml:
        raise ValueError("No spreadsheet defines entities, which can expand without end.")
    for most, what, pattern in _MOST_IN_ITS_XML:
        if re.subn(pattern, b"", xml, count=most + 1)[1] > most:
            raise Refusal(f"{place}: more than the limit of {most:,} {what}.")
    with ZipFile(plain := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return plain


def _tabs(book: "Workbook", place: str, notes: list[str]) -> Iterator[tuple[str, list[Record]]]:
    room = _MOST_CELLS
    for tab in book.worksheets:
        if tab.sheet_state != "visible":
            notes.append(f"{place}: passed over the hidden tab {quoted(tab.title)}.")
            continue
        tab.reset_dimensions()  # Some programs state them wrongly.
        records = []
        for number, row in enumerate(tab.iter_rows(values_only=True), 1):
            if (room := room - (len(row) or 1)) < 0:
                raise Refusal(f"{place}: it spans more than the limit of {_MOST_CELLS:,} cells.")
            if row.count(None) < len(row):
                records.append((number, ["" if cell is None else _text(cell) for cell in row]))
        yield tab.title, records


def _text(value: object) -> str:
    match value:
        case datetime() if value.time() == time():
            return f"{value:%Y-%m-%d}"
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}"
        case time():
            return f"{value:%H:%M}"
        case float():
            return f"{value:.15g}"
    return str(value)
