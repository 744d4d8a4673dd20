"""Sheets as people save them: CSV in any dialect, or an Excel workbook."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from zipfile import ZipFile

from gamenight.engine.content.files import as_text
from gamenight.engine.content.packs.listing import File
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean

_LARGEST = 2 * 2**20
_LARGEST_WORKBOOK = 20 * 2**20
_MOST_SHEETS, _MOST_ROWS, _MOST_COLUMNS = 10, 10_000, 26
_DELIMITERS = ",;\t|"
_TITLE_ROWS = 20


@dataclass(frozen=True)
class Row:
    place: str
    """The file and the row, for messages."""
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_lines(file: File) -> list[Row]:
    """A question on each line that is not empty."""
    lines = enumerate(map(clean, _text(file).split("\n")), 1)
    return [Row(f"{file.place}, line {n}", {"question": line}) for n, line in lines if line]


def read_sheet(file: File, column_of: Callable[[str], str], required: set[str]) -> list[Row]:
    """The rows under the first line that names the required columns.

    `column_of` gives a heading its standard name. Headings reach it in lower case, as letters
    and digits alone.
    """
    path = file.place
    for records in _readings(file):
        for number, record in _until_unreadable(records):
            columns = [column_of(re.sub(r"[\W_]", "", cell.casefold())) for cell in record]
            if required <= set(columns):
                named = [column for column in columns if column]
                if len(named) != len(set(named)):
                    raise Refusal(f"{path}, row {number}: two columns have the same heading.")
                return list(_rows(path, columns, records))
    names = " and one called ".join(sorted(required))
    raise Refusal(f"{path}: no header row has a column called {names}.")


def _text(file: File) -> str:
    """Composed, since a card's id is made from its text."""
    return unicodedata.normalize("NFC", as_text(file.read(_LARGEST), file.place))


def _readings(file: File) -> list[Iterator[tuple[int, list[str]]]]:
    """Each sheet of a workbook, or a text file parted by each likely delimiter."""
    if file.path.suffix.lower() == ".xlsx":
        return [enumerate(rows, 1) for rows in _workbook(file)]
    text = _text(file)
    return [_records(file.place, text, delimiter) for delimiter in _DELIMITERS]


def _workbook(file: File) -> list[list[list[str]]]:
    from openpyxl import load_workbook

    data = io.BytesIO(file.read(_LARGEST))
    try:
        with ZipFile(data) as archive, warnings.catch_warnings(action="ignore"):
            if sum(each.file_size for each in archive.infolist()) > _LARGEST_WORKBOOK:
                limit = f"the limit of {_LARGEST_WORKBOOK >> 20} MB"
                raise Refusal(f"{file.place}: it unpacks to more than {limit}.")
            sheets = load_workbook(data, read_only=True, data_only=True).worksheets[:_MOST_SHEETS]
            cells = (s.iter_rows(1, _MOST_ROWS, 1, _MOST_COLUMNS, values_only=True) for s in sheets)
            return [[["" if c is None else str(c) for c in row] for row in rows] for rows in cells]
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever its parts do.
        raise Refusal(f"{file.place}: this workbook is damaged, or has a password.") from None


def _records(path: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    lines = io.StringIO(re.sub(r'(?m)(?<=") +(?=[,;\t|]|$)', "", text))
    try:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        for number, record in enumerate(reader, 1):
            yield number, record
    except csv.Error as error:
        cause = f"a quotation mark is out of place or never closed ({error})"
        raise Refusal(f"{path}, row {number + 1}: {cause}.") from None


def _until_unreadable(records: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    """The first rows. With the wrong delimiter they may not parse, which is no fault."""
    with suppress(Refusal):
        yield from islice(records, _TITLE_ROWS)


def _rows(path: str, columns: list[str], records: Iterator[tuple[int, list[str]]]) -> Iterator[Row]:
    while not columns[-1]:
        columns.pop()
    for number, record in records:
        place, cells = f"{path}, row {number}", [clean(cell) for cell in record]
        if any(cells[len(columns) :]):
            raise Refusal(f"{place}: more cells than headings. Put text with commas in quotes.")
        if any(cells):
            yield Row(place, dict(zip(columns, cells + [""] * len(columns), strict=False)))
