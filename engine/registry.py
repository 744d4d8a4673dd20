"""The registry of games."""

from collections.abc import Sequence

from gamenight.engine.game import AnyGame
from gamenight.engine.life_choice.game import LifeChoice
from gamenight.engine.life_choice.road import Road
from gamenight.engine.life_style.cards import Pack
from gamenight.engine.life_style.game import LifeStyle


def games(*, packs: Sequence[Pack] = (), roads: Sequence[Road] = ()) -> dict[str, AnyGame]:
    """Every game by its key, offering these packs and roads beside its own."""
    every: list[AnyGame] = [
        LifeStyle(packs),
        LifeChoice(roads),
    ]
    return {game.key: game for game in every}
