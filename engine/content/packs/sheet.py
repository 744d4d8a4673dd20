"""CSV files as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from gamenight.engine.content.files import read_text
from gamenight.engine.game import Refusal
from gamenight.engine.text import clean

_LARGEST = 2 * 2**20
_DELIMITERS = ",;\t|"
_TITLE_ROWS = 20


@dataclass(frozen=True)
class Row:
    place: str
    """The file and the row, for messages."""
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_sheet(path: Path, column_of: Callable[[str], str], required: set[str]) -> list[Row]:
    """The rows under the first line that names the required columns.

    `column_of` gives a heading its standard name. Headings reach it in lower case, as letters
    and digits alone.
    """
    text = unicodedata.normalize("NFC", read_text(path, _LARGEST))  # A card's id is its text.
    for delimiter in _DELIMITERS:
        records = _records(path, text, delimiter)
        for number, record in _until_unreadable(records):
            columns = [column_of(re.sub(r"[\W_]", "", cell.casefold())) for cell in record]
            if required <= set(columns):
                named = [column for column in columns if column]
                if len(named) != len(set(named)):
                    raise Refusal(f"{path}, row {number}: two columns have the same heading.")
                return list(_rows(path, columns, records))
    raise Refusal(f"{path}: no header row names the columns {' and '.join(sorted(required))}.")


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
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


def _rows(
    path: Path, columns: list[str], records: Iterator[tuple[int, list[str]]]
) -> Iterator[Row]:
    while not columns[-1]:
        columns.pop()
    for number, record in records:
        place, cells = f"{path}, row {number}", [clean(cell) for cell in record]
        if any(cells[len(columns) :]):
            raise Refusal(f"{place}: more cells than headings. Put text with commas in quotes.")
        if any(cells):
            yield Row(place, dict(zip(columns, cells, strict=False)))
