"""A Textual app on a terminal at the other end of a link."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, ClassVar

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from gamenight.engine.clock import Clock, Timer
from gamenight.engine.rates import Allowance
from gamenight.engine.words.message import Words, say
from gamenight.server.link import GOODBYE, Link, Window
from gamenight.tui.app import GameNightApp
from gamenight.tui.terminal.display import ENTER_SCREEN, LEAVE_SCREEN
from gamenight.tui.terminal.key_parser import ESCAPE_SECONDS, Answer, KeyParser

LARGEST = Size(320, 100)
_RESIZE_SECONDS, _RECEIPT_SECONDS = 0.1, 2
_RESIZE_SECONDS_A_CELL = 2e-5
"""A large screen is dear to lay out, so it is resized less often."""

CRASHED = say("Sorry, your screen hit a bug. Connect again to go on.")

LARGEST_PASTE = 4096
KEYS_A_SECOND = 100
_KEYS_AT_ONCE = 300
_QUIET = 0.5
_LONGEST_PASTE_SECONDS = 2
_WANTED = (
    *(events.Key, events.Paste, events.MouseDown, events.MouseUp),
    *(events.MouseScrollUp, events.MouseScrollDown, Answer),
)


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
            self._keyboard.start_afresh()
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


class Keyboard:
    """A remote terminal's key presses, clicks and pastes, within limits."""

    def __init__(
        self, clock: Clock, deliver: Callable[[Message], object], flooded: Callable[[], None]
    ) -> None:
        self._clock, self._deliver, self._flooded = clock, deliver, flooded
        self._bytes = Allowance(LARGEST_PASTE, LARGEST_PASTE / 2, clock.now)
        self._keys = Allowance(_KEYS_AT_ONCE, KEYS_A_SECOND, clock.now)
        self._parser = KeyParser(now=clock.now)
        self._deaf_until = 0.0
        self._tick: Timer | None = None
        self._reset: Timer | None = None

    def feed(self, data: bytes) -> None:
        if self._clock.now() < self._deaf_until or not self._bytes.take(len(data)):
            self._ignore_the_rest()
            return
        self._cancel_tick()
        self._pass_on(self._parser.feed(data))
        if self._parser.awaits_silence:
            self._tick = self._clock.later(ESCAPE_SECONDS + 0.01, self._after_silence)
        if b"\x1b[201~" in data:
            self._cancel_reset()
        if data.rfind(b"[200~") > data.rfind(b"[201~") and not self._reset:
            # A paste whose end never comes would swallow every later key.
            self._reset = self._clock.later(_LONGEST_PASTE_SECONDS, self.start_afresh)

    def _pass_on(self, messages: Iterable[Message]) -> None:
        wanted = [message for message in messages if isinstance(message, _WANTED)]
        if not self._keys.take(sum(not isinstance(each, Answer) for each in wanted)):
            self._ignore_the_rest()
            return
        for message in wanted:
            self._deliver(message)

    def _after_silence(self) -> None:
        self._pass_on(self._parser.tick())

    def _ignore_the_rest(self) -> None:
        """Drop a flood to its end, so that its tail is not taken for commands."""
        if self._clock.now() >= self._deaf_until:
            self.start_afresh()
            self._flooded()
        self._deaf_until = self._clock.now() + _QUIET

    def start_afresh(self) -> None:
        self._cancel_tick()
        self._cancel_reset()
        self._parser = KeyParser(now=self._clock.now)

    def _cancel_reset(self) -> None:
        if self._reset:
            self._reset.cancel()
        self._reset = None

    def _cancel_tick(self) -> None:
        if self._tick:
            self._tick.cancel()
