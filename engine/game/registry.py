"""The registry of games."""

from collections.abc import Sequence
from functools import partial

from gamenight.engine.game.game import AnyGame
from gamenight.engine.life_choice.content import encounters, epilogues
from gamenight.engine.life_choice.content.built_in import rules
from gamenight.engine.life_choice.content.roads import with_built_in
from gamenight.engine.life_choice.game import LifeChoice
from gamenight.engine.life_choice.rules.road import Road
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.game import LifeStyle
from gamenight.engine.life_style.rules.box import Box
from gamenight.engine.life_style.rules.cards import Pack


def games(*, packs: Sequence[Pack] = (), roads: Sequence[Road] = ()) -> dict[str, AnyGame]:
    """Every game by its key, offering these packs and roads beside its own."""
    every: list[AnyGame] = [
        LifeStyle(
            Box(built_in.pack, packs, built_in.questions_for_any_photos),
            built_in.rules,
        ),
        LifeChoice(
            partial(with_built_in, roads),
            encounters.built_in,
            rules,
            epilogues.phrasebook,
        ),
    ]
    return {game.key: game for game in every}
