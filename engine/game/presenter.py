"""One match on one screen: what is shown of it, and what its controls do.

    view ──> presenter ──> scene ──> widgets, macros or lines
                 ^                            │
                 └────────── control ─────────┘

A presenter holds only what its screen is in the middle of, such as a half-made choice or the line
that is being acted out.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from gamenight.engine.game.animation import Animation
from gamenight.engine.game.codec import Request
from gamenight.engine.game.controls import Control, Play
from gamenight.engine.game.match_view import Action, MatchView, View
from gamenight.engine.game.parts import (
    Cards,
    Choice,
    ChoiceList,
    Log,
    Mark,
    Part,
    Standing,
    Standings,
    Winners,
    controls_of,
    in_words,
)
from gamenight.engine.game.scene import Medium, Scene
from gamenight.engine.game.small_steps import ChangeTheMove, NarrowDown, SmallSteps, Steps
from gamenight.engine.game.story import Chapter, StoryLine, victory
from gamenight.engine.words.message import Words, say, say_in, sentences
from gamenight.engine.words.refusal import Refusal

_KEYS = "1234567890acdelmxz"
"""For a move's choices. The other letters mean something at every table."""


class Presenter(ABC, Generic[View, Action]):
    """A game fills in `parts` and `describe`, and whichever other words it has.

    One with a board of its own writes `scene` and `situation` in place of `parts`.
    """

    def __init__(
        self,
        match: MatchView[View, Action],
        medium: Medium = Medium.LINES,
        now: Callable[[], float] = time.monotonic,
        *,
        still: bool = False,
    ) -> None:
        """`still` is for a player who has asked for reduced motion."""
        self.match, self.medium, self.now, self.still = match, medium, now, still
        self.animation: Animation[Any] = Animation(now)
        self.small_steps = SmallSteps()
        self.begin()

    def begin(self) -> None:
        """Set up for a view that does not follow from any that was shown before."""

    @property
    def view(self) -> View:
        return self.match.view

    @property
    def seat(self) -> int | None:
        """The one that is looking, or None for a watcher."""
        return self.match.seat

    # A game's own parts and words

    def parts(self) -> Iterable[Part]:
        """What is on the table, from top to bottom."""
        return ()

    @abstractmethod
    def describe(self, action: Action) -> Words | Steps:
        """An action's label, or a label for each of the small choices that lead to it."""

    def instruction(self) -> Words:
        """What whoever is to move is asked to do."""
        return say("Choose your move.")

    def recap(self) -> list[Chapter]:
        """What is worth telling about the finished game."""
        return [Chapter(say("The story"), self.log().lines, retold=True)]

    def situation(self) -> list[Words]:
        """How things stand, for a player who has no picture of the board, and is told the story."""
        return [line for each in self.parts() for line in in_words(each)]

    def story_says_whose_move(self) -> bool:
        """If it does, plain lines say who is awaited only when they are asked."""
        return False

    def before_a_move(self) -> list[Words]:
        """What lies on the table, for the ear. Cards that can all be chosen are in the choices."""
        return [
            line
            for part in self.parts()
            if not isinstance(part, Standings)
            if not (isinstance(part, Cards) and all(card.control for card in part.each))
            for line in in_words(part)
        ]

    def scores(self) -> list[Words]:
        """Who is ahead, for the ear."""
        standings = (part for part in self.parts() if isinstance(part, Standings))
        return [line for part in standings for line in part.lines] or self.situation()

    def read_out(self, line: StoryLine) -> Words:
        """A line for a player who has no picture of it, with anything that the picture explains."""
        return line.words

    def in_short(self, line: StoryLine) -> Words | None:
        """As much of a line as is read out unasked."""
        return self.read_out(line)

    def look_back(self) -> list[Chapter]:
        """What is worth reading again during the game."""
        return []

    def question(self) -> Words:
        """Whose move it is, and what to do."""
        if self.seat in self.match.waiting:
            return self.small_steps.question or self.instruction()
        return say("Waiting for {awaited}.", awaited=self.match.awaited)

    def hint(self) -> Words | None:
        """A line that teaches the step at hand."""
        return None

    def heading(self) -> Words | None:
        """How far the game has got, in two or three words."""
        return None

    def spotlight(self) -> Words | None:
        return None

    def announcement(self) -> Words | None:
        """What has happened out of the ordinary, for as long as it matters."""
        return None

    def caption(self) -> Words | None:
        """What a replay says of the moment that is shown."""
        return self.match.story[-1].words if self.match.story else None

    def prompt(self) -> Words | None:
        """The question, with what has become of a readied move."""
        match = self.match
        if match.is_moving_by_itself:
            return say("You are ready. Off you go.")
        if match.fell_through:
            return sentences(say("Your readied move is no longer possible."), self.question())
        if match.readied is not None and not match.actions:
            return sentences(self.question(), say("You are ready."))
        return self.question()

    # Following the game

    def follow(self, match: MatchView[View, Action]) -> Words | None:
        """Take in the next view of the same match. Returns what the player lost by it, if any."""
        self.match = match
        return None

    def advance(self) -> float | None:
        """Catch up with the clock, and return how soon there is more to show."""
        return self.animation.advance()

    def skip(self) -> None:
        self.animation.skip()
        self.advance()

    @property
    def animating(self) -> bool:
        return self.animation.frame is not None

    @property
    def lingering(self) -> bool:
        """Whether it is still showing something that came before the present view."""
        return self.animating

    # The scene

    @property
    def step(self) -> Hashable:
        """The decision at hand. It must not change while others make theirs beside it."""
        return *self.any_step, self.match.decision

    @property
    def any_step(self) -> tuple[str, int | None]:
        """For a control that stays good through all of this seat's match."""
        return self.match.id, self.match.seat

    def scene(self, *, ending: bool = False) -> Scene[Any]:
        """With `ending`, a finished game shows its result.

        Whatever move lies on no card is listed under the parts.
        """
        parts, offered = tuple(self.parts()), self._offered()
        on_cards = set(controls_of(parts))
        others = (*offered, *self.small_steps.back(self.step))
        listed = ChoiceList(tuple(Choice(x.label, x) for x in others if x not in on_cards))
        parts = (self.winners() if ending else None, *parts, listed, self.log())
        controls = tuple(dict.fromkeys(controls_of(parts)))
        return self.scene_of(parts, controls, picks=controls)

    def control_for(self, action: Action) -> Control | None:
        """What makes this move, or its first step. None if it is not on offer, or half made."""
        if action not in self.match.actions or self.small_steps.back(self.step):
            return None
        return next((x for x in self._offered() if x.label == self.steps_of(action)[0]), None)

    def standings(self, scores: Sequence[int]) -> Standings:
        """The part with everyone's score, by seat. It shows who is awaited."""

        def mark(seat: int) -> Mark | None:
            if self.match.seats[seat].missing:
                return "away"
            return "thinking" if seat in self.match.waiting else None

        return Standings(tuple(Standing(n, score, mark(n)) for n, score in enumerate(scores)))

    def steps_of(self, action: Any) -> Steps:
        described = self.describe(action)
        return described if isinstance(described, tuple) else (described,)

    def _offered(self) -> list[Control]:
        controls = self.small_steps.controls(self.match, self.steps_of, self.step)
        verb = say_in("key", "choose")
        return [
            replace(each, keys=tuple(_KEYS[n : n + 1]), verb=verb if n < 9 else None)
            for n, each in enumerate(controls)
        ]

    def in_small_steps(self) -> Scene[Any]:
        """For plain lines: its parts are words, and its controls lead to a move step by step.

        A control that has a key keeps that as its number.
        """
        controls = self.small_steps.controls(self.match, self.steps_of, self.step)
        return self.scene_of((*self.situation(), self.log()), controls)

    def understand(self, line: str) -> Control | None:
        """For plain lines: what a typed line asks for, if it means something in this game.

        Raises `Refusal` if it was meant for the game, and is wrong.
        """
        return None

    def go_back(self) -> None:
        """For plain lines: take back some of a half-made move."""
        self.small_steps.go_back()

    def recap_parts(self) -> tuple[Hashable, ...]:
        """What a page about the finished game shows, under its winners."""
        drawn: list[Any] = [each for each in self.parts() if not isinstance(each, Words)]
        return *drawn, *self.recap()

    def winners(self) -> Winners:
        return Winners(self.match.winners, self.match.for_all(victory(self.match.winners)))

    def log(self) -> Log:
        return Log(tuple(beat.words for beat in self.match.story))

    def scene_of(
        self,
        parts: Any,
        controls: tuple[Control, ...],
        *,
        picks: tuple[Control, ...] = (),
        buttons: tuple[Control, ...] = (),
    ) -> Scene[Any]:
        words = self.heading(), self.spotlight(), self.prompt(), self.hint()
        return Scene(parts, self.step, *words, controls, picks, buttons, self.announcement())

    # Controls

    def use(self, control: Control) -> bool:
        """Returns whether it is dealt with, since it changes only this screen."""
        if control.step not in (self.step, self.any_step):
            raise Refusal(say("Too late for that: the game has gone on."))
        if control.why_not:
            raise Refusal(control.why_not)
        if isinstance(control.request, Play | Request):
            return False
        if isinstance(control.request, NarrowDown | ChangeTheMove):
            self.small_steps.use(control.request)
        else:
            self.adjust(control.request)
        return True

    def adjust(self, request: Hashable) -> None:
        """Carry out one of this presenter's own requests."""

    def granted(self) -> None:
        """The table has done what one of its controls asked for."""
        self.small_steps = SmallSteps()

    def save_draft(self) -> str:
        """A half-made move, for a page to keep while its link is down."""
        return ""

    def restore_draft(self, saved: str) -> None:
        """Take up a saved draft. Anything else is ignored, since a browser can send any text."""


AnyPresenter = Presenter[Any, Any]
