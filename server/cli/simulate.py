"""`gamenight simulate`."""

import json
import signal
import sys
import traceback
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import sqrt
from multiprocessing import get_context
from pkgutil import resolve_name
from random import Random
from typing import Any

from gamenight.engine.game.abilities import Sample
from gamenight.engine.game.game import AnyGame, Strategy, check_options, find_game, read_options
from gamenight.engine.game.playout import play_to_the_end
from gamenight.engine.words.refusal import Refusal
from gamenight.server.cli.games import command_lines, load_games, progress_bar

Trial = Callable[[int], list[Sample]]
"""Plays the game of one seed."""

_LARGEST_BATCH = 25
_Z = 1.96
"""For an interval that holds the true share 95 times in 100."""


def run(arguments: Namespace) -> int:
    game = find_game(load_games(arguments, []), arguments.game)
    games, seed, bot = arguments.games, arguments.seed or 0, arguments.bot
    players = arguments.players or min(max(4, game.seats[0]), game.seats[-1])
    if players not in game.seats:
        raise Refusal(f"{game.title} is for {game.seats[0]} to {game.seats[-1]} players.")
    flags = (name for each in command_lines().values() for name in each.simulated_options)
    chosen = {name: value for name in flags if (value := getattr(arguments, name))}
    check_options(game, chosen)
    trial: Trial = partial(_among_its_own_bots, game, chosen, players)
    if bot:
        sys.path.insert(0, "")  # As `python -m` does, so that a file beside you is found.
        _strategy_called(bot)
        trial = partial(_against_its_own_bots, bot, game, chosen, players)
    seeds = range(seed * 10**9, seed * 10**9 + games)
    report = _report(game, _on_every_core(trial, seeds, is_quick=not bot), games)
    if bot:
        report |= _interval(report["win_share"], games) | {"even_share": 1 / players}

    if arguments.json:
        setup = {"game": game.key, "games": games, "players": players, "seed": seed}
        print(json.dumps(setup | chosen | ({"bot": bot} if bot else {}) | report, indent=2))
        return 0
    print(f"{game.title}: {games} games of {players} players, seed {seed}\n")
    if bot:
        share, low, high, even = (f"{each:.1%}" for each in report.values())
        print(f"  {bot} wins {share}, with a 95% interval of {low} to {high}.")
        print(f"  An even share is {even}.")
        return 0
    for name, value in report.items():
        shown = f"{value:7.1%}" if name.endswith("share") else f"{value:6.2f}"
        print(f"  {name.replace('_', ' ').capitalize():<34}{shown}")
    return 0


def _report(game: AnyGame, trials: Iterator[list[Sample]], games: int) -> dict[str, float]:
    amounts: dict[tuple[str, str], float] = defaultdict(float)
    counts: dict[tuple[str, str], float] = defaultdict(float)
    with progress_bar(f"Playing {game.title}") as progress:
        for done, samples in enumerate(trials, 1):
            for name, amount, out_of, case in samples:
                amounts[name, case] += amount
                counts[name, case] += out_of
            progress(done, games)
    cases: dict[str, list[float]] = defaultdict(list)
    for key in filter(counts.get, counts):
        cases[key[0]].append(amounts[key] / counts[key])
    return {name: max(values) for name, values in cases.items()}


def _among_its_own_bots(
    game: AnyGame, options: Mapping[str, object], players: int, seed: int
) -> list[Sample]:
    """A game with no measures of its own gets those that any game has."""
    if samples := game.trial(read_options(game, options), players, seed):
        return samples
    cast = Random(f"cast {seed}").choices(game.characters, k=players)
    end = play_to_the_end(game, [each.choose for each in cast], seed, options)
    return [
        Sample("moves", end.moves),
        Sample("tied_share", len(end.winners) > 1),
        Sample("first_seat_win_share", end.share_of(0)),
        *(Sample(f"{x.name.lower()}_win_share", end.share_of(n)) for n, x in enumerate(cast)),
    ]


def _against_its_own_bots(
    bot: str, game: AnyGame, options: Mapping[str, object], players: int, seed: int
) -> list[Sample]:
    """The bot takes each seat in turn, and its opponents are drawn at random."""
    strategies = [x.choose for x in Random(f"cast {seed}").choices(game.characters, k=players)]
    strategies[seat := seed % players] = partial(_checked, bot, _strategy_called(bot))
    return [Sample("win_share", play_to_the_end(game, strategies, seed, options).share_of(seat))]


def _strategy_called(name: str) -> Strategy[Any, Any]:
    try:
        strategy: Strategy[Any, Any] = resolve_name(name)
    except (Exception, SystemExit) as error:
        advice = "Give MODULE:FUNCTION, such as my_bot:choose for my_bot.py in this folder."
        raise Refusal(f"{name} cannot be loaded: {error}\n{advice}") from None
    if not callable(strategy):
        raise Refusal(f"{name} is not a function. Give MODULE:FUNCTION.")
    return strategy


def _checked(name: str, strategy: Strategy[Any, Any], view: Any, actions: Any, rng: Random) -> Any:
    try:
        action = strategy(view, actions, rng)
    except (Exception, SystemExit) as error:
        told = "".join(traceback.format_exception(error)).rstrip()
        raise Refusal(f"{name} failed.\n{told}") from None
    if action not in actions:
        raise Refusal(f"{name} returned {action!r:.200}, which is not one of its actions.")
    return action


def _interval(share: float, games: int) -> dict[str, float]:
    """Wilson's. With shared wins it is a little wider than it need be."""
    weight = _Z**2 / games
    middle = (share + weight / 2) / (1 + weight)
    reach = _Z * sqrt(share * (1 - share) / games + weight / (4 * games)) / (1 + weight)
    return {"lowest_share": max(0, middle - reach), "highest_share": min(1, middle + reach)}


def _on_every_core(trial: Trial, seeds: range, *, is_quick: bool) -> Iterator[list[Sample]]:
    """In order, so that the figures do not depend on the machine."""
    if is_quick and len(seeds) <= 2 * _LARGEST_BATCH:
        yield from map(trial, seeds)
        return
    deaf_to_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(None, signal.signal, deaf_to_ctrl_c) as pool:
        yield from pool.imap(trial, seeds, min(_LARGEST_BATCH, 1 + len(seeds) // 100))
