"""What is in the box: categories, questions and pictures, and the blanks for erased ones."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import force_setattr

from gamenight.engine.art.art import Art, Scene, Sprite
from gamenight.engine.words.message import Message, Printed, Translations, fingerprint, say

Trait = Literal[
    "active", "calm", "clever", "cosy", "costly",
    "creative", "daring", "outdoors", "silly", "social",
]  # fmt: skip
TRAITS: tuple[Trait, ...] = get_args(Trait)

DEALT = 5
CATEGORY_CELLS = 24


class Category(Struct, frozen=True, omit_defaults=True):
    key: str
    name: str
    symbol: str
    translations: Translations = ()

    @property
    def words(self) -> Printed | Message:
        if self.name == BLANK_CATEGORY.template:
            return BLANK_CATEGORY
        return Printed(f"category/{self.key}", self.name, (), self.translations)


CATEGORIES = (
    Category("environment", "Environment", "♣"),
    Category("sports-play-fun", "Sports, Play, Fun", "♪"),
    Category("jobs-technology", "Jobs & Technology", "§"),
    Category("living-life", "Living & Life", "⌂"),
    Category("situations", "Situations", "‼"),
    Category("vacation", "Vacation", "☼"),
    Category("eat-drink", "Eat & Drink", "Ψ"),
)
OWN_SYMBOL = "●"
BROUGHT = Category("this table", "From this table", OWN_SYMBOL)
LENT_TO_BROUGHT = CATEGORIES[3]
"""Its pictures are dealt with what a table brings, when that has too few photos."""
ANY = Category("any category", "Any category", OWN_SYMBOL)
"""Holds a pack's questions that any pictures will do for. Each gets a category as it is drawn."""

BLANK_QUESTION, BLANK_CAPTION = say("This question was erased."), say("An erased photo")
BLANK_CATEGORY = say("An erased category")
BLANK_ART = Scene("felt", (Sprite("⬜", "main"),))


class Question(Struct, frozen=True):
    category: Category
    text: str
    traits: tuple[Trait, ...] = ()
    reversed: bool = False
    """Whether place 1 goes to what the candidate likes least."""
    id: str = ""
    """People's own questions, and those stored by releases up to 1.1.0, get one from their text."""
    translations: Translations = ()

    def __post_init__(self) -> None:
        if not self.id:
            force_setattr(self, "id", card_id(self.category, self.text.encode()))

    @property
    def words(self) -> Printed | Message:
        if self.text == BLANK_QUESTION.template:
            return BLANK_QUESTION
        return Printed(f"question/{wording_of(self.id)}", self.text, (), self.translations)


class QuestionCard(Struct, frozen=True):
    id: str
    questions: tuple[Question, Question]


class Picture(Struct, frozen=True):
    id: str
    caption: str
    """A photo may have none."""
    art: Art
    traits: tuple[Trait, ...] = ()
    translations: Translations = ()

    @property
    def words(self) -> Printed | Message:
        if self.art == BLANK_ART:
            return BLANK_CAPTION
        return Printed(f"picture/{wording_of(self.id)}", self.caption, (), self.translations)


class PictureCard(Struct, frozen=True):
    front: Picture
    back: Picture | None

    def turned(self) -> "PictureCard":
        return PictureCard(self.back, self.front) if self.back else self


class Deck(Struct, frozen=True):
    """The cards of one category."""

    category: Category
    questions: tuple[QuestionCard, ...]
    pictures: tuple[PictureCard, ...]
    asks_about_any_photos: bool = False
    """Whether its questions are the box's for any photos, which depend on a table's audience."""

    @property
    def every_question(self) -> list[Question]:
        return list(dict.fromkeys(each for card in self.questions for each in card.questions))

    @property
    def every_picture(self) -> list[Picture]:
        backs = (card.back for card in self.pictures if card.back)
        return [*(card.front for card in self.pictures), *backs]


class Pack(Struct, frozen=True):
    name: str
    decks: tuple[Deck, ...]


def symbol_of(picture: Picture) -> str:
    """Its category's."""
    key = picture.id.partition("/")[0]
    return next((each.symbol for each in CATEGORIES if each.key == key), OWN_SYMBOL)


def card_id(category: Category, content: bytes) -> str:
    """An id that depends on the card alone, so it lasts when others are added."""
    return f"{category.key}/{fingerprint(content)}"


def wording_of(id: str) -> str:
    """The end of a card's id, which is the same in whatever pack or category the card is."""
    return id.rpartition("/")[2]


def deck(category: Category, questions: Sequence[Question], pictures: Sequence[Picture]) -> Deck:
    """Print questions two to a card, and pictures on both sides once there are enough to deal."""
    pairs = zip_longest(questions[::2], questions[1::2])
    fronts = max(DEALT, (len(pictures) + 1) // 2)
    return Deck(
        category,
        tuple(QuestionCard(a.id, (a, b or a)) for a, b in pairs),
        tuple(PictureCard(*sides) for sides in zip_longest(pictures[:fronts], pictures[fronts:])),
    )
