"""A Textual app on a terminal at the other end of a link."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from gamenight.engine.table.clock import Clock, Timer
from gamenight.server.link import Link
from gamenight.server.ssh.keyboard import Keyboard
from gamenight.tui.app import GameNightApp
from gamenight.tui.display import ENTER_SCREEN, LEAVE_SCREEN

LARGEST = Size(320, 100)
_RESIZE_SECONDS = 0.1

CRASHED = "Sorry, your screen hit a bug. Your seat is kept: connect again to go on."


def sensible(width: int, height: int) -> Size:
    return Size(min(width or 80, LARGEST.width), min(height or 24, LARGEST.height))


AppMaker = Callable[[type[Driver]], GameNightApp]


class _LinkDriver(Driver):
    paint: ClassVar[Callable[[str], None]]

    def write(self, data: str) -> None:
        type(self).paint(data)

    def start_application_mode(self) -> None:
        """The terminal does this itself, so that it is undone however the app ends."""

    def stop_application_mode(self) -> None: ...

    def disable_input(self) -> None: ...


class RemoteTerminal:
    def __init__(self, link: Link, make_app: AppMaker, clock: Clock, size: tuple[int, int]) -> None:
        self._link, self._make_app, self._clock, self._size = link, make_app, clock, sensible(*size)
        self._keyboard = Keyboard(clock, self._deliver, self._flooded)
        self._app: GameNightApp | None = None
        self._early: list[Message] = []
        """What was typed before the app could take it."""
        self._resizing: Timer | None = None
        self._dropping = False
        self._farewell: str | None = None

    async def run(self) -> int:
        app = self._make_app(type("LinkDriver", (_LinkDriver,), {"paint": self.paint}))
        self._link.write(ENTER_SCREEN.encode())
        try:
            await app.run_async(size=self._size, auto_pilot=self._ready)
        finally:
            self._keyboard.close()
            if self._resizing:
                self._resizing.cancel()
            words = CRASHED if app.crashed else self._farewell or "Thanks for playing."
            connection = app.connection
            if connection.visit and (code := connection.identity.rejoin_code):
                words += f"\r\nYour rejoin code is {code}."
            app.release()
            self._link.write(f"{LEAVE_SCREEN}{words}\r\n".encode())
            self._app = None
        return int(app.crashed)

    def receive(self, data: bytes) -> None:
        if data:
            self._keyboard.feed(data)
        else:
            self.end("")

    def resize(self, width: int, height: int) -> None:
        self._size = sensible(width, height)
        if not self._resizing:
            self._resizing = self._clock.later(_RESIZE_SECONDS, self._resized)

    def end(self, why: str) -> None:
        if self._farewell is None:
            self._farewell = why
            if self._app:
                self._app.exit()

    def paint(self, codes: str) -> None:
        """Frames that a client is not reading are dropped. It gets a whole new one later."""
        if self._dropping:
            return
        if self._link.congested:
            self._dropping = True
            self._link.when_clear(self._caught_up)
        else:
            self._link.write(codes.encode())

    async def _ready(self, pilot: Any) -> None:
        self._app = app = pilot.app
        if self._farewell is not None:
            app.exit()
        while self._early:
            app.post_message(self._early.pop(0))

    def _deliver(self, message: Message) -> None:
        if self._app:
            self._app.post_message(message)
        else:
            self._early.append(message)

    def _flooded(self) -> None:
        if self._app:
            self._app.warn("That was too much input at once, so it was ignored.")

    def _resized(self) -> None:
        self._resizing = None
        self._deliver(events.Resize(self._size, self._size))

    def _caught_up(self) -> None:
        self._dropping = False
        if self._app:
            self._app.repaint()
