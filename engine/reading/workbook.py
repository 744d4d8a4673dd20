"""The cells of an Excel workbook, as text."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from datetime import datetime, time
from itertools import chain
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

if TYPE_CHECKING:
    from openpyxl.reader.excel import ExcelReader

Record = tuple[int, list[str]]
"""A row's number and its cells."""
NO_RESULT = "#NO RESULT"
"""In place of a formula that failed, or that no spreadsheet has worked out yet."""

MOST_COLUMNS = 100
_LARGEST_UNPACKED = 20 * 2**20
_MOST_PARTS = 1000
_MOST_IN_ITS_XML = (
    (500_000, "XML elements", rb"<[^/]"),
    (10_000, "merged cells", rb"<(?:\w{1,20}:)?mergeCell\s"),
    (50, "tabs", rb"<(?:\w{1,20}:)?sheet\s"),
    (30_000, "filled cells", rb"</(?:\w{1,20}:)?(?:v|is)>"),
)
"""Counted before openpyxl sees them, which would take many seconds."""
_MOST_CELLS = 2_000_000
"""With the empty ones above and to the left of any that is filled or formatted."""


def visible_tabs(data: bytes, place: str, notes: list[str]) -> dict[str, list[Record]]:
    """The rows that are not empty, by their tab's name. `notes` is told of all that is hidden."""
    from openpyxl.reader.excel import ExcelReader

    try:
        with warnings.catch_warnings(action="ignore"):
            book = ExcelReader(_unpacked(data, place), read_only=True, data_only=True)
            book.read()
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


def _tabs(book: "ExcelReader", place: str, notes: list[str]) -> Iterator[tuple[str, list[Record]]]:
    """When it only reads, openpyxl gives just the values. The rest is in each tab's XML."""
    room = _MOST_CELLS

    def spend(cells: int) -> None:
        nonlocal room
        if (room := room - cells) < 0:
            raise Refusal(f"{place}: it spans more than the limit of {_MOST_CELLS:,} cells.")

    parts = {tab.name: part.target for tab, part in book.parser.find_sheets()}
    for tab in book.wb.worksheets:
        if tab.sheet_state != "visible":
            notes.append(f"{place}: passed over the hidden tab {quoted(tab.title)}.")
            continue
        tab.reset_dimensions()  # Some programs state them wrongly.
        rows: dict[int, list[str]] = {}
        for number, row in enumerate(tab.iter_rows(values_only=True), 1):
            spend(len(row) or 1)
            if row.count(None) < len(row):
                rows[number] = ["" if cell is None else _text(cell) for cell in row]
        xml = fromstring(book.archive.read(parts[tab.title]))
        for number, column, text in chain(_failed_formulas(xml), _merged(xml, rows, spend)):
            cells = rows.setdefault(number, [])
            spend(missing := max(0, column - len(cells)))
            cells += [""] * missing
            cells[column - 1] = text
        _drop_hidden(xml, rows, f"{place}, tab {quoted(tab.title)}", notes)
        yield tab.title, sorted(rows.items())


def _failed_formulas(xml: Element) -> Iterator[tuple[int, int, str]]:
    from openpyxl.utils import coordinate_to_tuple

    for cell in xml.iterfind("{*}sheetData/{*}row/{*}c[@r]"):
        is_blank = cell.get("t") not in ("str", "inlineStr") and not cell.findtext("{*}v")
        if cell.get("t") == "e" or (is_blank and cell.find("{*}f") is not None):
            yield *coordinate_to_tuple(cell.attrib["r"]), NO_RESULT


def _merged(
    xml: Element, rows: dict[int, list[str]], spend: Callable[[int], None]
) -> Iterator[tuple[int, int, str]]:
    """A cell that is merged over several rows counts in each of them that is not empty."""
    from openpyxl.worksheet.cell_range import CellRange

    last = max(rows, default=0)
    for merge in xml.iterfind("{*}mergeCells/{*}mergeCell"):
        top, left = (area := CellRange(merge.attrib["ref"])).min_row, area.min_col
        spend(len(below := range(top + 1, min(area.max_row, last) + 1)))
        for text in rows.get(top, [])[left - 1 : left]:
            yield from ((number, left, text) for number in below if number in rows)


def _drop_hidden(xml: Element, rows: dict[int, list[str]], place: str, notes: list[str]) -> None:
    def hidden(path: str) -> list[Element]:
        return [each for each in xml.iterfind(path) if each.get("hidden") in ("1", "true")]

    for row in hidden("{*}sheetData/{*}row[@r]"):
        if rows.pop(number := int(row.attrib["r"]), None):
            notes.append(f"{place}, row {number}: passed over, since it is hidden.")
    for columns in hidden("{*}cols/{*}col")[:MOST_COLUMNS]:
        span = slice(int(columns.attrib["min"]) - 1, int(columns.attrib["max"]))
        if top := next((x for cells in rows.values() for x in cells[span] if x), None):
            notes.append(f"{place}: passed over {quoted(top)} and all else in hidden columns.")
            for cells in rows.values():
                cells[span] = [""] * len(cells[span])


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
