"""The options, actions, events and state of Life Style. Options and events are stored."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from gamenight.engine.game import story
from gamenight.engine.game.codec import Explained, Tagged
from gamenight.engine.game.settings import Audience
from gamenight.engine.life_style.rules.cards import Picture, PictureCard, Question
from gamenight.engine.words.fields import REMARK_CELLS, field_of
from gamenight.engine.words.message import Words, say

BUILT_IN = "Built-in box"
LETTERS = "ABCD"
MOST_TURNED = 3
MOST_SEATS = 30
SMALL_TABLE = 10
"""A table of more players than this is a crowd, which has other defaults."""

REASON = field_of(
    REMARK_CELLS,
    say("A reason cannot be empty."),
    say("A reason can be at most {cells} characters wide."),
)
MEANING = field_of(
    REMARK_CELLS,
    say("That line cannot be empty."),
    say("That line can be at most {cells} characters wide."),
)

Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Letter = Annotated[str, Meta(pattern=r"\A[A-D]\Z")]
Order = Annotated[str, Meta(pattern=r"\A(?!.*(.).*\1)[A-D]{4}\Z")]
Rank = Annotated[int, Meta(ge=1, le=4)]
Pile = Literal[1, 2]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    advanced: bool = False
    finish: Annotated[int, Meta(ge=10, le=60)] = 25
    rounds: Annotated[int, Meta(ge=1, le=200)] | None = None
    minutes: Annotated[int, Meta(ge=1, le=600)] | None = None
    to_finish: bool = False
    first: Seat | None = None
    categories: tuple[str, ...] | None = None
    packs: tuple[str, ...] | None = None
    audience: Audience = "everyone"
    reveal: Literal["in-turn", "together"] | None = None
    """With none, a crowd reveals together and a small table in turn."""


# Actions


class PickPile(Tagged, frozen=True):
    pile: Pile


class PutBack(Tagged, frozen=True):
    """Return one of the five pictures, numbered from 1."""

    picture: int


class TurnOver(Tagged, frozen=True):
    letter: Letter


class Ready(Tagged, frozen=True):
    """Play with the pictures as they lie."""


class Place(Tagged, frozen=True):
    """The markers in places 1 to 4, and under advanced rules a favourite and the joker's place."""

    order: Order
    favourite: Letter | None = None
    joker: Rank | None = None


class Reveal(Explained, frozen=True): ...


class PassQuestion(Tagged, frozen=True):
    """Leave this question unanswered, and draw again."""


class CallOn(Tagged, frozen=True):
    """Ask a guesser to explain, once all have revealed together."""

    seat: Seat


class Explain(Explained, frozen=True): ...


Action = PickPile | PutBack | TurnOver | Ready | Place | Reveal | PassQuestion | CallOn | Explain


# What a round leaves behind, all of it public


class Shown(Struct, frozen=True):
    seat: Seat
    placement: Place
    why: str
    reason: Words | None = None
    """The same in words, which are translated if they are a bot's."""

    not_in_json: ClassVar = ("reason",)


class Score(Struct, frozen=True):
    seat: Seat
    matches: tuple[Rank, ...]
    joker: Literal[-1, 0, 1]
    shared_favourite: bool
    start: Annotated[int, Meta(ge=0, le=99)]
    end: Annotated[int, Meta(ge=0, le=99)]

    @property
    def points(self) -> int:
        return len(self.matches) + self.joker + self.shared_favourite


class Result(Struct, frozen=True):
    round: int
    question: Question
    pictures: tuple[Picture, ...]
    guesses: tuple[Shown, ...]
    answer: Shown
    scores: tuple[Score, ...]
    meaning: str = ""
    together: bool = False

    @property
    def ranked(self) -> list[Picture]:
        """The pictures in the candidate's order."""
        return [self.pictures[LETTERS.index(letter)] for letter in self.answer.placement.order]

    @property
    def moves(self) -> list[Score]:
        """The scores that are told: every guesser's, and the candidate's if they have points."""
        return [score for score in self.scores if score.seat != self.answer.seat or score.points]


# Events


class Started(Tagged, frozen=True):
    options: Options
    seats: Annotated[int, Meta(ge=2, le=MOST_SEATS)]
    candidate: Seat
    piles: tuple[int, int]
    asked: frozenset[str]
    seen: frozenset[str]
    heard: tuple[str, ...] = ()


class Dealt(Tagged, frozen=True):
    pile: Pile
    card: str
    question: Question
    pictures: Annotated[tuple[PictureCard, ...], Meta(min_length=5, max_length=5)]
    stack_renewed: bool


class Reshuffled(Tagged, frozen=True):
    piles: tuple[int, int]


class Kept(Tagged, frozen=True):
    without: Annotated[int, Meta(ge=1, le=5)]


