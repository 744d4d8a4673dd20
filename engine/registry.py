"""The registry of games."""

from collections.abc import Sequence
from functools import partial

from gamenight.engine.content import built_in, encounters, epilogues
from gamenight.engine.content.roads import with_built_in
from gamenight.engine.game import AnyGame
from gamenight.engine.life_choice.game import LifeChoice
from gamenight.engine.life_choice.road import Road
from gamenight.engine.life_style.box import Box
from gamenight.engine.life_style.cards import Pack
from gamenight.engine.life_style.game import LifeStyle


def games(*, packs: Sequence[Pack] = (), roads: Sequence[Road] = ()) -> dict[str, AnyGame]:
    """Every game by its key, offering these packs and roads beside its own."""
    every: list[AnyGame] = [
        LifeStyle(
            Box(built_in.pack, packs, built_in.questions_for_any_photos),
            partial(built_in.rules, LifeStyle.key),
        ),
        LifeChoice(
            partial(with_built_in, roads),
            encounters.built_in,
            partial(built_in.rules, LifeChoice.key),
            epilogues.phrasebook,
        ),
    ]
    return {game.key: game for game in every}
