"""What the line protocols share: framing, pacing and a client that stops reading."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import cast

from gamenight.engine import faults
from gamenight.engine.rates import Allowance
from gamenight.engine.session.commands import Command
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.link import Link, Window

LONGEST_LINE = 8192
LINES_A_SECOND = 200


class LineConversation(ABC):
    def __init__(self, link: Link, session: Session, arrival: Command | None = None) -> None:
        self.link, self.session, self._arrival = link, session, arrival
        self._reader = asyncio.StreamReader(LONGEST_LINE)
        self._reader.set_transport(cast("asyncio.Transport", link))
        self._lines = Allowance(LINES_A_SECOND, LINES_A_SECOND, session.clock.now)
        self._clear = asyncio.Event()
        self._ended = self._behind = self._busy = False

    @abstractmethod
    def greet(self) -> None: ...

    @abstractmethod
    def hear(self, line: bytes) -> None:
        """Raises `Refusal` to answer with an error."""

    @abstractmethod
    def refuse(self, why: Words) -> None: ...

    @abstractmethod
    def report(self) -> None:
        """Tell the client how things stand now."""

    def dismissed(self, why: Words) -> None:
        """The client is no longer at its table, and did not ask to go."""
        self.refuse(why)

    def begin(self) -> None:
        self.session.subscribe(self._changed, self.dismissed)
        self.greet()

    async def run(self) -> int:
        try:
            self.begin()
            while (line := await self._next_line()) is not None and not self._ended:
                await self._take_turn(line)
        finally:
            self.session.disconnect()
        return 0

    def receive(self, data: bytes) -> None:
        if not data:
            self._reader.feed_eof()
        elif not self._ended:
            self._reader.feed_data(data)

    def resize(self, window: Window) -> None:  # noqa: B027 - lines have no size
        pass

    def end(self, why: Words | None) -> None:
        try:
            if why and not self._ended:
                self.refuse(why)
        finally:
            self._ended = True
            self._reader.feed_eof()
            self._clear.set()

    def _do_without_reports(self, request: Callable[[], object]) -> None:
        """So that the caller can give one answer, however many changes it makes."""
        self._busy = True
        try:
            request()
        finally:
            self._busy = False

    async def _take_turn(self, line: bytes) -> None:
        try:
            if len(line) > LONGEST_LINE:
                raise Refusal(
                    say("That line is too long. The limit is {most} bytes.", most=LONGEST_LINE)
                )
            self.hear(line.strip())
        except Refusal as refusal:
            self.refuse(refusal.words)
        except Exception as error:
            faults.report("A line", error)
            self.refuse(say("That hit a bug, and was not done."))
        await asyncio.sleep(0 if self._lines.take() else 1 / LINES_A_SECOND)
        if self.link.congested and not self._ended:
            self._clear.clear()
            self.link.when_clear(self._cleared)
            await self._clear.wait()

    async def _next_line(self) -> bytes | None:
        """An overlong line is read to its end and dropped, bar enough to show that it was long."""
        start = b""
        while True:
            try:
                return start + await self._reader.readuntil()
            except asyncio.LimitOverrunError as overrun:
                start = (await self._reader.readexactly(overrun.consumed))[: LONGEST_LINE + 1]
            except asyncio.IncompleteReadError as last:
                return start + last.partial or None

    def _changed(self) -> None:
        self._behind = self.link.congested
        if self._behind:
            self.link.when_clear(self._cleared)
        elif not (self._ended or self._busy):
            self.report()

    def _cleared(self) -> None:
        self._clear.set()
        if self._behind:
            self._changed()
