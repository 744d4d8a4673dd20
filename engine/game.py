"""The contract that every game meets.

Two rules hold everywhere:

1. Chance happens in `open`, `decide` and `skip`, and their events record the outcome.
   `evolve` only applies it, so a saved game opens the same after the content has changed.
2. Only a view leaves the engine. It is built up from what a seat may know.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from gamenight.engine.art import Art, Jpeg, scene
from gamenight.engine.settings import Setting
from gamenight.engine.story import Chapter, Line, Narrated, sentence
from gamenight.engine.words.refusal import Refusal

Options = TypeVar("Options")
State = TypeVar("State")
Action = TypeVar("Action")
Event = TypeVar("Event")
View = TypeVar("View", bound=Narrated)

Strategy = Callable[[View, Sequence[Action], Random], Action]
"""Picks one of a seat's actions from that seat's view."""

Progress = Callable[[int, int], None]
"""Told how many steps of a long job are done, and how many there are."""


class Sample(NamedTuple):
    """A simulation reports, for each name, the sum of its amounts over the sum of `out_of`."""

    name: str
    """One that ends in `share` is shown as a percentage."""
    amount: float
    out_of: float = 1


@dataclass(frozen=True)
class Character(Generic[View, Action]):
    """A bot that people can get to know."""

    name: str
    blurb: str
    choose: Strategy[View, Action]


@dataclass(frozen=True)
class Turn(Generic[View, Action]):
    """How things stand for one seat or watcher. Prompts and hints are made from this alone."""

    view: View
    actions: Sequence[Action]
    awaited: Line
    """Whom the game is waiting for, in words."""
    blurbs: Sequence[str]
    """For each seat, what its bot is like. A person has none."""


class Game(ABC, Generic[Options, State, Action, Event, View]):
    """A game's rules, words and bots. Seats are numbered from 0."""

    key: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    cover: ClassVar[Art] = scene("felt", "🎲")
    seats: ClassVar[range]
    options_type: ClassVar[Any]
    action_type: ClassVar[Any]
    event_type: ClassVar[Any]
    first_game: ClassVar[Mapping[str, object]] = {}
    """The options of a quick start, where seat 0 is the newcomer."""
    starts_brisk: ClassVar[bool] = False
    """Whether a quick start has the brisk pace."""
    seat_options: ClassVar[tuple[str, ...]] = ()
    """The options that name a seat. They follow its player when the seats change."""
    takes_packs: ClassVar[bool] = False
    """Whether it can be played with people's own questions and photos."""
    characters: Sequence[Character[View, Action]]

    # The rules

    @abstractmethod
    def open(self, options: Options, seats: int, rng: Random, before: State | None) -> list[Event]:
        """The events that set a game up. `before` is this table's last game of this kind."""

    @abstractmethod
    def evolve(self, state: State | None, event: Event) -> State:
        """The state after an event. There is no state before the first."""

    @abstractmethod
    def actions(self, state: State, seat: int) -> Sequence[Action]:
        """What this seat may do now."""

    @abstractmethod
    def decide(self, state: State, seat: int, action: Action, rng: Random) -> list[Event]:
        """What comes of an action. Raises `Refusal` if it is not allowed."""

    @abstractmethod
    def skip(self, state: State, seat: int, rng: Random) -> list[Event]:
        """What comes of going on without a seat that the game is waiting for."""

    @abstractmethod
    def players(self, state: State) -> int:
        """How many seats this game has."""

    @abstractmethod
    def waiting(self, state: State) -> tuple[int, ...]:
        """The seats that the game cannot go on without. Empty once it is over."""

    @abstractmethod
    def winners(self, state: State) -> tuple[int, ...]:
        """The seats that won. Empty until the game is over."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """All that this seat, or a spectator, may know."""

    def on_time(self, state: State, seconds: float) -> list[Event]:
        """What comes of the game having lasted this long."""
        return []

    def unattended(self, state: State, seat: int) -> Action | None:
        """The move to make for an absent player, if they have already settled what it is."""
        return None

    def can_go_without(self, state: State, seat: int) -> bool:
        """Whether to skip this seat unasked, if its player is away."""
        return False

    def still_playing(self, state: State) -> Sequence[int]:
        """The seats that have any move left to make."""
        return range(self.players(state))

    # What goes on beside the moves. Each raises `Refusal` if it cannot be done now.

    def admit(self, state: State) -> list[Event]:
        """What comes of one more seat, after the others."""
        raise Refusal(f"{self.title} takes new players only between games.")

    def call_last_round(self, state: State) -> list[Event]:
        raise Refusal(f"{self.title} has no rounds.")

    def describe_pictures(self, state: State, seat: int, text: str | None) -> list[Event]:
        """With no text, it is only asked whether they may."""
        raise Refusal(f"{self.title} has no pictures to describe.")

    def early_moves(self, view: View) -> Sequence[Action]:
        """What this seat may get ready while it waits for its turn."""
        return ()

    def as_readied(self, view: View, actions: Sequence[Action], early: Action) -> Action | None:
        """The move that a readied one comes to, if this is its moment."""
        return None

    def open_guess(self, view: View) -> int | None:
        """The number of the round that watchers may guess along with now."""
        return None

    def read_guess(self, text: str) -> str:
        raise Refusal(f"{self.title} has nothing to guess.")

    def guess_points(self, view: View, round: int, guess: str) -> int:
        """Nothing until that round is scored."""
        return 0

    def with_contributions(
        self, questions: Sequence[str], photos: Sequence[tuple[Jpeg, str]]
    ) -> Self:
        """This game with a table's own questions, and its photos with their captions."""
        return self

    # The words

    @abstractmethod
    def rules(self) -> str:
        """The rules page, in Markdown."""

    @abstractmethod
    def situation(self, view: View) -> list[Line]:
        """How things stand, for a player who has no picture of the board."""

    @abstractmethod
    def describe(self, view: View, action: Action) -> tuple[Line, ...]:
        """An action as a series of small choices, so that hundreds fit in short menus."""

    @abstractmethod
    def recap(self, view: View) -> list[Chapter]:
        """What is worth telling about a finished game."""

    def prompt(self, turn: Turn[View, Action]) -> Line:
        """Whose move it is, and what to do."""
        words = "Choose your move." if turn.actions else "Waiting for {awaited}."
        return sentence(words, awaited=turn.awaited)

    def hint(self, turn: Turn[View, Action]) -> Line:
        """A line that teaches the step at hand."""
        return ()

    def heading(self, view: View) -> str:
        """How far the game has got, in two or three words."""
        return ""

    def look_back(self, view: View) -> list[Chapter]:
        """What is worth reading again during a game."""
        return []

    def spotlight(self, view: View) -> Line:
        """Whose moment it is, for those who only watch."""
        return ()

    # The extras

    def is_secret(self, view: View) -> bool:
        """Whether the move at hand must be hidden from others at the same terminal."""
        return False

    def settings(self, options: Options, names: Sequence[str]) -> list[Setting]:
        """What the host may choose before the start."""
        return []

    def check(self, options: Options) -> None:
        """Raise `Refusal` if these options name content that is not here."""

    def without_missing_content(self, options: Options) -> tuple[Mapping[str, object], str]:
        """For stored options that `check` now refuses: changes that mend them, and why."""
        return {}, ""

    def trial(self, players: int, seed: int) -> list[Sample]:
        """Play bots against each other once, and take the measures of the game's balance."""
        raise Refusal(f"{self.title} has no simulation.")


AnyGame = Game[Any, Any, Any, Any, Any]


def find_game(games: Mapping[str, AnyGame], key: str) -> AnyGame:
    if key not in games:
        raise Refusal(f"There is no such game. Try {' or '.join(games)}.")
    return games[key]
