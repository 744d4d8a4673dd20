"""What comes in the games' boxes. Each part is read when it is first wanted.

Every card has an id, which stored games and catalogues know it by. Keep it when you reword a card.
"""

import csv
import tomllib
from functools import cache
from pathlib import Path

from msgspec import convert

from gamenight.engine.art import scene
from gamenight.engine.life_style import cards
from gamenight.engine.life_style.cards import Category, Deck, Pack, Picture, Question, Trait
from gamenight.engine.life_style.model import BUILT_IN

BOX = Path(__file__).with_name("box")


def rules(game: str) -> str:
    return (BOX / game / "rules.md").read_text(encoding="utf-8")


@cache
def tales() -> dict[str, dict[str, str]]:
    """Several tellings of each of Life Choice's encounters, by their ids."""
    return tomllib.loads((BOX / "life-choice" / "tales.toml").read_text(encoding="utf-8"))


@cache
def pack() -> Pack:
    """Life Style's cards."""
    rows = _rows("questions")
    return Pack(BUILT_IN, tuple(_deck(category, rows) for category in cards.CATEGORIES))


def questions_for_any_photos(category: Category) -> list[Question]:
    return [Question(category, text, id=f"{category.key}/{id}") for id, text in _rows("any-photos")]


def _deck(category: Category, question_rows: list[list[str]]) -> Deck:
    questions = [
        Question(category, text, _traits(traits), reverse == "yes", f"{key}/{id}")
        for id, key, text, traits, reverse in question_rows
        if key == category.key
    ]
    pictures = [
        Picture(f"{category.key}/{id}", caption, scene(*art), _traits(traits))
        for id, caption, *art, traits in _rows(category.key)
    ]
    return cards.deck(category, questions, pictures)


def _rows(name: str) -> list[list[str]]:
    with (BOX / "life-style" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="|"))[1:]


def _traits(words: str) -> tuple[Trait, ...]:
    return convert(words.split(), tuple[Trait, ...])
