"""Reading encounter cards from a sheet. The form is described in docs/packs-and-roads.md."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gamenight.engine.game.codec import encode
from gamenight.engine.life_choice.content import encounters
from gamenight.engine.life_choice.content.encounters import LABEL_CELLS, TELLING_CELLS, TITLE_CELLS
from gamenight.engine.life_choice.content.headings import (
    COLUMNS,
    ENDINGS,
    OF_AN_ANSWER,
    columns_called,
)
from gamenight.engine.life_choice.rules.encounters import (
    FROM_A_SHEET,
    MOST_OUTCOMES,
    Encounter,
    Outcome,
    OwnCards,
)
from gamenight.engine.reading.files import read_bytes
from gamenight.engine.reading.sheet import LARGEST, Layout, Row, has_a_header, read_sheet
from gamenight.engine.reading.toml_table import Mistakes, TomlTable, TooManyMistakes
from gamenight.engine.words.message import fingerprint
from gamenight.engine.words.refusal import Refusal

SUFFIXES = (".csv", ".tsv", ".xlsx")
MOST_CARDS = 100
_NEEDED = ("title", "telling", "answer")
_LAYOUT = Layout(_NEEDED, columns_called, ", ".join(COLUMNS), needs_every_row=True)


def is_a_sheet_of_cards(path: Path) -> bool:
    """Two of the three headings are enough, so that the lack of the third can be named."""

    def headings(cells: Sequence[str]) -> list[str]:
        return ["cards"] if len(set(_NEEDED) & set(columns_called(cells))) >= 2 else []

    if path.suffix.lower() in (*SUFFIXES, ".txt"):
        with suppress(Refusal):
            layout = Layout(("cards",), headings, "")
            return has_a_header(read_bytes(path, LARGEST), path.name, layout)
    return False


def read_cards(path: Path, notes: list[str]) -> OwnCards:
    """Raises `Refusal` with the file's name, and the row and the cause of each mistake."""
    rows = list(read_sheet(read_bytes(path, LARGEST), path.name, _LAYOUT, notes))
    if not rows:
        raise Refusal(f"{path.name}: it has no cards under its headings.")
    mistakes, cards, more = Mistakes(), list[Encounter](), list[str]()
    tables = (_as_a_table(row, at, mistakes) for at, row in enumerate(rows))
    try:
        for written in _by_card(tables):
            if len(cards) == MOST_CARDS:
                written[0].fault("", f"more than the limit of {MOST_CARDS} cards.")
                break
            cards.append(card := _card(written))
            encounters.check_the_mark(written[0], card, cards)
    except TooManyMistakes:
        more = [f"{path.name}: mend these first. There may be more."]
    if mistakes:
        lines = (f"{rows[at].place}: {what}" for at, what in sorted(set(mistakes)))
        raise Refusal("\n".join((*lines, *more)))
    return OwnCards(tuple(cards))


def _as_a_table(row: Row, at: int, mistakes: Mistakes) -> TomlTable:
    """So that it meets the checks of a road's card. Its line is its place among the rows."""
    cells = {
        column: _as_a_number(text) if column.startswith(("food", "life")) else text
        for column, text in row.cells
        if text
    }
    return TomlTable(cells, [(at, "")], mistakes)


def _as_a_number(text: str) -> str:
    """A spreadsheet may show 1.00, a minus may be a dash, and a Chinese keyboard's are wide."""
    text = unicodedata.normalize("NFKC", text)
    return re.sub(r"[.,]0{1,2}$", "", re.sub(r"^[–—-] *", "-", text))


def _by_card(rows: Iterator[TomlTable]) -> list[list[TomlTable]]:
    """A row with no title, or with the title of an earlier one, has more answers to that card."""
    cards, title = dict[str, list[TomlTable]](), ""
    for row in rows:
        title = row.get("title", title).casefold()
        cards.setdefault(title, []).append(row)
    return list(cards.values())


def _card(rows: Sequence[TomlTable]) -> Encounter:
    def stating(column: str) -> TomlTable:
        first = next((row for row in rows if column in row), rows[0])
        for row in (x for x in rows if x.get(column) not in (None, first.get(column))):
            row.fault(
                column, f"this card has another {column} above. A new card needs a new title."
            )
        return first

    title = rows[0].text("title", TITLE_CELLS)
    tale = stating("telling").text("telling", TELLING_CELLS)
    backdrop = encounters.art_in(stating("backdrop"), encounters.ANY_SCENE)
    encounters.check_the_art(stating("backdrop"), backdrop)
    art = encounters.art_in(stating("emoji"), backdrop, "emoji")
    encounters.check_the_art(stating("emoji"), art)
    marks = [row.says_yes("everyone") for row in rows]
    mistakes = len(rows[0].mistakes)
    answers = tuple(answer for row in rows for answer in _answers(row))
    tales = ((fingerprint(tale.encode()), tale),)
    card = Encounter("", "human", title, art, answers, tales=tales, is_for_everyone=any(marks))
    if not 2 <= len(answers) <= MOST_OUTCOMES:
        what = f"a card needs 2 to {MOST_OUTCOMES} answers, and this has {len(answers)}."
        rows[0].fault("", what)
    elif len(rows[0].mistakes) == mistakes:
        encounters.check_outcomes(card, rows[0])
    return _with_wordless_keys(card)


def _answers(row: TomlTable) -> Iterator[Outcome]:
    for ending in ENDINGS:
        if any(column + ending in row for column in OF_AN_ANSWER):
            label = row.text(f"answer{ending}", LABEL_CELLS)
            food, life = row.number(f"food{ending}", -9, 9), row.number(f"life{ending}", -9, 9)
            yield Outcome(label.lower(), label, draw=max(0, food), lose=max(0, -food), life=life)


def _with_wordless_keys(card: Encounter) -> Encounter:
    """They stay in the stored games when the card is erased."""
    answers = tuple(replace(each, key=str(n)) for n, each in enumerate(card.outcomes, 1))
    card = replace(card, outcomes=answers)
    return replace(card, key=FROM_A_SHEET + fingerprint(encode(card)))
