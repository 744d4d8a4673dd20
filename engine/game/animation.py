"""Frames that take a beat each."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

Frame = TypeVar("Frame")


class Animation(Generic[Frame]):
    def __init__(self, now: Callable[[], float], longest: float = 8) -> None:
        self._now, self._longest = now, longest
        self._frames: deque[tuple[Frame, float]] = deque()
        self._began = 0.0
        self.frame: Frame | None = None

    def extend(self, frames: Iterable[tuple[Frame, float]]) -> None:
        """Each comes with how many seconds it lasts."""
        if not self._frames:
            self._began = self._now()
        self._frames += frames

    def advance(self) -> float | None:
        """Bring `frame` up to now, and return how long it has left."""
        now, frames = self._now(), self._frames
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
