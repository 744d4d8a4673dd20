"""Whole games between strategies, with no table and no waiting."""

from collections.abc import Mapping, Sequence
from functools import reduce
from random import Random
from typing import Any, NamedTuple

from gamenight.engine.game.game import AnyGame, Game, Strategy, read_options
from gamenight.engine.game.match_view import Action, View


def play_out(
    game: Game[Any, Any, Action, Any, View],
    strategies: Sequence[Strategy[View, Action]],
    seed: int,
    options: Mapping[str, object] | None = None,
) -> View:
    """Play one game, a strategy to each seat, and return a watcher's view of its end."""
    view: View = play_to_the_end(game, strategies, seed, options or {}).view
    return view


class Ending(NamedTuple):
    view: Any
    winners: tuple[int, ...]
    moves: int

    def share_of(self, seat: int) -> float:
        """A win that several have is divided among them."""
        return 1 / len(self.winners) if seat in self.winners else 0


def play_to_the_end(
    game: AnyGame,
    strategies: Sequence[Strategy[Any, Any]],
    seed: int,
    options: Mapping[str, object],
) -> Ending:
    luck, bot_luck, moves = Random(f"luck {seed}"), Random(f"whims {seed}"), 0
    opening = game.open(read_options(game, options), len(strategies), luck, None)
    state = reduce(game.evolve, opening, None)
    while waiting := game.waiting(state):
        seat, moves = waiting[0], moves + 1
        action = strategies[seat](game.view(state, seat), game.actions(state, seat), bot_luck)
        game.check_move(state, seat, action)
        state = reduce(game.evolve, game.decide(state, seat, action, luck), state)
    return Ending(game.view(state, None), game.winners(state), moves)
