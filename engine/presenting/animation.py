"""Frames that take a beat each."""

from collections import deque
from typing import Generic, TypeVar

from gamenight.engine.clock import Clock

Frame = TypeVar("Frame")


class Animation(Generic[Frame]):
    def __init__(self, clock: Clock, longest: float = 8) -> None:
        self._clock, self._longest = clock, longest
        self._frames: deque[tuple[Frame, float]] = deque()
        self._began = 0.0
        self.frame: Frame | None = None

    def add(self, frame: Frame, seconds: float) -> None:
        if not self._frames:
            self._began = self._clock.now()
        self._frames.append((frame, seconds))

    def advance(self) -> float | None:
        """Bring `frame` up to now, and return how long it has left."""
        now, frames = self._clock.now(), self._frames
        # When the others play faster than it can be shown, catch up rather than fall behind.
        while sum(seconds for _, seconds in frames) > self._longest:
            frames.popleft()
            self._began = now
        while frames and self._began + frames[0][1] <= now:
            self._began += frames.popleft()[1]
        self.frame = frames[0][0] if frames else None
        return self._began + frames[0][1] - now if frames else None

    def skip(self) -> None:
        self._frames.clear()
        self.frame = None
