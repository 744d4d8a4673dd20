"""Sheets as people save them: CSV in any dialect, or an Excel workbook. It opens no file."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from gamenight.engine.reading import workbook
from gamenight.engine.reading.files import as_text, within
from gamenight.engine.reading.workbook import MOST_COLUMNS, Record
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, quoted

LARGEST = 2 * 2**20
_MOST_LINES = 20_000
_LONGEST_CELL = 1000
"""Far more than any field takes. Measuring a longer text would be slow."""
_DELIMITERS = ",;\t|"
_TITLE_ROWS, _ROWS_TO_GUESS_BY = 20, 200
_WHOLE_LINE = re.compile(r'(?m)^ *"((?:[^"]|"")*+)" *$|^.*$')

Headings = Callable[[Sequence[str]], list[str]]
"""Gives each cell of a row its column's standard name, or "" if it has none."""
Reading = Callable[[], Iterator[Record]]
"""One way to part a table into cells, from its first row."""


class NoHeader(Refusal):
    """The file is not this kind of sheet at all."""


@dataclass(frozen=True)
class Row:
    place: str
    """The file and the row, for messages."""
    cells: tuple[tuple[str, str], ...]
    """Each with its column's name."""
    section: str = ""
    """The name of its tab in a workbook of several, or the title above it in a list."""
    headings: tuple[str, ...] = ()
    """Above each of its cells, as they were written."""

    def __getitem__(self, column: str) -> str:
        return next(iter(self.every(column)), "")

    def every(self, column: str) -> list[str]:
        return [text for name, text in self.cells if name == column]


@dataclass(frozen=True)
class Layout:
    """What one kind of sheet has."""

    required: tuple[str, ...]
    headings: Headings
    known: str
    """Its columns, for whoever wrote another."""
    repeatable: str = ""
    """The column that it may have more than once."""
    guess: Callable[[Reading, list[Record]], "Header | None"] = lambda reading, rows: None
    """Knows the columns by their first rows, where no heading names them."""
    needs_every_row: bool = False
    """Whether a row that cannot be read is refused, and not passed over."""

    def is_a_column(self, heading: str) -> bool:
        """Whether it is just a column's name, as `Frage` is and `Our questions` is not."""
        return any(self.headings([heading]))

    def is_a_section(self, heading: str) -> bool:
        return False

    def is_a_form(self, headings: Sequence[str]) -> bool:
        return False


def read_sheet(data: bytes, place: str, layout: Layout, notes: list[str]) -> Iterator[Row]:
    """The rows under the header of each table. `place` ends in the file's name.

    `notes` is told of every tab, column and row that is passed over.
    """
    tables = _tables(data, place, notes)
    wanted = " and one called ".join(sorted(layout.required))
    lack, found = f"no header row has a column called {wanted}.", False
    for tab, readings in tables.items():
        section = tab if len(tables) > 1 else ""
        where = f"{place}, tab {quoted(tab)}" if section else place
        if header := _header(readings, layout):
            found = True
            yield from _rows(where, section, header, layout, notes)
        elif section:
            notes.append(f"{where}: passed over, since {lack}")
    if not found:
        raise NoHeader(f"{place}: {lack} Write each column's name above it.")


def has_a_header(data: bytes, place: str, layout: Layout) -> bool:
    """A file that cannot be read has none."""
    with suppress(Refusal):
        return any(_header(each, layout) for each in _tables(data, place, []).values())
    return False


def _tables(data: bytes, place: str, notes: list[str]) -> dict[str, list[Reading]]:
    if place.lower().endswith(".xlsx"):
        tabs = workbook.visible_tabs(within(LARGEST, data, place), place, notes)
        return {name: [rows.__iter__] for name, rows in tabs.items() if rows}
    return {"": _readings(text_of(data, place, notes), place)}


def text_of(data: bytes, place: str, notes: list[str]) -> str:
    text = as_text(within(LARGEST, data, place), place, notes)
    if text.count("\n") > _MOST_LINES:
        raise Refusal(f"{place}: more than the limit of {_MOST_LINES:,} lines.")
    return re.sub(r"(?m)^```\w*$", "", text)  # A chat puts these around what is to be copied.


def tidy(cell: str, place: str) -> str:
    """Clean, and composed, since a card's id is made from its text."""
    if len(cell := cell.strip()) > _LONGEST_CELL:
        raise Refusal(f"{place}: more than the limit of {_LONGEST_CELL:,} characters.")
    return clean(unicodedata.normalize("NFC", cell))


def _readings(text: str, place: str) -> list[Reading]:
    """As one column, in which a comma needs no quotes, and parted by each likely delimiter."""

    def whole_lines() -> Iterator[Record]:
        for number, line in enumerate(_WHOLE_LINE.finditer(text), 1):
            yield number, [line[0] if line[1] is None else line[1].replace('""', '"')]

    def parted(delimiter: str) -> Iterator[Record]:
        number, lines = 0, io.StringIO(re.sub(r'(?m)(?<=") +(?=[,;\t|]|$)', "", text))
        try:
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
            for number, record in enumerate(reader, 1):
                yield number, record
        except csv.Error as error:
            cause = f"a quotation mark is out of place or never closed ({error})"
            raise Refusal(f"{place}, row {number + 1}: {cause}.") from None

    return [whole_lines, *(partial(parted, each) for each in _DELIMITERS)]


