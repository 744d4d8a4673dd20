"""Playing a game at random to find what is wrong with it. `check_game` and `Fault` are public."""

import asyncio

from gamenight.engine.checking.faults import Fault, blaming
from gamenight.engine.checking.random_game import RandomGame
from gamenight.engine.checking.screens import check_the_box
from gamenight.engine.game.game import AnyGame, Progress
from gamenight.engine.game.registry import check_is_whole
from gamenight.server.testing.front_ends import show_everywhere

__all__ = ["Fault", "check_game"]


def check_game(
    kind: type[AnyGame], *, games: int = 20, seed: int = 0, progress: Progress = lambda *_: None
) -> None:
    """Raises `Fault` for the first thing that is wrong, with the seed that shows it.

    The first of the games is also shown on a real terminal, phone and TV, in lines and in JSON.
    """
    with blaming("It cannot be loaded"):
        check_is_whole(game := kind())
    with blaming("Its box cannot be drawn"):
        check_the_box(game)
    for number in range(games):
        played = RandomGame(kind, seed + number)
        try:
            played.play()
            if not number:
                asyncio.run(show_everywhere(played))
        except Fault as fault:
            again = f"gamenight game check {game.key} --seed {played.seed} --games 1"
            raise Fault(f"{fault}\n{played.whereabouts}\nTo see it again: {again}") from (
                fault.__cause__
            )
        progress(number + 1, games)
