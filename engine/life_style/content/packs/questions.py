"""People's questions, from the bytes of a sheet or of a list. It opens no file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gamenight.engine.life_style.content.packs import names
from gamenight.engine.life_style.content.packs.sheet import Layout, Row, read_sheet, text_of, tidy
from gamenight.engine.life_style.rules.cards import TRAITS, Trait
from gamenight.engine.words.fields import QUESTION_CELLS, Field
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, quoted

MOST_QUESTIONS = 2000

_COLUMNS = ("question", "category", "traits", "reversed")
_SENDER = re.compile(
    r"^(\[[\d/., :-]{5,30}([AP]M)?\]|[\d/.]{6,10},? [\d:]{4,8}( [AP]M)? -) [^:]+: "
)
"""What a chat puts before a copied message: `[4/6/26, 17:28] Ann: `."""
_MARK = re.compile(
    r"^(\(?\d{1,4}(\.?\)|[.、．）](?!\d)|: | [-–] |\ufe0f?\u20e3)|[a-z]\) "
    r"|[-*+–—>](?= )|-(?=[^\W\d])|[•◦‣▪●○·・☐]) ?(\[[ x]\] )?"
)
_ASKS = re.compile(r"[?？؟]")
_SENTENCE_END = (".", "!", "…", "。", "！")


@dataclass(frozen=True)
class WrittenQuestion:
    place: str
    """The file and the row, for messages."""
    text: str
    category: str | None
    """As it was written, or None if there is no such column. See `names.category_called`."""
    section: str
    """The tab or the title that it stands under, which may name a category."""
    traits: tuple[Trait, ...]
    reversed: bool


def read_questions(data: bytes, place: str, notes: list[str]) -> list[WrittenQuestion]:
    """`place` ends in the file's name: `.txt` is a list, `.xlsx` a workbook, and any other CSV.

    `notes` is told of all that is passed over. Raises `Refusal` with the row and the cause.
    """
    found: list[WrittenQuestion] = []
    for row in _rows(data, place, notes):
        answer = row["reversed"].lower()
        if answer not in names.YES + names.NO:
            raise Refusal(f"{row.place}: reversed is yes or no, not {quoted(row['reversed'])}.")
        category = row["category"] if row.every("category") else None
        for text in list(filter(None, row.every("question"))) or [""]:
            text = checked(text, Field.in_a_file(f"{row.place}: a question", QUESTION_CELLS))
            found.append(
                WrittenQuestion(
                    row.place, text, category, row.section, traits_in(row), answer in names.YES
                )
            )
        check_count(found)
    return found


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
        lines = text_of(data, place).split("\n")
        # A spreadsheet's "Unicode text" is a sheet with tabs.
        if "\t" not in lines[0].strip() or "question" not in _headings(lines[0].split("\t", 100)):
            return _listed(lines, place, notes)
    layout = Layout(("question",), _headings, ", ".join(_COLUMNS), "question", _is_a_question)
    return read_sheet(data, place, layout, notes)


def _is_a_question(line: str) -> bool:
    """And not a row of several cells, such as `Trips,Why?`."""
    return bool(_ASKS.search(line)) and not re.search(r"[;\t|]|,[^\s\d]", line)


def _headings(cells: Sequence[str]) -> list[str]:
    columns = ["" if _ASKS.search(cell) else names.column_called(cell) for cell in cells]
    if "question" not in columns:
        others = [at for at, cell in enumerate(cells) if cell.strip() and not columns[at]]
        # A form's heading is whatever the form asked. Elsewhere, what asks is a row's question.
        is_form = "time" in columns
        likely = [
            at
            for at in others
            if names.mentions_a_question(cells[at]) and (is_form or not _ASKS.search(cells[at]))
        ]
        for at in likely or (others if is_form and len(others) == 1 else ()):
            columns[at] = "question"
    return [each if each in _COLUMNS else "" for each in columns]


def _listed(lines: list[str], place: str, notes: list[str]) -> Iterator[Row]:
    """One on each line, with no number or bullet. A title is not one."""
    filled = [(f"{place}, line {n}", line) for n, line in enumerate(lines, 1) if line.strip()]
    # One line that starts like "1. Mai" does not make a numbered list.
    marked = sum(bool(_MARK.match(_SENDER.sub("", line.strip()[:200]))) for _, line in filled)
    has_marks = marked >= min(2, len(filled) - 1)
    most_ask = 2 * sum(bool(_ASKS.search(line)) for _, line in filled) >= len(filled)
    section = ""
    for at, (where, line) in enumerate(filled):
        line = _SENDER.sub("", tidy(line, where))
        bare = _MARK.sub("", line) if has_marks else line
        text = re.sub(r"^(\*\*?|_)([^*_]+)\1$", r"\2", bare)
        is_title = (
            (has_marks and 3 * marked >= len(filled))
            or text.startswith("#")
            or names.category_called(text)
            or (
                most_ask
                and (text.endswith((":", "：")) or not (at or text.endswith(_SENTENCE_END)))
            )
        )
        if not text or (bare == line and is_title and not _ASKS.search(text)):
            section = text.strip("#:： ")
            notes.append(f"{where}: {quoted(line)} is taken for a title, and is not asked.")
        else:
            yield Row(where, (("question", text),), section)
