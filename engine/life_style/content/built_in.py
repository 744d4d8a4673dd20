"""What comes in the games' boxes. Each part is read when it is first wanted.

Every card has an id, which stored games and catalogues know it by. Keep it when you reword a card.
"""

import csv
from functools import cache
from pathlib import Path

from msgspec import convert, toml

from gamenight.engine.art.art import picture
from gamenight.engine.game.settings import Audience
from gamenight.engine.life_style.rules import cards
from gamenight.engine.life_style.rules.bots import Cast
from gamenight.engine.life_style.rules.cards import Category, Deck, Pack, Picture, Question, Trait
from gamenight.engine.life_style.rules.model import BUILT_IN

BOX = Path(__file__).with_name("box")


def rules() -> str:
    return (BOX / "rules.md").read_text(encoding="utf-8")


@cache
def pack(audience: Audience = "everyone") -> Pack:
    """Life Style's cards for an audience. They are chosen first, and then paired into cards."""
    return Pack(BUILT_IN, tuple(_deck(category, audience) for category in cards.CATEGORIES))


def bots() -> Cast:
    return toml.decode((BOX / "bots.toml").read_bytes(), type=Cast)


def questions_for_any_photos(category: Category, audience: Audience = "everyone") -> list[Question]:
    rows = _rows("any-photos", audience)
    return [Question(category, text, id=f"{category.key}/{id}") for id, text in rows]


def _deck(category: Category, audience: Audience) -> Deck:
    questions = [
        Question(category, text, _traits(traits), reverse == "yes", f"{key}/{id}")
        for id, key, text, traits, reverse in _rows("questions", audience)
        if key == category.key
    ]
    pictures = [
        Picture(f"{category.key}/{id}", caption, picture(*art), _traits(traits))
        for id, caption, *art, traits in _rows(category.key, audience)
    ]
    return cards.deck(category, questions, pictures)


def _rows(name: str, audience: Audience) -> list[list[str]]:
    """The rows whose last column names this audience, without that column."""
    with (BOX / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="|")
    return [cells for *cells, audiences in rows if audience in audiences.split()]


def _traits(words: str) -> tuple[Trait, ...]:
    return convert(words.split(), tuple[Trait, ...])
