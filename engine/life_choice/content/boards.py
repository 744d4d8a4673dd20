"""Reading what `--board` names or a leader gives a group: a road, or cards for any road."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gamenight.engine.game.codec import encode
from gamenight.engine.game.for_groups import Content
from gamenight.engine.life_choice.content.roads import read_road
from gamenight.engine.life_choice.content.sheets import SUFFIXES, is_a_sheet_of_cards, read_cards
from gamenight.engine.life_choice.rules.encounters import OwnCards
from gamenight.engine.life_choice.rules.road import Road
from gamenight.engine.life_choice.story.wording import price
from gamenight.engine.reading.files import counted
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.text import printable


def is_a_sheet(path: Path) -> bool:
    """A `.txt` may be either."""
    return path.suffix.lower() in SUFFIXES or is_a_sheet_of_cards(path)


def read_board(path: Path, notes: list[str]) -> Road | OwnCards:
    return read_cards(path, notes) if is_a_sheet(path) else read_road(path, notes)


# A sheet of cards, as a group keeps it and as `board check` tells of it


def read_content(path: Path) -> Content | None:
    if not is_a_sheet_of_cards(path):
        return None
    notes: list[str] = []
    own = read_cards(path, notes)
    marks = tuple(card.key for card in own.cards)
    return Content(path.name, encode(own), (), marks, report(path.name, own, notes))


def report(name: str, own: OwnCards, notes: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(printable, (verdict(name, own, notes), *notes, *_card_lines(own))))


def verdict(name: str, own: OwnCards, notes: Sequence[str]) -> str:
    marked = sum(card.is_for_everyone for card in own.cards)
    cards = f"{counted(len(own.cards), 'card')}, {marked or 'none'} for everyone"
    return f"{name} {'plays' if notes else 'is fine'}: {cards}."


def _card_lines(own: OwnCards) -> Iterator[str]:
    for card in own.cards:
        mark = " (for everyone)" if card.is_for_everyone else ""
        yield from (f"{card.title}{mark}: {tale}" for _, tale in card.tales)
        yield from (f"- {each.label} ({ENGLISH.text(price(each))})" for each in card.outcomes)
