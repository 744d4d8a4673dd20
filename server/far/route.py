"""What a relay and a tunnel share: a status, and trying again for as long as they are wanted."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar, NoReturn

from gamenight.engine import faults
from gamenight.engine.words.message import Words, say
from gamenight.tui.frame.local_controls import RouteStage, RouteStatus


class RouteError(Exception):
    """An attempt has ended. `words` says why, and what the host can do."""

    def __init__(self, words: Words, least_pause: float = 0) -> None:
        self.words, self.least_pause = words, least_pause


class Route(ABC):
    LONGEST_PAUSE: ClassVar[float]

    def __init__(self, opening: Words, changed: Callable[[], None]) -> None:
        self.status = RouteStatus("opening", opening)
        self._changed, self._pause = changed, 1.0
        self._hurried = asyncio.Event()
        self.task = asyncio.create_task(self._keep_open())

    def try_now(self) -> None:
        self._hurried.set()

    @abstractmethod
    async def _attempt(self) -> NoReturn:
        """Carry guests for as long as that works, and then raise `RouteError`."""

    def _report(self, stage: RouteStage, words: Words) -> None:
        if stage == "open":
            self._pause = 1
        self.status = RouteStatus(stage, words)
        self._changed()

    async def _keep_open(self) -> None:
        while True:
            try:
                await self._attempt()
            except RouteError as error:
                self._report("down", error.words)
                await self._wait(max(self._pause, error.least_pause))
            except Exception as error:
                faults.report("A relay or a tunnel", error)
                self._report("down", say("That hit a bug."))
                await self._wait(self.LONGEST_PAUSE)
            self._pause = min(2 * self._pause, self.LONGEST_PAUSE)

    async def _wait(self, seconds: float) -> None:
        self._hurried.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._hurried.wait()
