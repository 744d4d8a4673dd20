"""What a game may do beyond the contract. It inherits from each of these that it has.

A method that returns events raises `Refusal` if its thing cannot be done now.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from gamenight.engine.art import Art, Jpeg
from gamenight.engine.settings import Setting
from gamenight.engine.words.message import Words


class HasSettings(ABC):
    """The host chooses its options from menus."""

    seat_options: ClassVar[tuple[str, ...]] = ()
    """The options that name a seat. They follow its player when the seats change."""

    @abstractmethod
    def settings(self, options: Any, names: Sequence[str]) -> list[Setting]: ...

    @abstractmethod
    def check(self, options: Any) -> None:
        """Raise `Refusal` if these options name content that is not here."""

    @abstractmethod
    def without_missing_content(self, options: Any) -> tuple[Mapping[str, object], Words]:
        """For stored options that `check` now refuses: changes that mend them, and why."""


class HasSecretMoves(ABC):
    @abstractmethod
    def is_secret(self, view: Any) -> bool:
        """Whether the move at hand must be hidden from others at the same terminal."""


class GoesOnWithoutTheAbsent(ABC):
    @abstractmethod
    def unattended(self, state: Any, seat: int) -> Any:
        """The move to make for an absent player, or None if they have not settled what it is."""

    def can_go_without(self, state: Any, seat: int) -> bool:
        """Whether to skip this seat unasked, if its player is away."""
        return False

    def holding_up(self, state: Any) -> Sequence[int]:
        """The awaited seats that the host may go on without, all at one press."""
        return ()


class HasRounds(ABC):
    @abstractmethod
    def admit(self, state: Any) -> list[Any]:
        """What comes of one more seat, after the others."""

    @abstractmethod
    def call_last_round(self, state: Any) -> list[Any]: ...

    @abstractmethod
    def pick_next(self, state: Any, seat: int) -> list[Any]:
        """What comes of the host choosing whose round is next."""

    @abstractmethod
    def without_earlier_rounds(self, view: Any) -> Any:
        """A view that stays the same size however many rounds are played."""

    @abstractmethod
    def time_limit(self, state: Any) -> float | None:
        """How many seconds the game is to last, unless something else has settled its end."""

    @abstractmethod
    def run_out_of_time(self, state: Any) -> list[Any]: ...


class EndsSeatBySeat(ABC):
    @abstractmethod
    def still_playing(self, state: Any) -> Sequence[int]:
        """The seats that have any move left to make."""

    @abstractmethod
    def leave_alone(self, state: Any, seat: int, alone: bool, rng: Random) -> list[Any]:
        """What comes of a seat making its moves by itself, or of its player taking over again."""

    @abstractmethod
    def left_alone(self, state: Any) -> Sequence[int]: ...

    @abstractmethod
    def has_nothing_to_play_for(self, view: Any) -> bool:
        """Whether its player is so unlikely to win that leaving it alone is worth suggesting."""


class Outing(NamedTuple):
    """How one finished game went for a player."""

    course: Mapping[str, str]
    score: int
    won: bool


class HasScores(ABC):
    """Its scores can be compared from one game to the next."""

    @abstractmethod
    def scores(self, state: Any) -> tuple[int, ...]: ...

    @abstractmethod
    def course(self, state: Any) -> dict[str, str]:
        """What two games must have in common for their scores to be compared. It is stored."""

    @abstractmethod
    def bests(self, outings: Sequence[Outing]) -> list[Words]:
        """A line for each course. The newest outing comes first."""


class HasEarlyMoves(ABC):
    @abstractmethod
    def early_moves(self, view: Any) -> Sequence[Any]:
        """What this seat may get ready while it waits for its turn."""

    @abstractmethod
    def late_moves(self, view: Any) -> Sequence[Any]:
        """What it may still get ready once that turn has come, since its screen can be behind."""

    @abstractmethod
    def as_readied(self, view: Any, actions: Sequence[Any], early: Any) -> Any:
        """The move that a readied one comes to, or None if this is not its moment."""


class HasGuessingAlong(ABC):
    """Watchers guess too, for a score of their own."""

    @abstractmethod
    def open_guess(self, view: Any) -> int | None:
        """The number of the round that they may guess along with now."""

    @abstractmethod
    def read_guess(self, text: str) -> str: ...

    @abstractmethod
    def guess_points(self, view: Any, round: int, guess: str) -> int:
        """Nothing until that round is scored."""


class OnTheTable(NamedTuple):
    """What everyone is looking at, as a title, and each picture with its label and its caption."""

    title: Words
    pictures: tuple[tuple[str, Art, Words], ...]


class HasPictures(ABC):
    """It can be played with people's own questions and photos."""

    picture_categories: ClassVar[Mapping[str, Words]]
    """Those that the writer of a question can choose for it, by their keys."""

    @abstractmethod
    def with_contributions(
        self, questions: Mapping[str, str], photos: Sequence[tuple[Jpeg, str]]
    ) -> Self:
        """This game with a table's own questions, each with any category, and captioned photos."""

    @abstractmethod
    def blanked(self, event: dict[str, Any], marks: Container[str]) -> dict[str, Any]:
        """A stored event, with a blank card for each of these that it deals.

        A photo's mark is its digest, and a question's the fingerprint of its text.
        """

    @abstractmethod
    def on_the_table(self, view: Any) -> OnTheTable | None: ...

    @abstractmethod
    def may_describe(self, view: Any) -> bool:
        """Whether this seat may now say what the pictures mean to them."""

    @abstractmethod
    def describe_pictures(self, state: Any, seat: int, text: str) -> list[Any]: ...


class HasOlderEvents(ABC):
    @abstractmethod
    def upgraded(self, event: dict[str, Any]) -> dict[str, Any]:
        """A stored event of any release, as this release would have stored it."""


class Sample(NamedTuple):
    """A simulation reports, for each name, the sum of its amounts over the sum of `out_of`."""

    name: str
    """One that ends in `share` is shown as a percentage."""
    amount: float
    out_of: float = 1
    case: str = ""
    """If a name has several cases, each is summed apart, and the highest is reported."""


class HasTrials(ABC):
    @abstractmethod
    def trial(self, options: Any, players: int, seed: int) -> list[Sample]:
        """Play bots against each other once, and take the measures of the game's balance."""
