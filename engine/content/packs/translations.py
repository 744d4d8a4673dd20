"""Giving a pack's cards the translations in its sheet, which has a column for each language."""

from msgspec.structs import replace

from gamenight.engine.content.packs.listing import File
from gamenight.engine.content.packs.sheet import read_sheet
from gamenight.engine.content.translations import Phrasebook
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


def read_phrasebook(file: File) -> Phrasebook:
    book = Phrasebook()
    for row in read_sheet(file, lambda heading: heading, {"original"}):
        for language, text in row.cells.items():
            if text and language not in ("", "original"):
                book.add(language, row["original"], text, row.place)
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