@dataclass(frozen=True)
class Header:
    reading: Reading
    number: int
    """0 if the table starts with no header."""
    cells: list[str]
    columns: list[str]

    @property
    def is_wide(self) -> bool:
        return sum(bool(cell.strip()) for cell in self.cells) > 1

    def merit(self, layout: Layout) -> tuple[int, ...]:
        """A title such as `Questions` has fewer headings than the header under it."""
        known = len(set(self.columns) - {""})
        is_plain = any(map(layout.is_a_column, self.cells[:MOST_COLUMNS]))
        return is_plain and self.is_wide, known, is_plain, -self.number, len(self.cells)


def _header(readings: list[Reading], layout: Layout) -> Header | None:
    found, guesses = [], []
    for reading in readings:
        rows: list[Record] = []
        with suppress(Refusal):  # With the wrong delimiter a row may not parse.
            filled = (each for each in reading() if "".join(each[1]).strip())
            for number, cells in islice(filled, _ROWS_TO_GUESS_BY):
                rows.append((number, cells[:MOST_COLUMNS]))
        for number, cells in rows[:_TITLE_ROWS]:
            if set(layout.required) <= set(columns := layout.headings(cells)):
                found.append(Header(reading, number, cells, columns))
        forms = (at for at, (_, cells) in enumerate(rows[:_TITLE_ROWS]) if layout.is_a_form(cells))
        rows = rows[next(forms, 0) :]
        # In text, rows of different lengths were parted at commas that belong to a cell.
        if len(readings) == 1 or len({len(cells) for _, cells in rows}) == 1:
            guesses.append(layout.guess(reading, rows))
    best = max(found, key=lambda each: each.merit(layout), default=None)
    guess = max(filter(None, guesses), key=lambda each: layout.is_a_form(each.cells), default=None)
    if best and guess and not best.is_wide and len(guess.columns) > 1:
        # `Questions` may be a title above a column of numbers, or above a row of categories.
        at = _width(best.cells) - 1
        if guess.columns[at : at + 1] == [""] or any(map(layout.is_a_section, guess.cells)):
            return guess
    return best or guess


def _rows(
    where: str, section: str, header: Header, layout: Layout, notes: list[str]
) -> Iterator[Row]:
    named = [each for each in header.columns if each not in ("", layout.repeatable)]
    if len(named) != len(set(named)):
        raise Refusal(f"{where}, row {header.number}: two columns have the same heading.")
    used = {at: name for at, name in enumerate(header.columns) if name}
    headed = _width(header.cells) if header.number else len(header.cells)
    headings = tuple(header.cells[at].strip() for at in used)

    def called(at: int) -> str:
        heading = header.cells[at].strip() if at < headed else ""
        return f"the column {quoted(heading)}" if heading else f"column {at + 1}, with no heading"

    chosen = [at for at, name in used.items() if name == layout.repeatable]
    if headed > 1 and not all(layout.is_a_column(header.cells[at]) for at in chosen):
        listed = " and ".join(map(called, chosen))
        notes.append(f"{where}: by a guess, each {layout.repeatable} is taken from {listed}.")
    unused: set[int] = set()
    for number, cells in header.reading():
        place, width = f"{where}, row {number}", _width(cells)
        if width > MOST_COLUMNS:
            raise Refusal(f"{place}: more than the limit of {MOST_COLUMNS} columns.")
        if not width or number == header.number:
            continue
        if number < header.number or cells == header.cells:
            notes.append(f"{place}: passed over the heading {quoted(' '.join(cells))}.")
            continue
        if width > headed and not (section or where.lower().endswith(".xlsx")):
            raise Refusal(f"{place}: more cells than headings. Put text with commas in quotes.")
        unused.update(at for at in range(width) if at not in used and cells[at].strip())
        try:
            own = tuple((x, tidy(cells[at], place) if at < width else "") for at, x in used.items())
        except Refusal as refusal:
            if layout.needs_every_row:
                raise
            notes.append(f"{refusal} It is passed over.")
            continue
        if any(text == workbook.NO_RESULT for _, text in own):
            advice = "Type its text, or mend and save the workbook in a spreadsheet program."
            if layout.needs_every_row:
                raise Refusal(f"{place}: a formula has no result. {advice}")
            notes.append(f"{place}: passed over, since a formula has no result. {advice}")
        elif any(text for _, text in own):
            yield Row(place, own, section, headings)
        else:
            notes.append(f"{place}: passed over, since it has no {layout.required[0]}.")
    for at in sorted(unused):
        notes.append(f"{where}: passed over {called(at)}. The known ones are {layout.known}.")


def _width(cells: list[str]) -> int:
    """Up to the last cell that is filled."""
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1].strip()), 0)
