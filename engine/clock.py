"""Time, as tables and screens need it."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds on a clock that never jumps."""

    def date(self) -> float:
        """Seconds since 1970."""

    def later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...


class LoopClock:
    """The running event loop's time."""

    def now(self) -> float:
        return time.monotonic()

    def date(self) -> float:
        return time.time()

    def later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        # A timer outlives the connection that set it, and must not keep that one's context alive.
        context = contextvars.Context()
        return asyncio.get_running_loop().call_later(seconds, callback, context=context)
