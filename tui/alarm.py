"""Waking a screen for its next frame."""

from collections.abc import Callable
from functools import partial

from gamenight.engine.table.clock import Clock, Timer

_LATE, _BACKING_OFF, _SLOWEST_FRAME = 0.004, 40, 0.5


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
