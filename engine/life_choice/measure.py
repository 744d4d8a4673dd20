"""The balance of a road and its cards, measured with bots."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from gamenight.engine.abilities import Sample
from gamenight.engine.game import Strategy
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.bots import SENSIBLE, TEMPERAMENTS
from gamenight.engine.life_choice.choices import actions, waiting
from gamenight.engine.life_choice.journey import Journey
from gamenight.engine.life_choice.view import View, view
from gamenight.engine.playout import at_random

_Bot = Strategy[View, m.Action]

_EXPERT = TEMPERAMENTS[-1].choose
_ANY_ROAD = replace(SENSIBLE, route=lambda _, rng: rng.choice(m.WAYS)).choose
_QUICK_START_BOTS = 3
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


def trial(set_out: Callable[[Random], Journey], players: int, seed: int) -> Iterator[Sample]:
    """A game among sensible bots, one for each contest and a quick start, with the same luck."""

    def play(bots: Sequence[_Bot]) -> m.State:
        """As `play_out` would, but with no story told."""
        journey, bot_luck = set_out(Random(f"luck {seed}")), Random(f"whims {seed}")
        while seats := waiting(state := journey.state):
            seat = seats[0]
            journey.do(seat, bots[seat](view(state, seat), actions(state, seat), bot_luck))
        return state

    yield from _among_equals(play([SENSIBLE.choose] * players))
    seat, answers = seed % players, list[Sample]()
    for name, (one, others) in CONTESTS.items():
        others = _expert_noting_answers(answers) if others is _EXPERT else others
        end = play([one if each == seat else others for each in range(players)])
        yield Sample(f"{name}_win_share", _share(end, seat))
    yield from answers
    if players == 1 + _QUICK_START_BOTS:
        cast = Random(seed).sample(TEMPERAMENTS, _QUICK_START_BOTS)
        for each in play([bot.choose for bot in (SENSIBLE, *cast)]).travellers:
            yield Sample("quick_start_on_zero_share", each.life == 0)


def _among_equals(end: m.State) -> Iterator[Sample]:
    for each in end.travellers:
        yield Sample("turns_per_player", each.diary.turns)
        yield Sample("hungry_turn_share", each.diary.hungry, each.diary.turns)
        yield Sample("donated_turn_share", each.diary.was_given, each.diary.turns)
        yield Sample("ending_on_zero_share", each.life == 0)
        yield Sample("dilemmas_per_player", sum(deed.was_a_choice for deed in each.diary.done))
    yield Sample("winning_life_points", max(each.life for each in end.travellers))
    for seat in range(len(end.travellers)):
        yield Sample(f"seat_{seat + 1}_win_share", _share(end, seat))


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
