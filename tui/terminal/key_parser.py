"""A terminal's bytes as Textual's events.

Textual's parser types out a sequence that is cut, late or unknown, digits and all, and here each of
those could be a move. So it is given only whole sequences that it knows.
"""

import codecs
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from textual.message import Message

from gamenight.tui.terminal.internals import XTermParser

ESCAPE_SECONDS = 0.1
"""A lone Escape is known only by the silence after it."""
_PATIENCE = 5
"""How long the rest of a sequence is waited for."""
_LONGEST, _LONGEST_KEY = 512, 32

_ESCAPE_KEY = "\x1b[27u"
_PASTE_MARKS = ("\x1b[200~", "\x1b[201~")
_WHOLE = re.compile(
    rb"""\x1b(?:
        \[M(?P<mouse>...)                 # an old-style mouse report
      | \[\[.                             # the Linux console's function keys
      | \[\d+\$(?!y)                      # rxvt's shifted keys
      | \[(?![M\[])[ -?]*[@-~]            # any other control sequence
      | O\d*[@-~]                         # the keypad, and arrows in application mode
      | [P\]_^][^\x07\x1b]*(?:\x07|\x1b\\) # a terminal's answer
    )""",
    re.VERBOSE | re.DOTALL,
)
_BEGUN = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]*|O\d*|[P\]_^][^\x07\x1b]*\x1b?)?", re.DOTALL)
_AN_ANSWERS_START = re.compile(rb"P[>01]|_G|\[[?60]|\]1")
_ANSWER = re.compile(rb"\x1b(?:[P_].*|\]11;.*|\[\?[\d;]*[cS]|\[6;[\d;]*t|\[0n)", re.DOTALL)


class Answer(Message):
    """What the terminal says of itself."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class KeyParser:
    """It stands in for Textual's parser, on a remote terminal and on this process's own."""

    def __init__(self, debug: bool = False, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._parser = now, XTermParser()
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._held, self._held_since = b"", 0.0
        self._escaped_at = float("-inf")

    @property
    def awaits_silence(self) -> bool:
        return self._held == b"\x1b"

    def feed(self, data: str | bytes) -> Iterable[Message]:
        data, now = data.encode() if isinstance(data, str) else data, self._now()
        if self._held and (now < self._held_since + _PATIENCE or _ends_an_answer(self._held, data)):
            data = self._held + data
        elif (now < self._escaped_at + _PATIENCE and data[:1] in (b"[", b"O")) or (
            self._escaped_at > float("-inf") and _AN_ANSWERS_START.match(data)
        ):
            data = b"\x1b" + data  # That Escape was the start of this.
        self._held, self._held_since, self._escaped_at = b"", now, float("-inf")
        answers: list[Message] = []
        text = "".join(self._pieces(data, answers))
        # Textual's parser takes nothing for the end of input.
        return [*answers, *(self._parser.feed(text) if text else ())]

    def tick(self) -> Iterable[Message]:
        if not self.awaits_silence or self._now() < self._held_since + ESCAPE_SECONDS:
            return ()
        self._held, self._escaped_at = b"", self._now()
        return self._parser.feed(_ESCAPE_KEY)

    def _pieces(self, data: bytes, answers: list[Message]) -> Iterable[str]:
        at = 0
        while (start := data.find(b"\x1b", at)) >= 0:
            yield self._decoder.decode(data[at:start])
            if whole := _WHOLE.match(data, start):
                if _ANSWER.fullmatch(whole[0]):
                    answers.append(Answer(whole[0][:_LONGEST].decode(errors="replace")))
                else:
                    yield _mouse_report(whole["mouse"]) if whole["mouse"] else _if_known(whole[0])
                at = whole.end()
            elif (begun := _BEGUN.match(data, start)) and begun.end() == len(data):
                self._held = begun[0][:_LONGEST]
                return
            elif begun and len(begun[0]) > 1:  # Something else broke in on it.
                at = begun.end() - begun[0].endswith(b"\x1b")
            elif with_alt := _if_known(data[start : start + 2]):
                yield with_alt
                at = start + 2
            else:
                yield _ESCAPE_KEY
                at = start + 1
        yield self._decoder.decode(data[at:])


def _ends_an_answer(held: bytes, data: bytes) -> bool:
    """However late it comes. One byte by itself is more likely a key."""
    whole = _WHOLE.match(held + data)
    return bool(whole and _ANSWER.fullmatch(whole[0]) and (len(data) > 1 or len(held) > 2))


@lru_cache(maxsize=256)
def _if_known(sequence: bytes) -> str:
    text = sequence.decode(errors="replace")
    with suppress(Exception):  # The parser trusts its terminal, and dies of a malformed sequence.
        if len(text) <= _LONGEST_KEY and "\x1b" not in text[1:]:
            return text if text in _PASTE_MARKS or list(XTermParser().feed(text)) else ""
    return ""


def _mouse_report(report: bytes) -> str:
    """In today's form. The old one has a button of 3 for any release."""
    button, x, y = (max(0, each - 32) for each in report)
    return f"\x1b[<0;{x};{y}m" if button & 67 == 3 else f"\x1b[<{button};{x};{y}M"
