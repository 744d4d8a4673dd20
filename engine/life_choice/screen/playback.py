"""The game as it stood at one line of its story, so that a roll is seen before its result."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamenight.engine.game.story import since
from gamenight.engine.life_choice.rules.encounters import Encounter
from gamenight.engine.life_choice.rules.food import Food
from gamenight.engine.life_choice.rules.model import Facing, Means, OpenPack, StoryLine
from gamenight.engine.life_choice.rules.view import View
from gamenight.engine.life_choice.rules.view_facts import own_cards
from gamenight.engine.words.message import Words

_TUMBLES = 4
_A_PAGES_ROLL, _A_PAGES_STEP = 0.5, 0.16
"""Seconds, as the stylesheet and the script take them."""


class Frame(NamedTuple):
    line: int
    steps: int | None = None
    """How far along its path the figure is, while it walks."""
    tumble: int = 0
    """Above zero while the die is in the air."""


def frames_for_a_terminal(
    lines: Sequence[StoryLine], slowness: float, *, still: bool
) -> Iterator[tuple[Frame, float]]:
    """Each frame, and how many seconds it lasts."""
    for line in lines:
        number = line.number
        if line.dice and not still:
            yield from ((Frame(number, tumble=n), 0.08 * slowness) for n in range(_TUMBLES, 0, -1))
        if line.path and not still:
            yield from ((Frame(number, n), 0.11 * slowness) for n in range(1, len(line.path)))
        if line is not lines[-1]:
            yield Frame(number), _seconds_to_read(line) * slowness


def frames_for_a_page(lines: Sequence[StoryLine], slowness: float) -> Iterator[tuple[Frame, float]]:
    """One for each line, which lasts while the page acts it out."""
    for line in lines:
        seconds = (_A_PAGES_ROLL if line.dice else 0) + _A_PAGES_STEP * len(line.path)
        if line is not lines[-1]:
            seconds += _seconds_to_read(line) * slowness
        if seconds:
            yield Frame(line.number), seconds


def _seconds_to_read(line: StoryLine) -> float:
    if line.encounter or line.arrival:
        return 2.2
    if line.outcome is not None or len(line.dice) > 1:
        return 1.1
    return 0.1 if line.path or line.new_turn else 0.45


class Playback:
    def __init__(self, view: View, story: Sequence[StoryLine], frame: Frame | None) -> None:
        """With no frame, it is the game as it stands."""
        self.tumble = frame.tumble if frame else 0
        self.untold = since(story, frame.line + 1) if frame else ()
        self.told = story[: len(story) - len(self.untold)]
        self.tiles = [each.tile for each in view.travellers]
        self.lives = [each.life for each in view.travellers]
        self.cards = [each.means.cards for each in view.travellers]
        self.packs = [OpenPack(each.half_eaten, each.hand) for each in view.travellers]
        self.days = [each.diary.turns for each in view.travellers]
        for line in reversed(self.untold):
            self.lives[line.seat] -= line.life
            if line.new_turn:
                self.days[line.seat] -= 1
            for (seat, change), pack in zip(line.food, line.packs, strict=True):
                self.cards[seat] -= change
                self.packs[seat] = pack
            if line.path:
                self.tiles[line.seat] = line.path[0]
        if frame and frame.steps and self.told:
            self.tiles[self.told[-1].seat] = self.told[-1].path[frame.steps]

        self.turn, self.has_set_off = view.turn, False
        self.dice: Sequence[tuple[int, int]] = ()
        self.rolled = 0
        """The number of the line at which those dice fell."""
        self.encounter: Facing | None = None
        self.met: Encounter | None = None
        self.means: Means | None = None
        self.outcomes: dict[int, int] = {}
        """How the encounter went for each seat that was in it."""
        self.arrival: Words | None = None
        starts = (at for at in reversed(range(len(self.told))) if self.told[at].new_turn)
        for line in self.told[next(starts, 0) :]:
            self._note(line)
        if self.tumble:
            self.told, self.outcomes = self.told[:-1], {}
        if frame and frame.steps:
            self.arrival = None

    def pack(self, view: View, earlier: View) -> tuple[list[Food], Food | None]:
        """The viewer's cards at this moment, and which is half-eaten.

        The story names no card that was stolen, so that comes from the last view shown whole.
        """
        assert view.seat is not None
        cards, before = list(own_cards(view)), own_cards(earlier)
        meanwhile = (*since(self.told, earlier.story[-1].number + 1), *self.untold)
        accounted_for = {*cards, *(line.card for line in meanwhile)}
        stolen = [card for card in before if card not in accounted_for]

        def age(card: Food) -> int:
            return before.index(card) if card in before else len(before)

        for line in reversed(self.untold):
            change = dict(line.food).get(view.seat, 0)
            if change > 0:
                gained = [line.card] if line.card else sorted(cards, key=age)[-change:]
                cards = [card for card in cards if card not in gained]
            elif change < 0 and line.card:
                cards.append(line.card)
            elif change < 0 and stolen:
                cards.append(stolen.pop())
        half = self.packs[view.seat].half_eaten
        return sorted(cards, key=lambda card: -1 if card == half else age(card)), half

    def _note(self, line: StoryLine) -> None:
        if line.new_turn:
            self.turn = line.seat
        self.has_set_off = self.has_set_off or line.sets_off
        self.arrival, self.means = line.arrival or self.arrival, line.means or self.means
        if line.encounter or (line.dice and self.outcomes) or len(line.dice) > 1:
            self.encounter, self.met, self.dice = line.encounter, line.met, ()
        if line.encounter:
            self.outcomes = {}
        if line.outcome is not None:
            self.outcomes[line.seat] = line.outcome
        if line.dice:
            self.dice, self.rolled = line.dice, line.number
