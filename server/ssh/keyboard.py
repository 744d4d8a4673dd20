"""A remote terminal's bytes as key presses, clicks and pastes."""

import codecs
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

from gamenight.engine.rates import Allowance
from gamenight.engine.table.clock import Clock, Timer

LARGEST_PASTE = 4096
KEYS_A_SECOND = 100
_KEYS_AT_ONCE = 300
_QUIET = 0.5
_LONGEST_PASTE_SECONDS = 2
_WANTED = (
    events.Key,
    events.Paste,
    events.MouseDown,
    events.MouseUp,
    events.MouseScrollUp,
    events.MouseScrollDown,
)
_SEQUENCE = re.compile(r"\x1b\[[ -?]*[@-~]?")
_UNFINISHED = re.compile(r"\x1b\[[ -?]*\Z")
_LONGEST_SEQUENCE = 32
_PASTE_MARKS = ("\x1b[200~", "\x1b[201~")


class Keyboard:
    def __init__(
        self, clock: Clock, deliver: Callable[[Message], object], flooded: Callable[[], None]
    ) -> None:
        self._clock, self._deliver, self._flooded = clock, deliver, flooded
        self._bytes = Allowance(LARGEST_PASTE, LARGEST_PASTE / 2, clock.now)
        self._keys = Allowance(_KEYS_AT_ONCE, KEYS_A_SECOND, clock.now)
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._parser = XTermParser()
        self._deaf_until = 0.0
        self._unfinished, self._unfinished_until = "", 0.0
        self._tick: Timer | None = None
        self._reset: Timer | None = None

    def feed(self, data: bytes) -> None:
        if self._clock.now() < self._deaf_until or not self._bytes.take(len(data)):
            self._ignore_the_rest()
            return
        if not (text := self._whole_sequences(self._decoder.decode(data))):
            return  # The parser takes an empty string for the end of input.
        self._parse(self._parser.feed(text))
        if "\x1b" in text or self._tick:
            # A lone Escape is known only by the silence after it.
            self._cancel_tick()
            self._tick = self._clock.later(constants.ESCAPE_DELAY + 0.01, self._after_silence)
        if "[200~" in text and not self._reset:
            # A paste whose end never comes would swallow every later key.
            self._reset = self._clock.later(_LONGEST_PASTE_SECONDS, self._start_afresh)

    def close(self) -> None:
        self._start_afresh()

    def _whole_sequences(self, text: str) -> str:
        """The parser would type out a sequence that is cut or unknown, digits and all, as moves."""
        now = self._clock.now()
        text = (self._unfinished if now < self._unfinished_until else "") + text
        self._unfinished, self._unfinished_until = "", now + _QUIET
        if cut := _UNFINISHED.search(text):
            text, self._unfinished = text[: cut.start()], cut[0][: _LONGEST_SEQUENCE + 1]
        return _SEQUENCE.sub(lambda found: found[0] * _is_known(found[0]), text)

    def _parse(self, messages: Iterable[Message]) -> None:
        try:
            wanted = [message for message in messages if isinstance(message, _WANTED)]
        except Exception:  # The parser trusts its terminal, and dies of a malformed sequence.
            self._start_afresh()
            return
        if not self._keys.take(len(wanted)):
            self._ignore_the_rest()
            return
        for message in wanted:
            self._deliver(message)

    def _after_silence(self) -> None:
        self._tick = None
        self._parse(self._parser.tick())

    def _ignore_the_rest(self) -> None:
        """Drop a flood to its end, so that its tail is not taken for commands."""
        if self._clock.now() >= self._deaf_until:
            self._start_afresh()
            self._flooded()
        self._deaf_until = self._clock.now() + _QUIET

    def _start_afresh(self) -> None:
        self._cancel_tick()
        if self._reset:
            self._reset.cancel()
        self._parser, self._reset = XTermParser(), None

    def _cancel_tick(self) -> None:
        if self._tick:
            self._tick.cancel()
        self._tick = None


@lru_cache(maxsize=256)
def _is_known(sequence: str) -> bool:
    with suppress(Exception):
        if len(sequence) <= _LONGEST_SEQUENCE:
            return sequence in _PASTE_MARKS or bool(list(XTermParser().feed(sequence)))
    return False
