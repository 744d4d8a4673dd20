"""The games that are installed, before any of them is imported."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points


@cache
def game_entries() -> EntryPoints:
    return entry_points(group="gamenight.games")
