"""Reading what `--board` names: a road, or cards for any road."""

from pathlib import Path

from gamenight.engine.life_choice.content import sheets
from gamenight.engine.life_choice.content.roads import read_road_or_cards
from gamenight.engine.life_choice.rules.encounters import OwnCards
from gamenight.engine.life_choice.rules.road import Road


def is_a_sheet(path: Path) -> bool:
    """A `.txt` may be either."""
    return path.suffix.lower() in sheets.SUFFIXES or sheets.is_a_sheet_of_cards(path)


def read_board(path: Path, notes: list[str]) -> Road | OwnCards:
    return sheets.read_cards(path, notes) if is_a_sheet(path) else read_road_or_cards(path, notes)
