"""The balance of a road, measured with bots."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from gamenight.engine.abilities import Sample
from gamenight.engine.game import AnyGame, Strategy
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


def trial(game: AnyGame, players: int, seed: int) -> Iterator[Sample]:
    """One game among sensible bots, and one for each contest, all with the same luck."""
    end: View = play_out(game, [SENSIBLE.choose] * players, seed)
    for each in end.travellers:
        yield Sample("turns_per_player", each.diary.turns)
        yield Sample("hungry_turn_share", each.diary.hungry, each.diary.turns)
        yield Sample("donated_turn_share", each.diary.was_given, each.diary.turns)
        yield Sample("ending_on_zero_share", each.life == 0)
    yield Sample("winning_life_points", max(each.life for each in end.travellers))
    for seat in range(players):
        yield Sample(f"seat_{seat + 1}_win_share", _share(end, seat))
    seat = seed % players
    for name, (one, others) in CONTESTS.items():
        table = [one if each == seat else others for each in range(players)]
        yield Sample(f"{name}_win_share", _share(play_out(game, table, seed), seat))


def _share(end: View, seat: int) -> float:
    """A shared win is split, so that all shares add up to one."""
    assert isinstance(end.phase, m.Over)
    return (seat in end.phase.winners) / len(end.phase.winners)
