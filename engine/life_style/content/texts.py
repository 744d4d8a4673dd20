"""What is in the box, for translators."""

from collections.abc import Iterator

from gamenight.engine.game.settings import AUDIENCES
from gamenight.engine.game.translatable import Translatable
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.rules.cards import BROUGHT, CATEGORY_CELLS
from gamenight.engine.words.fields import CAPTION_CELLS, QUESTION_CELLS
from gamenight.engine.words.message import Printed

_LONGEST_WORD = 18
"""A longer one would keep four pictures from one row."""


def texts() -> Iterator[Translatable]:
    yield Translatable(BROUGHT.words, CATEGORY_CELLS)
    bots = built_in.bots()
    yield from map(Translatable, (*(each.about for each in bots.bot), *bots.reasons.all))
    for audience in AUDIENCES:
        for question in built_in.questions_for_any_photos(BROUGHT, audience):
            yield Translatable(question.words, QUESTION_CELLS)
        for deck in built_in.pack(audience).decks:
            yield Translatable(deck.category.words, CATEGORY_CELLS)
            for question in deck.every_question:
                yield Translatable(question.words, QUESTION_CELLS)
            for side in (x for card in deck.pictures for x in (card.front, card.back) if x):
                yield Translatable(side.words, CAPTION_CELLS, _LONGEST_WORD)
    yield Translatable(Printed("rules/life-style", built_in.rules()))
