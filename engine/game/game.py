"""The contract that every game meets.

Two rules hold everywhere:

1. Chance happens in `open`, `decide` and `skip`, and their events record the outcome.
   `evolve` only applies it, so a saved game opens the same after the content has changed.
2. Only a view leaves the engine. It is built up from what a seat may know.

Whatever only some games do is in `abilities.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, TypeVar, get_args, get_origin

import msgspec

from gamenight.engine.art.art import Art, picture
from gamenight.engine.game.abilities import Abilities
from gamenight.engine.game.match_view import Action, View
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.story import StoryLine
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Message, Words, one_or_another, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean

Options = TypeVar("Options")
State = TypeVar("State")
Event = TypeVar("Event")

Strategy = Callable[[View, Sequence[Action], Random], Action]
"""Picks one of a seat's actions from that seat's view."""

Progress = Callable[[int, int], None]
"""Told how many steps of a long job are done, and how many there are."""


@dataclass(frozen=True)
class Character(Generic[View, Action]):
    """A bot that people can get to know."""

    name: str
    about: Message
    choose: Strategy[View, Action]

    @property
    def blurb(self) -> str:
        return ENGLISH.text(self.about)


def at_random(_: object, actions: Sequence[Action], rng: Random) -> Action:
    return rng.choice(actions)


class Game(Abilities, ABC, Generic[Options, State, Action, Event, View]):
    """A game's rules, its presenter and its bots. Seats are numbered from 0.

    One instance serves every table, so all that changes belongs in the state.
    """

    key: ClassVar[str]
    """The name of its entry point. Saved games are known by it."""
    name: ClassVar[Message]
    about: ClassVar[Message]
    """A sentence or two for its box."""
    rules: Words
    """A page of Markdown that begins with a heading."""
    credit: ClassVar[Words | None] = None
    """Who made it, for the page of credits."""
    cover: ClassVar[Art] = picture("felt", "🎲")
    seats: ClassVar[range]
    """How many can play."""
    presenter: Callable[..., AnyPresenter]
    """Its presenter's class, or whatever makes one from the same arguments."""
    characters: Sequence[Character[View, Action]] = (
        Character("Lucky", say("Leaves it all to chance."), at_random),
    )
    """Its bots. The first also plays for people who are away."""
    markers: ClassVar[str] = ""
    """The letters on its own pieces, which no player's figure may look like."""
    first_game: ClassVar[Mapping[str, object]] = {}
    """The options of a quick start, where seat 0 is the newcomer."""
    first_game_bots: ClassVar[int] = 2
    """How many bots a quick start seats, each with a different character, drawn at random."""
    starts_brisk: ClassVar[bool] = False
    """Whether a quick start has the brisk pace."""
    follows_the_host: ClassVar[bool] = False
    """Whether a new table goes on from its host's last game, as a rematch does from its own."""
    place_on_the_shelf: ClassVar[int] = 100
    """The lowest comes first."""
    hides_secrets_on_a_shared_screen: ClassVar[bool] = False
    """Whether its presenter does. If not, such a screen gets a watcher's view between its moves."""

    # From the brackets in `class Mine(Game[Options, State, Action, Event, View])`
    options_type: ClassVar[Any]
    action_type: ClassVar[Any]
    event_type: ClassVar[Any]
    view_type: ClassVar[Any]

    # What it has outside the engine, each as "module:Class". Shared parts need no board.
    terminal_board: ClassVar[str] = "gamenight.tui.parts.board:PartsBoard"
    page_board: ClassVar[str] = ""
    command_line: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            if get_origin(base) is Game:
                cls.options_type, _, cls.action_type, cls.event_type, cls.view_type = get_args(base)

    # What every game writes

    @abstractmethod
    def open(self, options: Options, seats: int, rng: Random, before: State | None) -> list[Event]:
        """The events that set a game up. `before` is this table's last game of this kind."""

    @abstractmethod
    def evolve(self, state: State | None, event: Event) -> State:
        """A new state, after an event. There is no state before the first."""

    @abstractmethod
    def actions(self, state: State, seat: int) -> Sequence[Action]:
        """What this seat may do now."""

    @abstractmethod
    def decide(self, state: State, seat: int, action: Action, rng: Random) -> list[Event]:
        """What comes of one of this seat's actions."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """All that this seat, or a watcher, may know."""

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]:
        """One for each seat."""

    def narrate(self, state: State, event: Event) -> Iterable[Words]:
        """What everyone is told of an event. The state is the one after it."""
        return ()

    # What a game writes if the usual will not do

    def waiting(self, state: State) -> tuple[int, ...]:
        """The seats that the game cannot go on without. With none, it is over."""
        return tuple(seat for seat in range(self.players(state)) if self.actions(state, seat))

    def winners(self, state: State) -> tuple[int, ...]:
        """The seats that won. Empty until the game is over."""
        scores = () if self.waiting(state) else self.scores(state)
        return tuple(seat for seat, score in enumerate(scores) if score == max(scores))

    def skip(self, state: State, seat: int, rng: Random) -> list[Event]:
        """What comes of going on without a seat that the game is waiting for."""
        return self.decide(state, seat, rng.choice(self.actions(state, seat)), rng)

    def is_secret_move(self, state: State, seat: int) -> bool:
        """Whether the others must still not know what this seat chose, once it has moved."""
        return len(self.waiting(state)) > 1

    def check_move(self, state: State, seat: int, action: Action) -> None:
        """Raises `Refusal` unless `decide` may be given this."""
        if action not in self.actions(state, seat):
            raise Refusal(say("That move is not possible now."))

    def new_lines(self, state: State, event: Event, number: int) -> Sequence[StoryLine]:
        """The lines that an event adds to the story, from that number on."""
        return [StoryLine(*each) for each in enumerate(self.narrate(state, event), number)]

    def rules_for(self, options: Options) -> Words:
        """The page for a table with these options."""
        return self.rules

    def players(self, state: State) -> int:
        return len(self.scores(state))

    @property
    def title(self) -> str:
        """Its name in English, for programs."""
        return ENGLISH.text(self.name)


AnyGame = Game[Any, Any, Any, Any, Any]


def find_game(games: Mapping[str, AnyGame], key: str) -> AnyGame:
    if key not in games:
        raise Refusal(say("There is no such game. Try {games}.", games=one_or_another(games)))
    return games[key]


def read_options(game: AnyGame, options: Mapping[str, object]) -> Any:
    try:
        return msgspec.convert(options, game.options_type)
    except msgspec.ValidationError as error:
        raise Refusal(
            say(
                "{game} cannot take those options: {error}",
                game=game.name,
                error=clean(str(error))[:200],
            )
        ) from None


def check_options(game: AnyGame, options: Mapping[str, object]) -> None:
    game.check(read_options(game, options))
