"""People's questions, from the bytes of a sheet or of a list. It opens no file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from gamenight.engine.life_style.content.packs import names
from gamenight.engine.life_style.content.packs.names import Layout
from gamenight.engine.life_style.rules.cards import TRAITS, Trait
from gamenight.engine.reading import sheet
from gamenight.engine.reading.sheet import Header, Row
from gamenight.engine.reading.spelling import NO, YES
from gamenight.engine.reading.workbook import NO_RESULT, Record
from gamenight.engine.words.fields import QUESTION_CELLS, Field
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, quoted

MOST_QUESTIONS = 2000

_COLUMNS = ("question", "category", "traits", "reversed")
_INVITES_QUESTIONS = re.compile(r"(?i)\b(any( \w+)? questions|(noch|du|ihr) fragen)\b.*\?")
"""A form's last field, for questions to the host."""


@dataclass(frozen=True)
class WrittenQuestion:
    place: str
    """The file and the row, for messages."""
    text: str
    category: str | None
    """As it was written, or None if there is no such column. See `names.category_called`."""
    section: str
    """The tab, the title or the heading that it stands under, which may name a category."""
    traits: tuple[Trait, ...]
    reversed: bool


def read_questions(data: bytes, place: str, notes: list[str]) -> list[WrittenQuestion]:
    """`place` ends in the file's name: `.txt` is a list, `.xlsx` a workbook, and any other CSV.

    `notes` is told of all that is passed over. Raises `Refusal` with the row and the cause.
    """
    found: list[WrittenQuestion] = []
    for row in _rows(data, place, notes):
        found += _questions_in(row)
        check_count(found)
    # One cell that starts like "1. Mai" does not make a numbered list.
    is_numbered = 2 * sum(_unmarked(each.text) != each.text for each in found) > max(2, len(found))
    fitting = []
    for each in found:
        field = Field.in_a_file(f"{each.place}: a question", QUESTION_CELLS)
        try:
            text = checked(_unmarked(each.text) if is_numbered else each.text, field)
            fitting.append(replace(each, text=text))
        except Refusal as refusal:
            if not each.text:
                raise
            notes.append(f"{refusal} Passed over {quoted(each.text)}.")
    return fitting


def _questions_in(row: Row) -> Iterator[WrittenQuestion]:
    answer = row["reversed"].lower()
    if answer not in YES + NO:
        raise Refusal(f"{row.place}: reversed is yes or no, not {quoted(row['reversed'])}.")
    category, traits = row["category"] if row.every("category") else None, traits_in(row)
    cells = zip(row.cells, row.headings or ("",), strict=True)
    asked = [(text, heading) for (name, text), heading in cells if name == "question" and text]
    for text, heading in asked or [("", "")]:
        section = heading if names.category_called(heading) else row.section or heading
        yield WrittenQuestion(row.place, text, category, section, traits, answer in YES)


def check_count(questions: Sequence[WrittenQuestion]) -> None:
    if len(questions) > MOST_QUESTIONS:
        place = questions[MOST_QUESTIONS].place
        raise Refusal(f"{place}: more than the limit of {MOST_QUESTIONS} questions.")


def mostly_asks(questions: Sequence[WrittenQuestion]) -> bool:
    """Tells a list of questions from any other text."""
    return 2 * sum(bool(_ASKS.search(each.text)) for each in questions) > len(questions)


def traits_in(row: Row) -> tuple[Trait, ...]:
    words = re.findall(r"\w+", row["traits"].lower().replace("cozy", "cosy"))
    if unknown := [word for word in words if word not in TRAITS]:
        raise Refusal(f"{row.place}: unknown trait {quoted(unknown[0])}. Use {', '.join(TRAITS)}.")
    return tuple(trait for trait in TRAITS if trait in words)


def _rows(data: bytes, place: str, notes: list[str]) -> Iterator[Row]:
    if place.lower().endswith(".txt"):
        on_encoding: list[str] = []
        lines = sheet.text_of(data, place, on_encoding).split("\n")
        # A spreadsheet's "Unicode text" is a sheet with tabs.
        cells = lines[0].split("\t", 100)
        if "\t" not in lines[0].strip() or "question" not in _headings(cells):
            notes += on_encoding
            return _listed(lines, place, notes)
    layout = Layout(("question",), _headings, ", ".join(_COLUMNS), "question", _guess)
    return sheet.read_sheet(data, place, layout, notes)


def _is_a_question(line: str) -> bool:
    """And not a row of several cells, such as `Trips,Why?`."""
    is_one_cell = not re.search(r"[;\t|]|,[^\s\d]", line)
    return is_one_cell and (bool(_ASKS.search(line)) or line == NO_RESULT)


def _headings(cells: Sequence[str]) -> list[str]:
    columns = ["" if _ASKS.search(cell) else names.column_called(cell) for cell in cells]
    if "question" not in columns:
        others = [at for at, cell in enumerate(cells) if cell.strip() and not columns[at]]
        # A form's heading is whatever the form asked. Elsewhere, what asks is a row's question.
        is_form = names.is_a_form(cells)
        likely = [
            at
            for at in others
            if names.mentions_a_question(cells[at]) and (is_form or not _ASKS.search(cells[at]))
        ]
        likely = [at for at in likely if not _INVITES_QUESTIONS.search(cells[at][:200])] or likely
        for at in likely or (others if is_form and len(others) == 1 else ()):
            columns[at] = "question"
    return [each if each in _COLUMNS else "" for each in columns]


