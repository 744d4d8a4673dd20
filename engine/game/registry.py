"""The games that are installed. Each is found by its entry point."""

from functools import cache

from gamenight.engine.game.game import AnyGame
from gamenight.engine.installed import game_entries


@cache
def kinds_of_game() -> tuple[type[AnyGame], ...]:
    kinds: list[type[AnyGame]] = [each.load() for each in game_entries()]
    return tuple(sorted(kinds, key=lambda each: (each.place_on_the_shelf, each.key)))


def games() -> dict[str, AnyGame]:
    """Every game by its key, with what comes in its box."""
    return {kind.key: kind() for kind in kinds_of_game()}
