"""The balance of a road and its cards, measured with bots."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from gamenight.engine.game.abilities import Sample
from gamenight.engine.game.game import Strategy, at_random
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.bots import SENSIBLE, TEMPERAMENTS
from gamenight.engine.life_choice.rules.choices import actions, waiting
from gamenight.engine.life_choice.rules.journey import Journey
from gamenight.engine.life_choice.rules.view import View, view

_Bot = Strategy[View, m.Action]
_SetOut = Callable[[int, Random], Journey]
"""Starts a game for this many players."""

_EXPERT = TEMPERAMENTS[-1].choose
_ANY_ROAD = replace(SENSIBLE, route=lambda _, rng: rng.choice(m.WAYS)).choose
_PRINTED_DILEMMAS = ("old-guy", "dog")


def _top_choice(seen: View, offered: Sequence[m.Action], rng: Random) -> m.Action:
    """An expert in all but dilemmas, where it takes the one that is written first."""
    choices = [each for each in offered if isinstance(each, m.Choose)]
    return min(choices, key=lambda each: each.outcome) if choices else _EXPERT(seen, offered, rng)


def _kindest_choice(seen: View, offered: Sequence[m.Action], rng: Random) -> m.Action:
    """An expert in all but dilemmas, where it takes the first action, which is the kindest."""
    return offered[0] if isinstance(offered[0], m.Choose) else _EXPERT(seen, offered, rng)


CONTESTS: Mapping[str, tuple[_Bot, _Bot]] = {
    "always_long": (replace(SENSIBLE, route=lambda *_: "long").choose, _ANY_ROAD),
    "always_short": (replace(SENSIBLE, route=lambda *_: "short").choose, _ANY_ROAD),
    "road_by_food": (SENSIBLE.choose, _ANY_ROAD),
    "expert_against_random": (_EXPERT, at_random),
    "first_choice": (_top_choice, _EXPERT),
    "kindest_choice": (_kindest_choice, _EXPERT),
}
"""One bot, and the bot that fills every other seat."""


def trial(set_out: _SetOut, players: int, seed: int) -> Iterator[Sample]:
    """A game among sensible bots and one for each contest, with the same luck."""
    yield from among_equals(set_out, players, seed)
    for name in CONTESTS:
        yield from contest(name, set_out, players, seed)


def contest(name: str, set_out: _SetOut, players: int, seed: int) -> Iterator[Sample]:
    (one, others), seat, answers = CONTESTS[name], seed % players, list[Sample]()
    others = _expert_noting_answers(answers) if others is _EXPERT else others
    end = _play(set_out, [one if each == seat else others for each in range(players)], seed)
    yield Sample(f"{name}_win_share", _share(end, seat))
    yield from answers


def quick_start(set_out: _SetOut, bots: int, seed: int) -> list[Sample]:
    """A sensible bot takes the newcomer's seat."""
    cast = (SENSIBLE, *Random(seed).sample(TEMPERAMENTS, bots))
    end = _play(set_out, [each.choose for each in cast], seed)
    return [Sample("quick_start_on_zero_share", each.life == 0) for each in end.travellers]


def among_equals(set_out: _SetOut, players: int, seed: int) -> Iterator[Sample]:
    end = _play(set_out, [SENSIBLE.choose] * players, seed)
    for each in end.travellers:
        yield Sample("turns_per_player", each.diary.turns)
        yield Sample("hungry_turn_share", each.diary.hungry, each.diary.turns)
        yield Sample("donated_turn_share", each.diary.was_given, each.diary.turns)
        yield Sample("ending_on_zero_share", each.life == 0)
        yield Sample("dilemmas_per_player", sum(deed.was_a_choice for deed in each.diary.done))
    yield Sample("winning_life_points", max(each.life for each in end.travellers))
    for seat in range(len(end.travellers)):
        yield Sample(f"seat_{seat + 1}_win_share", _share(end, seat))


def _play(set_out: _SetOut, bots: Sequence[_Bot], seed: int) -> m.State:
    """As `play_out` would, but with no story told."""
    journey, bot_luck = set_out(len(bots), Random(f"luck {seed}")), Random(f"whims {seed}")
    while seats := waiting(state := journey.state):
        seat = seats[0]
        bot, offered = bots[seat], actions(state, seat)
        # Two moves in five leave no choice, and need no view. Only `at_random` uses luck on those.
        is_forced = len(offered) == 1 and bot is not at_random
        journey.do(seat, offered[0] if is_forced else bot(view(state, seat), offered, bot_luck))
    return state


def _expert_noting_answers(answers: list[Sample]) -> _Bot:
    """The expert, who notes each answer that it gives to a dilemma, and those that it does not."""

    def expert(seen: View, offered: Sequence[m.Action], rng: Random) -> m.Action:
        action = _EXPERT(seen, offered, rng)
        if isinstance(action, m.Choose) and (card := seen.encounter):
            printed = card.key in _PRINTED_DILEMMAS
            name = "top_printed_answer_share" if printed else "top_other_answer_share"
            answers.extend(
                Sample(name, number == action.outcome, case=f"{card.key} {number}")
                for number in range(len(card.outcomes))
            )
        return action

    return expert


def _share(end: m.State, seat: int) -> float:
    """A shared win is split, so that all shares add up to one."""
    assert isinstance(end.phase, m.Over)
    return (seat in end.phase.winners) / len(end.phase.winners)
