"""What only some games do. A game overrides those that it has, and leaves the rest alone.

A method that returns events raises `Refusal` if its thing cannot be done now.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from gamenight.engine.art.art import Art, Jpeg
from gamenight.engine.game.codec import SideAction
from gamenight.engine.game.controls import Control, Entry
from gamenight.engine.game.for_groups import Chose, Guessed
from gamenight.engine.game.match_view import AnyMatchView
from gamenight.engine.game.settings import Setting
from gamenight.engine.words.message import Message, Words, say
from gamenight.engine.words.refusal import Refusal

Note = dict[str, Any]
"""What a table keeps for a watcher who plays along. It is that watcher's secret."""

SideEffect = Callable[[Random], list[Any] | Note]
"""Gives what comes of a side action: events, or a watcher's new note."""


class Outing(NamedTuple):
    """How one finished game went for a player."""

    course: Mapping[str, str]
    score: int
    won: bool


class Sample(NamedTuple):
    """A simulation reports, for each name, the sum of its amounts over the sum of `out_of`."""

    name: str
    """One that ends in `share` is shown as a percentage."""
    amount: float
    out_of: float = 1
    case: str = ""
    """If a name has several cases, each is summed apart, and the highest is reported."""


class Abilities:
    name: ClassVar[Message]

    # Settings, which the host chooses from menus

    seat_options: ClassVar[tuple[str, ...]] = ()
    """The options that name a seat. They follow its player when the seats change."""

    def settings(self, options: Any, names: Sequence[str]) -> list[Setting]:
        return []

    def check(self, options: Any) -> None:
        """Raise `Refusal` if these options name content that is not here."""

    def without_missing_content(self, options: Any) -> tuple[Mapping[str, object], Words | None]:
        """For stored options that `check` now refuses: changes that mend them, and why."""
        return {}, None

    # Side actions. The table offers and stores them, and does not know what they mean.

    side_actions: ClassVar[tuple[type[SideAction], ...]] = ()
    typed_words: ClassVar[Mapping[str, Callable[[str], SideAction]]] = {}
    """For plain lines: a word, and what it makes of the rest of the line."""
    typed_help: ClassVar[Words | None] = None

    def side_controls(self, match: AnyMatchView) -> Sequence[Entry]:
        """For the table's menu. Those that `plan_side_action` refuses are left out."""
        return ()

    def urgent_controls(self, match: AnyMatchView) -> Sequence[Control]:
        """Those that are worth a place beside the prompt now."""
        return ()

    def plan_side_action(self, state: Any, match: AnyMatchView, action: Any) -> SideEffect:
        """`match` is what the asker is shown. Text is checked by the effect, and the rest here."""
        raise NotImplementedError

    def watchers_points(self, view: Any, note: Note) -> int:
        return 0

    def watchers_standing(self, best: Words) -> Words:
        """A sentence about the watchers who have the most points."""
        return best

    # Secret moves, and moves that are got ready early

    def needs_a_cover(self, view: Any) -> bool:
        """Whether others at the same device must look away during the move at hand."""
        return True

    def early_moves(self, view: Any) -> Sequence[Any]:
        """What this seat may get ready while it waits for its turn."""
        return ()

    def late_moves(self, view: Any) -> Sequence[Any]:
        """What it may still get ready once that turn has come, since its screen can be behind."""
        return ()

    def as_readied(self, view: Any, actions: Sequence[Any], early: Any) -> Any:
        """The move that a readied one comes to, or None if this is not its moment."""

    # Players who are away, slow, late or done

    def unattended(self, state: Any, seat: int) -> Any:
        """The move to make for an absent player, or None if they have not settled what it is."""

    def can_go_without(self, state: Any, seat: int) -> bool:
        """Whether to skip this seat unasked, if its player is away."""
        return False

    def holding_up(self, state: Any) -> Sequence[int]:
        """The awaited seats that the host may go on without, all at one press."""
        return ()

    def admit(self, state: Any, rng: Random) -> list[Any]:
        """What comes of one more seat, after the others."""
        raise Refusal(say("{game} takes new players only between games.", game=self.name))

    def is_done(self, state: Any, seat: int) -> bool:
        """Whether the game will never wait for this seat again."""
        return False

    # A limit on the game's time

    def time_limit(self, state: Any) -> float | None:
        """How many seconds the game is to last, unless something else has settled its end."""
        return None

    def run_out_of_time(self, state: Any) -> list[Any]:
        raise NotImplementedError

    # Scores that can be compared from one game to the next

    def course(self, state: Any) -> dict[str, str]:
        """What two games must have in common for their scores to be compared. It is stored."""
        return {}

    def bests(self, outings: Sequence[Outing]) -> list[Words]:
        """A line for each course. The newest outing comes first."""
        return []

    # For groups. A view here is a watcher's.

    topics: ClassVar[Mapping[str, Words]] = {}
    """What players guess about each other in, by key."""

    def progress(self, view: Any) -> float | None:
        """How far the game has got, from 0 to 1."""
        return None

    def guesses(self, view: Any) -> Iterable[Guessed]:
        return ()

    def choices_made(self, story: Sequence[Any]) -> Iterable[Chose]:
        return ()

    def questions_had(self, state: Any) -> Sequence[str]:
        """The ids of those that this table has had, the latest last."""
        return ()

    def avoiding(self, had: Callable[[], Sequence[str]]) -> Self:
        """This game, dealing none of a group's `questions_had` while it has any other."""
        return self

    # The rest

    def blanked(self, event: dict[str, Any], marks: Container[str]) -> dict[str, Any]:
        """A stored event, with a blank card for each of these that it holds.

        A photo's mark is its digest, a question's the fingerprint of its text, and a leader's file
        has the `marks` of its `Content`.
        """
        return event

    def upgraded(self, event: dict[str, Any]) -> dict[str, Any]:
        """A stored event of any release, as this release would have stored it."""
        return event

    def for_programs(self, view: Any) -> Any:
        """A view that stays the same size however long the game is."""
        return view

    def trial(self, options: Any, players: int, seed: int) -> list[Sample]:
        """Play bots against each other once, and take the game's own measures of its balance."""
        return []


class OnTheTable(NamedTuple):
    """What everyone is looking at, as a title, and each picture with its label and its caption."""

    title: Words
    pictures: tuple[tuple[str, Art, Words], ...]


class HasPictures(ABC):
    """A game inherits from this too if it can be played with people's own questions and photos."""

    what_to_ask: ClassVar[Words]
    """What someone who adds a question is asked."""
    picture_categories: ClassVar[Mapping[str, Words]]
    """Those that the writer of a question can choose for it, by their keys."""

    @abstractmethod
    def with_contributions(
        self, questions: Mapping[str, str], photos: Sequence[tuple[Jpeg, str]]
    ) -> Self:
        """This game with a table's own questions, each with any category, and captioned photos."""

    @abstractmethod
    def on_the_table(self, view: Any) -> OnTheTable | None: ...
