"""The game as it stood at one moment of its story, so that a roll is seen before its result."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamenight.engine.life_choice.food import Food
from gamenight.engine.life_choice.model import Facing, Moment
from gamenight.engine.life_choice.outlook import half_eaten, own_cards
from gamenight.engine.life_choice.view import View
from gamenight.engine.words.message import Words

_TUMBLES = 4
_A_PAGES_ROLL, _A_PAGES_STEP = 0.5, 0.16
"""Seconds, as the stylesheet and the script take them."""


class Frame(NamedTuple):
    moment: int
    steps: int | None = None
    """How far along its path the figure is, while it walks."""
    tumble: int = 0
    """Above zero while the die is in the air."""


def frames_for_a_terminal(
    moments: Sequence[Moment], slowness: float, *, still: bool
) -> Iterator[tuple[Frame, float]]:
    """Each frame, and how many seconds it lasts."""
    for moment in moments:
        number = moment.number
        if moment.dice and not still:
            yield from ((Frame(number, tumble=n), 0.08 * slowness) for n in range(_TUMBLES, 0, -1))
        if moment.path and not still:
            yield from ((Frame(number, n), 0.11 * slowness) for n in range(1, len(moment.path)))
        if moment is not moments[-1]:
            yield Frame(number), _seconds_to_read(moment) * slowness


def frames_for_a_page(moments: Sequence[Moment], slowness: float) -> Iterator[tuple[Frame, float]]:
    """One for each moment, which lasts while the page acts it out."""
    for moment in moments:
        seconds = (_A_PAGES_ROLL if moment.dice else 0) + _A_PAGES_STEP * len(moment.path)
        if moment is not moments[-1]:
            seconds += _seconds_to_read(moment) * slowness
        if seconds:
            yield Frame(moment.number), seconds


def _seconds_to_read(moment: Moment) -> float:
    if moment.encounter or moment.arrival:
        return 2.2
    if moment.outcome is not None or len(moment.dice) > 1:
        return 1.1
    return 0.1 if moment.path or moment.new_turn else 0.45


class Playback:
    def __init__(self, view: View, story: Sequence[Moment], frame: Frame | None) -> None:
        """With no frame, it is the game as it stands."""
        self.tumble = frame.tumble if frame else 0
        self.told = [each for each in story if frame is None or each.number <= frame.moment]
        self.untold = story[len(self.told) :]
        self.tiles = [each.tile for each in view.travellers]
        self.lives = [each.life for each in view.travellers]
        self.cards = [each.cards + 1 if each.half_eaten else each.cards for each in view.travellers]
        self.days = [each.diary.turns for each in view.travellers]
        for moment in reversed(self.untold):
            self.lives[moment.seat] -= moment.life
            self.days[moment.seat] -= moment.new_turn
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
        self.arrival: Words | None = None
        starts = [at for at, moment in enumerate(self.told) if moment.new_turn]
        for moment in self.told[starts[-1] if starts else 0 :]:
            self._note(moment)
        if self.tumble:
            self.told, self.outcome = self.told[:-1], None
        if frame and frame.steps:
            self.arrival = None

    def pack(self, view: View, earlier: View) -> tuple[list[Food], Food | None]:
        """The viewer's cards at this moment, and which is half-eaten.

        The story names no card in a hand, so they come from the last view that was shown whole.
        """
        now, before = own_cards(view), own_cards(earlier)
        untold = [n for moment in self.untold for seat, n in moment.food if seat == view.seat]
        if not untold or earlier.seat != view.seat:
            return list(now), half_eaten(view)
        gained = [card for card in now if card not in before]
        lost = [card for card in before if card not in now]
        last_seen = earlier.story[-1].number
        since = (x for x in (*self.told, *self.untold) if x.number > last_seen)
        for moment in since:
            if moment.gift and moment.seat == view.seat and moment.gift not in now:
                gained.insert(0, moment.gift)  # It came and was eaten between the two views.
                lost.append(moment.gift)
        gains, losses = sum(n for n in untold if n > 0), -sum(n for n in untold if n < 0)
        absent = gained[max(0, len(gained) - gains) :] + lost[: max(0, len(lost) - losses)]
        cards = [card for card in (*before, *gained) if card not in absent]
        return cards, half_eaten(earlier if min(untold) <= 0 else view)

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
