"""A leader's file as a group stores it, and the cards that are made of that.

These class fields are a stored format, so a new one needs a default.
"""

from functools import partial

from msgspec import Struct, json
from msgspec.structs import replace

from gamenight.engine.art.art import Jpeg, Photo
from gamenight.engine.game.codec import Photos
from gamenight.engine.life_style.rules import cards, marks
from gamenight.engine.life_style.rules.cards import Category, Deck, Pack, Picture, Question, Trait
from gamenight.engine.words.message import Translation, Translations

_OF_THE_BOX = {each.key: each for each in (*cards.CATEGORIES, cards.ANY, cards.BROUGHT)}


class StoredQuestion(Struct, frozen=True, omit_defaults=True):
    text: str
    traits: tuple[Trait, ...] = ()
    reversed: bool = False
    translations: dict[str, str] = {}


class StoredPhoto(Struct, frozen=True, omit_defaults=True):
    sha256: str
    caption: str = ""
    traits: tuple[Trait, ...] = ()
    translations: dict[str, str] = {}


class StoredDeck(Struct, frozen=True, omit_defaults=True):
    key: str = ""
    """That of a category of the box. The file's own categories have a name instead."""
    name: str = ""
    translations: dict[str, str] = {}
    questions: tuple[StoredQuestion, ...] = ()
    photos: tuple[StoredPhoto, ...] = ()
    asks_about_any_photos: bool = False


class StoredFile(Struct, frozen=True, omit_defaults=True):
    """A single photo is one deck, in the category of what a table brings."""

    mark: str
    name: str
    decks: tuple[StoredDeck, ...]


def stored(pack: Pack) -> StoredFile:
    file = StoredFile("", pack.name, tuple(map(_stored_deck, pack.decks)))
    return replace(file, mark=marks.of_a_file(json.encode(file)))


def restored(data: bytes, photos: Photos) -> tuple[str, Pack]:
    """The file's mark, and its cards. No photo is read."""
    file = json.decode(data, type=StoredFile)
    decks = (_deck(each, file.mark, number, photos) for number, each in enumerate(file.decks))
    return file.mark, Pack(file.name, tuple(decks))


def _stored_deck(deck: Deck) -> StoredDeck:
    questions = tuple(
        StoredQuestion(x.text, x.traits, x.reversed, _by_language(x.translations))
        for x in (() if deck.asks_about_any_photos else deck.every_question)
    )
    photos = tuple(
        StoredPhoto(x.art.jpeg.digest, x.caption, x.traits, _by_language(x.translations))
        for x in deck.every_picture
        if isinstance(x.art, Photo)
    )
    category = deck.category
    key, name = (category.key, "") if category.key in _OF_THE_BOX else ("", category.name)
    translations = _by_language(category.translations)
    return StoredDeck(key, name, translations, questions, photos, deck.asks_about_any_photos)


def _deck(deck: StoredDeck, mark: str, number: int, photos: Photos) -> Deck:
    names = _translations(deck.name, deck.translations)
    own = Category(marks.category_key(mark, number), deck.name, cards.OWN_SYMBOL, names)
    category = _OF_THE_BOX[deck.key] if deck.key else own

    def question(one: StoredQuestion) -> Question:
        id = marks.card_id(category, mark, one.text)
        translations = _translations(one.text, one.translations)
        return Question(category, one.text, one.traits, one.reversed, id, translations)

    def picture(one: StoredPhoto) -> Picture:
        id = marks.card_id(category, mark, one.sha256 + one.caption)
        art = Photo(Jpeg(one.sha256, partial(photos, one.sha256)))
        translations = _translations(one.caption, one.translations)
        return Picture(id, one.caption, art, one.traits, translations)

    made = cards.deck(category, [*map(question, deck.questions)], [*map(picture, deck.photos)])
    return replace(made, asks_about_any_photos=deck.asks_about_any_photos)


def _by_language(translations: Translations) -> dict[str, str]:
    """Of two in one language, the first is the one that is shown."""
    return {each.language: each.text for each in reversed(translations)}


def _translations(original: str, by_language: dict[str, str]) -> Translations:
    return tuple(Translation(code, original, text) for code, text in reversed(by_language.items()))
