"""Giving a pack's cards the translations in its sheet, which has a column for each language."""

from msgspec.structs import replace

from gamenight.engine.life_style.content.packs.listing import File
from gamenight.engine.life_style.content.packs.names import Layout, column_called
from gamenight.engine.life_style.rules import cards
from gamenight.engine.life_style.rules.cards import Deck, Picture, Question
from gamenight.engine.reading.sheet import LARGEST, read_sheet
from gamenight.engine.reading.translations import WrittenTranslations, code_of
from gamenight.engine.words.fields import CAPTION_CELLS, QUESTION_CELLS
from gamenight.engine.words.languages import own_names
from gamenight.engine.words.refusal import Refusal


def read_translations(file: File, notes: list[str]) -> WrittenTranslations:
    """`notes` is told of all that is passed over."""
    book, seen = WrittenTranslations(), set()
    known = ", ".join(("original", *own_names()))
    layout = Layout(("original",), lambda cells: [*map(_column, cells)], known)
    for row in read_sheet(file.read(LARGEST), file.place, layout, notes):
        for language, text in row.cells:
            if text and language != "original":
                if (key := (language, row["original"].casefold())) in seen:
                    notes.append(f"{row.place}: this replaces an earlier translation.")
                seen.add(key)
                book.add(language, row["original"], text, row.place)
    return book


def _column(heading: str) -> str:
    if column_called(heading) == "original":
        return "original"
    try:
        return code_of(heading[:200], "")
    except Refusal:
        return ""


def translated(deck: Deck, book: WrittenTranslations) -> Deck:
    category = deck.category
    if category not in (*cards.CATEGORIES, cards.ANY):
        category = replace(category, translations=book.of(category.name, cards.CATEGORY_CELLS))

    def question(one: Question) -> Question:
        return replace(one, category=category, translations=book.of(one.text, QUESTION_CELLS))

    def picture(one: Picture) -> Picture:
        # The first that fits is shown, so the sheet's go before those of a date.
        return replace(one, translations=book.of(one.caption, CAPTION_CELLS) + one.translations)

    questions = tuple(
        cards.QuestionCard(card.id, (question(card.questions[0]), question(card.questions[1])))
        for card in deck.questions
    )
    pictures = tuple(
        cards.PictureCard(picture(x.front), x.back and picture(x.back)) for x in deck.pictures
    )
    return replace(deck, category=category, questions=questions, pictures=pictures)
