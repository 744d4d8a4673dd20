"""A finished game as one screen or page steps through it: each move in turn, then the ending."""

from typing import Any, NamedTuple

from gamenight.engine.play.connection import Connection
from gamenight.engine.play.replay import Replay
from gamenight.engine.presenting.presenter import AnyPresenter
from gamenight.engine.presenting.scene import Medium, Scene
from gamenight.engine.words.message import Words, say


class Mark(NamedTuple):
    """A place to jump to."""

    label: Words
    step: int


class ShownReplay:
    def __init__(
        self, connection: Connection, replay: Replay, medium: Medium, step: int = 0
    ) -> None:
        self.replay, self._connection, self._medium = replay, connection, medium
        self._erasures = connection.services.journal.erasures
        self.last_step = len(replay)
        self.step = self._within_the_game(step)
        self.presenter = self._afresh()
        (first, _), *others = replay.landmarks() or [(say("The start"), 0)]
        self.marks = (Mark(first, 0), *map(Mark._make, others), Mark(say("The end"), len(replay)))
        """Each round or day, and then the ending."""

    @property
    def at_the_end(self) -> bool:
        return self.step == self.last_step

    @property
    def latest(self) -> Words | None:
        """What is said of the moment that is shown."""
        return self.presenter.winners().words if self.at_the_end else self.presenter.caption()

    @property
    def previous_mark(self) -> Mark | None:
        return next((mark for mark in reversed(self.marks) if mark.step < self.step), None)

    @property
    def next_mark(self) -> Mark | None:
        return next((mark for mark in self.marks if mark.step > self.step), None)

    def catch_up(self) -> float | None:
        """Returns how soon there is more to show. Raises `Refusal` if the game has been erased."""
        if self._erasures != (erasures := self._connection.services.journal.erasures):
            self.replay = self._connection.replay(self.replay.summary.id)
            self.presenter, self._erasures = self._afresh(), erasures
        return self.presenter.advance()

    def go_to(self, step: int) -> None:
        """One step forward is acted out."""
        earlier, self.step = self.step, self._within_the_game(step)
        if self.step == earlier + 1:
            self.presenter.skip()
            self.presenter.follow(self.replay.match_view(min(self.step, self.last_step - 1)))
        elif self.step != earlier:
            self.presenter = self._afresh()

    def scene(self) -> Scene[Any]:
        return self.presenter.scene(ending=self.at_the_end)

    def _within_the_game(self, step: int) -> int:
        return max(0, min(self.last_step, step))

    def _afresh(self) -> AnyPresenter:
        match, connection = (
            self.replay.match_view(min(self.step, self.last_step - 1)),
            self._connection,
        )
        still = connection.profile.reduced_motion
        return self.replay.game.presenter(match, self._medium, connection.clock.now, still=still)
