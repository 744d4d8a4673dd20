"""Giving a road's names and cards the translations in its file's `[translations.de]` tables."""

from msgspec.structs import replace

from gamenight.engine.life_choice.content.encounters import (
    LABEL_CELLS,
    SENTENCE_CELLS,
    TELLING_CELLS,
    TITLE_CELLS,
)
from gamenight.engine.life_choice.rules.encounters import Encounter
from gamenight.engine.life_choice.rules.road import NAME_CELLS, Road, Stretch, with_each_stretch
from gamenight.engine.reading.toml_table import TomlTable
from gamenight.engine.reading.translations import Phrasebook
from gamenight.engine.words.refusal import Refusal


def translated(road: Road, file: TomlTable, path: object) -> Road:
    """Raises `Refusal` with the line and the cause of a mistake."""
    if "translations" not in file:
        return road
    book = _phrasebook(file.table("translations"), path)

    def named(stretch: Stretch) -> Stretch:
        return replace(stretch, translations=book.of(stretch.name, NAME_CELLS))

    road = replace(with_each_stretch(road, named), translations=book.of(road.name, NAME_CELLS))
    if own := road.own_cards:
        road = replace(road, own_cards=replace(own, cards=tuple(_card(x, book) for x in own.cards)))
    if unused := book.unused():
        raise Refusal("\n".join(unused))
    return road


def _phrasebook(languages: TomlTable, path: object) -> Phrasebook:
    book = Phrasebook()
    for language in languages:
        for original in (texts := languages.table(language)):
            place = f"{path}: line {texts.line_of(original)}"
            if not isinstance(text := texts.get(original), str):
                raise Refusal(f'{place}: write "The original" = "Its translation", in quotes.')
            book.add(language, original, text, place)
    languages.mistakes.refuse_if_any(path)
    return book


def _card(card: Encounter, book: Phrasebook) -> Encounter:
    found = [*book.of(card.title, TITLE_CELLS), *book.of(card.told, SENTENCE_CELLS, ["{who}"])]
    for _, tale in card.tales:
        found += book.of(tale, TELLING_CELLS)
    for outcome in card.outcomes:
        found += book.of(outcome.label, LABEL_CELLS)
        found += book.of(outcome.told, SENTENCE_CELLS, ["{who}"])
        found += book.of(outcome.epilogue, SENTENCE_CELLS, ["{name}"])
    gentle = card.gentle and _card(card.gentle, book)
    return replace(card, translations=tuple(found), gentle=gentle)
