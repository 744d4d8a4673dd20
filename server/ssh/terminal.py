"""A Textual app on a terminal at the other end of a link."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from gamenight.engine.clock import Clock, Timer
from gamenight.engine.words.message import Words, say
from gamenight.server.link import GOODBYE, Link, Window
from gamenight.server.ssh.keyboard import Keyboard
from gamenight.tui.app import GameNightApp
from gamenight.tui.terminal.display import ENTER_SCREEN, LEAVE_SCREEN
from gamenight.tui.terminal.key_parser import Answer

LARGEST = Size(320, 100)
_RESIZE_SECONDS, _RECEIPT_SECONDS = 0.1, 2
_RESIZE_SECONDS_A_CELL = 2e-5
"""A large screen is dear to lay out, so it is resized less often."""

CRASHED = say("Sorry, your screen hit a bug. Your seat is kept: connect again to go on.")


def _screen_size(window: Window) -> Size:
    """No larger than `LARGEST`, and 80 by 24 for a client that gives no size."""
    return Size(min(window.columns or 80, LARGEST.width), min(window.rows or 24, LARGEST.height))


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
    def __init__(self, link: Link, make_app: AppMaker, clock: Clock, window: Window) -> None:
        self._link, self._make_app, self._clock, self._window = link, make_app, clock, window
        self._keyboard = Keyboard(clock, self._deliver, self._flooded)
        self._app: GameNightApp | None = None
        self._early: list[Message] = []
        """What was typed before the app could take it."""
        self._resizing: Timer | None = None
        self._next_resize = 0.0
        self._dropping, self._receipt = False, asyncio.Event()
        self._farewell: Words | None = None

    async def run(self) -> int:
        app = self._make_app(type("LinkDriver", (_LinkDriver,), {"paint": self.paint}))
        app.cell_size = lambda: self._window.cell
        self._link.write(ENTER_SCREEN.encode())
        try:
            await app.run_async(size=_screen_size(self._window), auto_pilot=self._ready)
            await self._last_receipt(app)
        finally:
            self._keyboard.close()
            if self._resizing:
                self._resizing.cancel()
            words = app.text(CRASHED if app.crashed else self._farewell or GOODBYE)
            if app.session.at_table and (code := app.session.player.rejoin_code):
                words += "\r\n" + app.text(say("Your rejoin code is {code}.", code=code))
            app.release()
            self._link.write(f"{LEAVE_SCREEN}{words}\r\n".encode())
            self._app = None
        return int(app.crashed)

    def receive(self, data: bytes) -> None:
        if data:
            self._keyboard.feed(data)
        else:
            self.end(None)

    def resize(self, window: Window) -> None:
        self._window = window
        if not self._resizing:
            wait = max(_RESIZE_SECONDS, self._next_resize - self._clock.now())
            self._resizing = self._clock.later(wait, self._resized)

    def end(self, why: Words | None) -> None:
        if self._farewell is None:
            self._farewell = why or GOODBYE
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

    async def _last_receipt(self, app: GameNightApp) -> None:
        """If it came after the goodbye, it would be typed into the player's shell."""
        if app.outbox.awaits_a_receipt and self._farewell is None:
            self._receipt.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._receipt.wait(), _RECEIPT_SECONDS)

    def _deliver(self, message: Message) -> None:
        if isinstance(message, Answer) and self._app and self._app.is_ending:
            self._app.outbox.receipt()
            if not self._app.outbox.awaits_a_receipt:
                self._receipt.set()
        elif self._app:
            self._app.post_message(message)
        else:
            self._early.append(message)

    def _flooded(self) -> None:
        if self._app:
            self._app.warn(say("That was too much input at once, so it was ignored."))

    def _resized(self) -> None:
        self._resizing = None
        self._deliver(events.Resize(size := _screen_size(self._window), size))
        self._next_resize = self._clock.now() + size.area * _RESIZE_SECONDS_A_CELL

    def _caught_up(self) -> None:
        self._dropping = False
        if self._app:
            self._app.repaint()
