"""A remote terminal's key presses, clicks and pastes, within limits."""

from collections.abc import Callable, Iterable

from textual import events
from textual.message import Message

from gamenight.engine.clock import Clock, Timer
from gamenight.engine.rates import Allowance
from gamenight.tui.terminal.key_parser import ESCAPE_SECONDS, Answer, KeyParser

LARGEST_PASTE = 4096
KEYS_A_SECOND = 100
_KEYS_AT_ONCE = 300
_QUIET = 0.5
_LONGEST_PASTE_SECONDS = 2
_WANTED = (
    *(events.Key, events.Paste, events.MouseDown, events.MouseUp),
    *(events.MouseScrollUp, events.MouseScrollDown, Answer),
)


class Keyboard:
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
            self._reset = self._clock.later(_LONGEST_PASTE_SECONDS, self._start_afresh)

    def close(self) -> None:
        self._start_afresh()

    def _pass_on(self, messages: Iterable[Message]) -> None:
        wanted = [message for message in messages if isinstance(message, _WANTED)]
        if not self._keys.take(sum(not isinstance(each, Answer) for each in wanted)):
            self._ignore_the_rest()
            return
        for message in wanted:
            self._deliver(message)

    def _after_silence(self) -> None:
        self._tick = None
        self._pass_on(self._parser.tick())

    def _ignore_the_rest(self) -> None:
        """Drop a flood to its end, so that its tail is not taken for commands."""
        if self._clock.now() >= self._deaf_until:
            self._start_afresh()
            self._flooded()
        self._deaf_until = self._clock.now() + _QUIET

    def _start_afresh(self) -> None:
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
        self._tick = None