def _guess(reading: sheet.Reading, rows: list[Record]) -> Header | None:
    """Questions are in each column where most cells ask."""
    wide = [(number, cells) for number, cells in rows if sum(map(bool, cells)) > 1]
    if 2 * sum(not any(x[1:]) and _is_a_question(x[0]) for _, x in rows) > len(rows):
        number, (first, *_) = rows[0]
        if names.category_called(first) and not _ASKS.search(first):
            return Header(reading, number, [first], ["question"])
        return Header(reading, 0, [""], ["question"])
    number, top = (wide or rows or [(0, [])])[0]
    below = [cells for at, cells in rows if at > number] or [top]
    columns = [_kind_of(cells) for cells in zip_longest(*below, fillvalue="")]
    top = [*top, *[""] * (len(columns) - len(top))]
    asking = [top[at].strip() for at, kind in enumerate(columns) if kind == "question"]
    if not asking or len(top) == 1:
        return None
    is_header = any(names.column_called(x) for x in top if not _ASKS.search(x)) or not (
        any(x.endswith(_SENTENCE_END) for x in asking) or any(x.isdigit() for x in top)
    )
    if not is_header:
        return Header(reading, 0, [""] * len(top), columns)
    named = zip_longest(_headings(top), columns, fillvalue="")
    return Header(reading, number, top, [name or kind for name, kind in named])


def _kind_of(column: Sequence[str]) -> str:
    filled = [cell.strip()[-200:] for cell in column if cell.strip()]
    if 2 * sum(bool(_ASKS.match(cell[-1])) for cell in filled) > len(filled):
        return "question"
    return "category" if filled and all(map(names.category_called, filled)) else ""


# Lists of questions as people paste them from a document or a chat

_ASKS = re.compile(r"[?？؟]")
_SENTENCE_END = (".", "!", "…", "。", "！", "?", "？", "؟")

_TIME = r"\[[\d/., :\u202f-]{5,30}([AP]M)?\]"
_SENDER = re.compile(
    rf"^\u200e?({_TIME}|[\d/.]{{6,10}},? [\d:]{{4,8}}(\s[AP]M)? -) [^:]{{1,80}}: "
    rf"|^.{{1,80}}, {_TIME}:?$"
)
"""What a chat puts before a message: `[4/6/26, 17:28] Ann: `, or the line `Ann, [4.6.26 17:28]`."""
_WORD_BULLET = re.compile(r"^([o§Øüv]\t|[\uf020-\uf0ff])")
"""Word draws its bullets with letters of a symbol font."""
_MARK = re.compile(
    r"^(\*\*)?(\(?\d{1,4}(\.?\)|[.、．）](?!\d)|:(?=[ *])| [-–] |\ufe0f?\u20e3)|[a-z]\) |#\d{1,4} "
    r"|(Q|Question |Frage |Pregunta |Pytanie |问题)\d{1,4} ?[.:：)]"
    r"|[-*+–—>](?= )|-(?=[^\W\d])|[•◦‣▪●○·・☐■➢➤→➡▶✓✔✅👉🔹🔸]\ufe0f?)(?(1)\*\*) ?(\[[ x]\] )?"
)
_EMPHASIS = re.compile(r"^(\*\*?|_)([^*_]+)\1$")


def _unmarked(text: str) -> str:
    """Without its number or bullet."""
    return _MARK.sub("", text)


def _listed(lines: list[str], place: str, notes: list[str]) -> Iterator[Row]:
    """One on each line, with no number or bullet. A title is not one."""
    items = _items(lines)
    marked = sum(bool(_MARK.match(line)) for line in items.values())
    # One line that starts like "1. Mai" does not make a numbered list.
    has_marks = marked >= min(2, len(items) - 1)
    most_ask = 2 * sum(bool(_ASKS.search(line)) for line in items.values()) >= len(items)
    section = ""
    for at, (number, line) in enumerate(items.items()):
        where = f"{place}, line {number}"
        line = sheet.tidy(line, where)
        bare = _unmarked(line) if has_marks else line
        text, is_sent = _EMPHASIS.sub(r"\2", bare), _SENDER.match(lines[number - 1].strip())
        if _ASKS.search(text):
            is_title = not at and not is_sent and marked == len(items) - 1 > 1
        else:
            is_unfinished = (not at or bool(is_sent)) and not text.endswith(_SENTENCE_END)
            is_title = (
                (has_marks and 3 * marked >= len(items))
                or text.startswith("#")
                or bool(names.category_called(text))
                or (most_ask and (text.endswith((":", "：")) or is_unfinished))
            )
        if not text or (bare == line and is_title):
            section = section if is_sent else text.strip("#:： ")
            kind = "chat" if is_sent else "a title"
            notes.append(f"{where}: {quoted(line)} is taken for {kind}, and is not asked.")
        else:
            yield Row(where, (("question", text),), section)


def _items(lines: list[str]) -> dict[int, str]:
    """By the number of their first line, with no senders. One that was wrapped is whole again."""
    items: dict[int, str] = {}
    start = 0
    for number, written in enumerate(lines, 1):
        line = _EMPHASIS.sub(r"\2", _WORD_BULLET.sub("•", _SENDER.sub("", written.strip())))
        if not line:
            start = 0
        elif start and not _SENDER.match(written) and _goes_on(items[start], line):
            items[start] += f" {line}"
        else:
            items[start := number] = line
    return items


def _goes_on(item: str, line: str) -> bool:
    if not _MARK.match(item) or _MARK.match(line) or item.endswith((*_SENTENCE_END, ":", "*")):
        return False
    # A short item may be a heading, and a line that asks nothing may be the next one.
    return len(item) < 1000 and (line[0].islower() or (len(item) > 30 and bool(_ASKS.search(line))))
