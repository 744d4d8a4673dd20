"""The parts of a scene of Life Choice. Every front end draws these, and decides nothing."""

from typing import Literal

from msgspec import Struct

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Control
from gamenight.engine.game.parts import Log, Spotlight, Winners
from gamenight.engine.life_choice.rules.model import Change
from gamenight.engine.life_choice.rules.road import Kind, Road
from gamenight.engine.life_choice.story.changes import Summary
from gamenight.engine.words.message import Words


class Walkers(Struct, frozen=True):
    """The figures on the road."""

    road: Road
    tiles: tuple[int, ...]
    turn: int
    walk: tuple[int, ...] = ()
    """The tiles that the figure whose turn it is has just come by."""


class Tally(Struct, frozen=True):
    life: int
    cards: int
    half_eaten: bool
    """Whether one of those cards is."""
    open_hand: tuple[tuple[str, Words], ...]
    """Each card's emoji and name, if the table plays with open hands."""
    away: bool


class Tallies(Struct, frozen=True):
    each: tuple[Tally, ...]
    turn: int


class Dice(Struct, frozen=True):
    throws: tuple[tuple[int, int], ...]
    """Each seat and its face. A face of 0 is a die that waits to be rolled."""
    number: int
    """It tells one throw from the next."""
    tumble: int
    """Above zero while they are in the air."""

    @property
    def face(self) -> int:
        return self.throws[0][1] if self.throws else 0


class FoodCard(Struct, frozen=True):
    id: int
    name: Words
    kind: Literal["single", "double", "tainted", "half"]
    worth: Words
    art: Art
    control: Control | None
    effect: Words | None = None
    """What it does to Life Points: the cost of tainted food, or what a gift earns."""


class Hand(Struct, frozen=True):
    title: Words
    cards: tuple[FoodCard, ...]
    in_a_line: Words
    choosing: bool
    """Whether the move at hand is to choose one of them."""


# What is on the stage


class Camp(Struct, frozen=True):
    """Where the traveller is, when nothing else is happening."""

    art: Art
    place: Words
    seat: int
    to_go: Words
    holds: Words | None
    dice: Dice


class Way(Struct, frozen=True):
    art: Art
    name: Words
    length: Words
    tiles: tuple[Kind, ...]
    steps: int
    """How far along it this roll goes."""
    mix: Words
    summary: Words
    lands_on: Kind
    landing: Words
    meals: Words
    prospect: Words
    control: Control | None


class Fork(Struct, frozen=True):
    ways: tuple[Way, ...]


class Meeting(Struct, frozen=True):
    spotlight: Spotlight
    dice: Dice | None


class Rival(Struct, frozen=True):
    seat: int
    for_food: Control | None
    for_life: Control | None


class Challenges(Struct, frozen=True):
    spotlight: Spotlight
    rivals: tuple[Rival, ...]


class RollOff(Struct, frozen=True):
    spotlight: Spotlight
    dice: Dice


Stage = Camp | Fork | Meeting | Challenges | RollOff | Spotlight


class Changes(Struct, frozen=True):
    """The viewer's own gains and losses since their last move, the oldest first."""

    seat: int
    each: tuple[Change, ...]
    summaries: tuple[Summary, ...]
    """All of them, and then ever fewer for where there is less room. Each adds up to the same."""


# The end


class Epilogue(Struct, frozen=True):
    seat: int
    life: int
    won: bool
    tellings: tuple[Words, ...]
    """The whole of it, and then ever shorter ones for where there is less room."""


class Lives(Struct, frozen=True):
    """Each seat's Life Points, day by day."""

    each: tuple[tuple[int, ...], ...]

    @property
    def highest(self) -> int:
        return max(1, *map(max, self.each))

    @property
    def days(self) -> int:
        return max(map(len, self.each))


class Ending(Struct, frozen=True):
    winners: Winners
    epilogues: tuple[Epilogue, ...]
    """The best first."""
    lives: Lives
    art: Art


class Homecoming(Struct, frozen=True):
    """Before the ending, those who have not won come down to the sea one by one."""

    epilogues: tuple[Epilogue, ...]
    """Of those who have come, the latest first."""
    lives: Lives
    art: Art


class Answer(Struct, frozen=True):
    label: Words
    price: Words
    chosen_by: Words


class Dilemma(Struct, frozen=True):
    title: Words
    tale: Words
    answers: tuple[Answer, ...]


class Dilemmas(Struct, frozen=True):
    """Who chose what, card by card."""

    each: tuple[Dilemma, ...]


class WholeRoad(Struct, frozen=True):
    road: Road
    name: Words


class Parts(Struct, frozen=True):
    walkers: Walkers
    tallies: Tallies
    stage: Stage
    hand: Hand | None
    log: Log
    ending: Ending | Homecoming | None
    changes: Changes | None
