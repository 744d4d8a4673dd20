"""Waking screens for their next frame."""

from collections.abc import Callable
from functools import partial

from gamenight.engine.clock import Clock, Timer

_LATE, _BACKING_OFF, _SLOWEST_FRAME = 0.004, 40, 0.5
_SECONDS_A_CELL = 1.5e-6
"""About what painting takes, without new pictures."""
_LONGEST_REST = 16
"""In turns. A server that is busy with other things must still get round to its watchers."""


class Alarm:
    """On a busy server it lets animations skip frames, so that key presses are answered first."""

    def __init__(self, clock: Clock, ring: Callable[[], None]) -> None:
        self._clock, self._ring = clock, ring
        self._timer: Timer | None = None
        self._due = self._lateness = 0.0

    def set(self, seconds: float | None) -> None:
        """Ring in this many seconds, unless it is set to ring sooner."""
        if seconds is None:
            return
        if self._lateness > _LATE:
            seconds = max(seconds, min(_SLOWEST_FRAME, self._lateness * _BACKING_OFF))
        due = self._clock.now() + seconds
        if not self._timer or due < self._due:
            self.cancel()
            self._timer, self._due = self._clock.later(seconds, partial(self._wake, due)), due

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _wake(self, due: float) -> None:
        self._timer, self._lateness = None, self._clock.now() - due
        self._ring()


class RedrawQueue:
    """Watchers' screens take turns, so that a crowd of large ones holds no other table up."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting: dict[Callable[[], None], int] = {}
        self._resting = False

    def queue(self, wake: Callable[[], None], cells: int) -> None:
        self._waiting[wake] = cells
        if not self._resting:
            self._wake_the_next()

    def _wake_the_next(self) -> None:
        self._resting = bool(self._waiting)
        if self._waiting:
            cells = self._waiting.pop(wake := next(iter(self._waiting)))
            turn = cells * _SECONDS_A_CELL
            self._clock.later(turn, partial(self._rest, turn, self._clock.now()))
            wake()

    def _rest(self, turn: float, began: float) -> None:
        """For as long as the turn really took, so that half of the time is everyone else's."""
        took = self._clock.now() - began
        self._clock.later(min(took, turn * _LONGEST_REST), self._wake_the_next)
