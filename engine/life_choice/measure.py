"""The balance of a road, measured with bots."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from gamenight.engine.game import AnyGame, Progress, Report, Strategy
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.bots import SENSIBLE, TEMPERAMENTS
from gamenight.engine.life_choice.view import View
from gamenight.engine.playout import at_random, play_out

_Bot = Strategy[View, m.Action]

_ANY_ROAD = replace(SENSIBLE, route=lambda _, rng: rng.choice(m.WAYS)).choose

CONTESTS: Mapping[str, tuple[_Bot, _Bot]] = {
    "always_long": (replace(SENSIBLE, route=lambda *_: "long").choose, _ANY_ROAD),
    "always_short": (replace(SENSIBLE, route=lambda *_: "short").choose, _ANY_ROAD),
    "road_by_food": (SENSIBLE.choose, _ANY_ROAD),
    "expert_against_random": (TEMPERAMENTS[-1].choose, at_random),
}
"""One bot, and the bot that fills every other seat."""


def measure(game: AnyGame, games: int, players: int, seed: int, progress: Progress) -> Report:
    """Play `games` games among sensible bots, and as many for each contest."""
    turns = hungry = fed = broke = 0
    wins = {f"seat_{seat + 1}": 0.0 for seat in range(players)} | dict.fromkeys(CONTESTS, 0.0)
    best = []
    for number in range(games):
        play = partial(play_out, game, seed=seed * 10**9 + number)
        end: View = play([SENSIBLE.choose] * players)
        turns += sum(each.diary.turns for each in end.travellers)
        hungry += sum(each.diary.hungry for each in end.travellers)
        fed += sum(each.diary.was_given for each in end.travellers)
        broke += sum(each.life == 0 for each in end.travellers)
        best.append(max(each.life for each in end.travellers))
        for seat in range(players):
            wins[f"seat_{seat + 1}"] += _share(end, seat)
        seat = number % players
        for name, (one, others) in CONTESTS.items():
            table: Sequence[_Bot] = [one if each == seat else others for each in range(players)]
            wins[name] += _share(play(table), seat)
        progress(number + 1, games)
    return {
        "turns_per_player": turns / games / players,
        "hungry_turn_share": hungry / turns,
        "donated_turn_share": fed / turns,
        "ending_on_zero_share": broke / games / players,
        "winning_life_points": fmean(best),
    } | {f"{name}_win_share": won / games for name, won in wins.items()}


def _share(end: View, seat: int) -> float:
    """A shared win is split, so that all shares add up to one."""
    assert isinstance(end.phase, m.Over)
    return (seat in end.phase.winners) / len(end.phase.winners)
