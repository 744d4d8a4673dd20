"""`gamenight simulate`."""

import json
import signal
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import get_context

from gamenight.engine.game.abilities import Sample
from gamenight.engine.game.game import check_options, find_game, read_options
from gamenight.engine.words.refusal import Refusal
from gamenight.server.cli.games import command_lines, load_games, progress_bar

_BATCH = 25


def run(arguments: Namespace) -> int:
    game = find_game(load_games(arguments, []), arguments.game)
    games, players, seed = arguments.games, arguments.players, arguments.seed or 0
    if players not in game.seats:
        raise Refusal(f"{game.title} is for {game.seats[0]} to {game.seats[-1]} players.")
    flags = (name for each in command_lines().values() for name in each.simulated_options)
    chosen = {name: value for name in flags if (value := getattr(arguments, name))}
    check_options(game, chosen)
    trial = partial(game.trial, read_options(game, chosen), players)
    amounts: dict[tuple[str, str], float] = defaultdict(float)
    counts: dict[tuple[str, str], float] = defaultdict(float)
    with progress_bar(f"Playing {game.title}") as progress:
        seeds = range(seed * 10**9, seed * 10**9 + games)
        for done, samples in enumerate(_on_every_core(trial, seeds), 1):
            for name, amount, out_of, case in samples:
                amounts[name, case] += amount
                counts[name, case] += out_of
            progress(done, games)
    cases: dict[str, list[float]] = defaultdict(list)
    for key in filter(counts.get, counts):
        cases[key[0]].append(amounts[key] / counts[key])
    report = {name: max(values) for name, values in cases.items()}

    if arguments.json:
        setup = {"game": game.key, "games": games, "players": players, "seed": seed}
        print(json.dumps(setup | chosen | report, indent=2))
        return 0
    print(f"{game.title}: {games} games of {players} players, seed {seed}\n")
    for name, value in report.items():
        shown = f"{value:7.1%}" if name.endswith("share") else f"{value:6.2f}"
        print(f"  {name.replace('_', ' ').capitalize():<34}{shown}")
    return 0


def _on_every_core(trial: Callable[[int], list[Sample]], seeds: range) -> Iterator[list[Sample]]:
    """In order, so that the figures do not depend on the machine."""
    if len(seeds) <= 2 * _BATCH:
        yield from map(trial, seeds)
        return
    deaf_to_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(None, signal.signal, deaf_to_ctrl_c) as pool:
        yield from pool.imap(trial, seeds, _BATCH)
