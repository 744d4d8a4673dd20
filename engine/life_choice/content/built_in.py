"""Where the box lies, its pages of rules, and its lists of words."""

from functools import cache
from pathlib import Path

from msgspec import toml

from gamenight.engine.life_choice.rules.food import Dish, Menu
from gamenight.engine.life_choice.rules.road import Areas
from gamenight.engine.life_choice.story.epilogues import Kind, Phrasebook

BOX = Path(__file__).with_name("box")


def rules(page: str) -> str:
    return (BOX / f"{page}.md").read_text(encoding="utf-8")


@cache
def menu() -> Menu:
    return Menu(toml.decode((BOX / "dishes.toml").read_bytes(), type=dict[str, Dish]))


@cache
def areas() -> Areas:
    return toml.decode((BOX / "areas.toml").read_bytes(), type=Areas)


@cache
def phrasebook() -> Phrasebook:
    return toml.decode((BOX / "epilogues.toml").read_bytes(), type=dict[str, Kind])
