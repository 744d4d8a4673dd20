"""Giving a pack's cards the translations in its sheet, which has a column for each language."""

from msgspec.structs import replace

from gamenight.engine.content.packs.listing import File
from gamenight.engine.content.packs.sheet import read_sheet
from gamenight.engine.content.translations import Phrasebook, code_of
from gamenight.engine.life_style.cards import (
    ANY,
    CATEGORIES,
    Deck,
    Picture,
    PictureCard,
    Question,
    QuestionCard,
)
from gamenight.engine.words.fields import CAPTION_CELLS, CATEGORY_CELLS, QUESTION_CELLS
from gamenight.engine.words.refusal import Refusal


def read_phrasebook(file: File, notes: list[str]) -> Phrasebook:
    """`notes` is told of columns that are no language's."""
    book, rows = Phrasebook(), read_sheet(file, lambda heading: heading, {"original"})
    for column in (each for row in rows[:1] for each in row.cells if each not in ("", "original")):
        try:
            language = code_of(column, file.place)
        except Refusal as refusal:
            notes.append(f"{refusal} That column is passed over.")
            continue
        for row in (each for each in rows if each[column]):
            book.add(language, row["original"], row[column], row.place)
    return book


def translated(deck: Deck, book: Phrasebook) -> Deck:
    category = deck.category
    if category not in (*CATEGORIES, ANY):
        category = replace(category, translations=book.of(category.name, CATEGORY_CELLS))

    def question(one: Question) -> Question:
        return replace(one, category=category, translations=book.of(one.text, QUESTION_CELLS))

    def picture(one: Picture) -> Picture:
        return replace(one, translations=book.of(one.caption, CAPTION_CELLS))

    questions = tuple(
        QuestionCard(card.id, (question(card.questions[0]), question(card.questions[1])))
        for card in deck.questions
    )
    pictures = tuple(
        PictureCard(picture(x.front), x.back and picture(x.back)) for x in deck.pictures
    )
    return replace(deck, category=category, questions=questions, pictures=pictures)
