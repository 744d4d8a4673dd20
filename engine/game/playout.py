"""Whole games between strategies, with no table and no waiting."""

from collections.abc import Mapping, Sequence
from functools import reduce
from random import Random
from typing import Any

from gamenight.engine.game.game import Game, Strategy, read_options
from gamenight.engine.game.match_view import Action, View


def play_out(
    game: Game[Any, Any, Action, Any, View],
    strategies: Sequence[Strategy[View, Action]],
    seed: int,
    options: Mapping[str, object] | None = None,
) -> View:
    """Play one game, a strategy to each seat, and return the spectator's view of its end."""
    luck, bot_luck = Random(f"luck {seed}"), Random(f"whims {seed}")
    opening = game.open(read_options(game, options or {}), len(strategies), luck, None)
    state = reduce(game.evolve, opening, None)
    while waiting := game.waiting(state):
        seat = waiting[0]
        action = strategies[seat](game.view(state, seat), game.actions(state, seat), bot_luck)
        state = reduce(game.evolve, game.decide(state, seat, action, luck), state)
    return game.view(state, None)


def at_random(_: object, actions: Sequence[Action], rng: Random) -> Action:
    return rng.choice(actions)
