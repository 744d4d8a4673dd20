"""The game as it stood at one moment of its story, so that a roll is seen before its result."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamenight.engine.life_choice.model import Facing, Moment
from gamenight.engine.life_choice.view import View

_TUMBLES = 4


class Frame(NamedTuple):
    moment: int
    steps: int | None = None
    """How far along its path the figure is, while it walks."""
    tumble: int = 0
    """Above zero while the die is in the air."""


def frames(moments: Sequence[Moment], *, still: bool) -> Iterator[tuple[Frame, float]]:
    """Each frame, and how many seconds it lasts."""
    for moment in moments:
        number = moment.number
        if moment.dice and not still:
            yield from ((Frame(number, tumble=n), 0.08) for n in range(_TUMBLES, 0, -1))
        if moment.path and not still:
            yield from ((Frame(number, steps=n), 0.11) for n in range(1, len(moment.path)))
        if moment is not moments[-1]:
            yield Frame(number), seconds_for(moment)


def seconds_for(moment: Moment) -> float:
    if moment.encounter or moment.arrival:
        return 2.2
    if moment.outcome is not None or len(moment.dice) > 1:
        return 1.1
    return 0.1 if moment.path or moment.new_turn else 0.45


class Playback:
    def __init__(self, view: View, frame: Frame | None) -> None:
        self.tumble = frame.tumble if frame else 0
        self.told = [m for m in view.story if frame is None or m.number <= frame.moment]
        self.tiles = [each.tile for each in view.travellers]
        self.lives = [each.life for each in view.travellers]
        self.cards = [each.cards + bool(each.half_eaten) for each in view.travellers]
        for moment in reversed(view.story[len(self.told) :]):
            self.lives[moment.seat] -= moment.life
            for seat, change in moment.food:
                self.cards[seat] -= change
            if moment.path:
                self.tiles[moment.seat] = moment.path[0]
        if frame and frame.steps and self.told:
            self.tiles[self.told[-1].seat] = self.told[-1].path[frame.steps]

        self.turn = view.turn
        self.dice: Sequence[tuple[int, int]] = ()
        self.rolled = 0
        """The number of the moment at which those dice fell."""
        self.encounter: Facing | None = None
        self.outcome: int | None = None
        self.arrival = ""
        starts = [at for at, moment in enumerate(self.told) if moment.new_turn]
        for moment in self.told[starts[-1] if starts else 0 :]:
            self._note(moment)
        if self.tumble:
            self.told, self.outcome = self.told[:-1], None
        if frame and frame.steps:
            self.arrival = ""

    def _note(self, moment: Moment) -> None:
        if moment.new_turn:
            self.turn = moment.seat
        self.arrival = moment.arrival or self.arrival
        if moment.encounter or (moment.dice and self.outcome is not None) or len(moment.dice) > 1:
            self.encounter, self.dice = moment.encounter, ()
        if moment.outcome is not None:
            self.outcome = moment.outcome
        if moment.dice:
            self.dice, self.rolled = moment.dice, moment.number