class Turned(Tagged, frozen=True):
    letter: Letter


class PlacingBegan(Tagged, frozen=True): ...


class Placed(Tagged, frozen=True):
    seat: Seat
    placement: Place


class Skipped(Tagged, frozen=True):
    seat: Seat


class RevealingBegan(Tagged, frozen=True): ...


class Revealed(Tagged, frozen=True):
    seat: Seat
    why: str


class Scored(Tagged, frozen=True):
    scores: Annotated[tuple[Score, ...], Meta(min_length=1)]


class Voided(Tagged, frozen=True): ...


class TimeRanOut(Tagged, frozen=True): ...


class RoundBegan(Tagged, frozen=True):
    candidate: Seat


class Described(Tagged, frozen=True):
    meaning: str


class Admitted(Tagged, frozen=True): ...


class LastRoundCalled(Tagged, frozen=True): ...


class QuestionPassed(Tagged, frozen=True): ...


class RevealedTogether(Tagged, frozen=True): ...


class CalledOn(Tagged, frozen=True):
    seat: Seat


class ReasonGiven(Tagged, frozen=True):
    seat: Seat
    why: str


class CandidatePicked(Tagged, frozen=True):
    seat: Seat


class Ended(Tagged, frozen=True):
    winners: tuple[Seat, ...]


Event = (
    Started | Dealt | Reshuffled | Kept | Turned | PlacingBegan | Placed | Skipped
    | RevealingBegan | Revealed | Scored | Voided | TimeRanOut | RoundBegan | Ended
    | Described | Admitted | LastRoundCalled
    | QuestionPassed | RevealedTogether | CalledOn | ReasonGiven | CandidatePicked
)  # fmt: skip


# The state, with a type for each phase


class Choosing(Struct, frozen=True): ...


class Keeping(Struct, frozen=True):
    question: Question
    cards: tuple[PictureCard, ...]


class Turning(Struct, frozen=True):
    question: Question
    cards: tuple[PictureCard, ...]
    turned: str = ""


class Placing(Struct, frozen=True):
    question: Question
    pictures: tuple[Picture, ...]
    placements: dict[int, Place]
    skipped: tuple[int, ...] = ()


class Revealing(Struct, frozen=True):
    question: Question
    pictures: tuple[Picture, ...]
    placements: dict[int, Place]
    skipped: tuple[int, ...]
    shown: tuple[Shown, ...] = ()
    together: bool = False
    called: int | None = None
    """The guesser whom the candidate has asked to explain, until they have."""
    explained: tuple[int, ...] = ()


class Over(Struct, frozen=True):
    winners: tuple[int, ...]


Phase = Choosing | Keeping | Turning | Placing | Revealing | Over


class StoryLine(story.StoryLine, frozen=True):
    round: int
    is_unusual: bool
    """Whether a screen must say it, since its pictures would not."""
    is_the_question: bool
    is_a_skipped_guess: bool

    @property
    def landmark(self) -> Words | None:
        return say("Round {round}", round=self.round) if self.is_the_question else None


class State(Struct, frozen=True):
    options: Options
    figures: tuple[int, ...]
    candidate: int
    piles: tuple[int, int]
    asked: frozenset[str]
    seen: frozenset[str]
    heard: tuple[str, ...] = ()
    """The questions asked at this table, the latest last. `asked` has cards, until a shuffle."""
    phase: Phase = Choosing()
    face_up: tuple[Question | None, Question | None] = (None, None)
    round: int = 1
    turns_left: tuple[int, ...] | None = None
    """How often each seat is still to be candidate, if the game has a number of rounds."""
    time_up: bool = False
    """Whether this round is the last, by the clock or by the host's call."""
    meaning: str = ""
    """What the candidate has said of this round's pictures."""
    newcomers: tuple[int, ...] = ()
    """Those admitted during this round."""
    owed: tuple[int, ...] = ()
    """Those who are still to be candidate, having been skipped or come late."""
    given_another: frozenset[int] = frozenset()
    """A skipped candidate gets one more chance."""
    making_up: bool = False
    results: tuple[Result, ...] = ()
    story: tuple[StoryLine, ...] = ()
    passed: bool = False
    """Whether the candidate has passed on a question in this round."""
    picked: int | None = None
    """Whom the host has picked as the next round's candidate."""
    is_closed: bool = False
    """Whether this round has been scored, or is void."""
    drawn: int = 0
    """How many questions this game has drawn."""

    @property
    def is_crowded(self) -> bool:
        return len(self.figures) > SMALL_TABLE

    @property
    def reveals_together(self) -> bool:
        return self.options.reveal == "together" if self.options.reveal else self.is_crowded

    @property
    def is_between_rounds(self) -> bool:
        return isinstance(self.phase, Choosing) and not self.passed
