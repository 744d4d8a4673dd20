"""`gamenight simulate`."""

import json
from argparse import Namespace

from gamenight.engine.game import Refusal
from gamenight.server.content import load_games, progress_bar


def run(arguments: Namespace) -> int:
    games = load_games(arguments)
    if arguments.game not in games:
        raise Refusal(f"There is no such game. Try {' or '.join(games)}.")
    game, players, seed = games[arguments.game], arguments.players, arguments.seed or 0
    if players not in game.seats:
        raise Refusal(f"{game.title} is for {game.seats[0]} to {game.seats[-1]} players.")
    with progress_bar(f"Playing {game.title}") as progress:
        report = game.measure(arguments.games, players, seed, progress)
    if arguments.json:
        setup = {"game": game.key, "games": arguments.games, "players": players, "seed": seed}
        print(json.dumps(setup | report, indent=2))
        return 0
    print(f"{game.title}: {arguments.games} games of {players} players, seed {seed}\n")
    for name, value in report.items():
        shown = f"{value:7.1%}" if name.endswith("share") else f"{value:6.2f}"
        print(f"  {name.replace('_', ' ').capitalize():<34}{shown}")
    return 0
