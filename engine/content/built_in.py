"""What comes in the games' boxes. Each part is read when it is first wanted."""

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
def tales() -> dict[str, list[str]]:
    """Several tellings of each of Life Choice's encounters."""
    return tomllib.loads((BOX / "life-choice" / "tales.toml").read_text(encoding="utf-8"))


@cache
def pack() -> Pack:
    """Life Style's cards."""
    rows = _rows("questions")
    return Pack(BUILT_IN, tuple(_deck(category, rows) for category in cards.CATEGORIES))


def questions_for_any_photos(category: Category) -> list[Question]:
    lines = (BOX / "life-style" / "any-photos.txt").read_text(encoding="utf-8").splitlines()
    return [Question(category, line) for line in lines]


def _deck(category: Category, question_rows: list[list[str]]) -> Deck:
    questions = [
        Question(category, text, _traits(traits), reverse == "yes")
        for key, text, traits, reverse in question_rows
        if key == category.key
    ]
    pictures = [
        Picture(cards.card_id(category, caption.encode()), caption, scene(*art), _traits(traits))
        for caption, *art, traits in _rows(category.key)
    ]
    return cards.deck(category, questions, pictures)


def _rows(name: str) -> list[list[str]]:
    with (BOX / "life-style" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="|"))[1:]


def _traits(words: str) -> tuple[Trait, ...]:
    return convert(words.split(), tuple[Trait, ...])
