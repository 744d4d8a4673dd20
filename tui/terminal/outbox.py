"""Sending to a terminal no faster than it says that things arrive.

A link can hold megabytes, so on a slow one a screen would show frames that are long out of date.
Here what does not fit waits, row by row, and a newer frame replaces what it covers.
"""

import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from rich.cells import cell_len

from gamenight.engine.clock import Clock, Timer
from gamenight.tui.terminal.abilities import RECEIPT
from gamenight.tui.terminal.display import lines_of

_UNSEEN = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]|[\r\n]")
_LEAST_WINDOW, _FIRST_WINDOW, _MOST_WINDOW = 12_000, 24_000, 1_000_000
_KEPT_FOR_TEXT = 8_000
"""Pictures leave this much room, so that the answer to a key never waits for a receipt."""
_BETWEEN_RECEIPTS = 4_000
_QUEUE_SECONDS = 0.25
"""How long what is sent may wait on the way, beyond the link's own delay."""
_LOST_SECONDS = 5
_BEHIND_SECONDS, _LONGEST_GAP = 2, 0.5
"""A longer gap between receipts is a pause, and says nothing about the link's speed."""


class _Stretch(NamedTuple):
    start: int
    end: int
    codes: str


class Outbox:
    def __init__(
        self, clock: Clock, write: Callable[[str], None], reduce: Callable[[str], str]
    ) -> None:
        """`reduce` fits a frame to the terminal."""
        self._clock, self._write, self._reduce = clock, write, reduce
        self.on_room: Callable[[], None] = lambda: None
        self.gives_receipts = False
        self.is_slow = False
        """Whether the screen has ever been behind for so long that frames should be cheaper."""
        self._behind_for = self._heard_at = 0.0
        self._rows: dict[str, list[_Stretch]] = {}
        self._asked: deque[tuple[float, int]] = deque()
        """When each receipt was asked for, and how many bytes it stands for."""
        self._unasked, self._window, self._quickest = 0, _FIRST_WINDOW, float("inf")
        self._giving_up: Timer | None = None

    @property
    def awaits_a_receipt(self) -> bool:
        return self.gives_receipts and bool(self._asked)

    @property
    def room_for_pictures(self) -> int:
        return 0 if self._rows else self._room - _KEPT_FOR_TEXT

    def ask(self, questions: str) -> None:
        """The first receipt shows that this terminal gives them."""
        if questions:
            self._asked.append((self._clock.now(), 0))
            self._write(questions + RECEIPT)

    def frame(self, codes: str) -> str:
        """Returns what of it to write now."""
        if not self.gives_receipts:
            return self._reduce(codes)
        if not self._rows and len(codes) < 3 * self._room:  # Reducing leaves about a third.
            return self._counted(self._reduce(codes))
        if not self._rows:
            self._behind_for, self._heard_at = 0, self._clock.now()
        opening, lines = lines_of(codes)
        for move, row, column, line in lines:
            if width := cell_len(_UNSEEN.sub("", line)):
                new = _Stretch(int(column), int(column) + width, move + line.rstrip("\r\n"))
                older = self._rows.pop(row, [])
                uncovered = (x for x in older if x.start < new.start or x.end > new.end)
                self._rows[row] = [*uncovered, new]
        return self._reduce(opening) + self._next_rows()

    def picture(self, codes: str) -> None:
        self._write(self._counted(codes))

    def receipt(self) -> None:
        if not self._asked:
            return
        full, (when, size) = self._room < self._window / 2, self._asked.popleft()
        self._quickest = min(self._quickest, took := self._clock.now() - when)
        if took > self._quickest + _QUEUE_SECONDS:
            self._window = max(_LEAST_WINDOW, self._window - size // 2)
        elif full:
            self._window = min(_MOST_WINDOW, self._window + size)
        self.gives_receipts = True
        if self._rows:
            self._behind_for += min(_LONGEST_GAP, self._clock.now() - self._heard_at)
            self._heard_at = self._clock.now()
            self.is_slow |= self._behind_for > _BEHIND_SECONDS
        self._go_on()

    def close(self) -> None:
        self._rows.clear()
        if self._giving_up:
            self._giving_up.cancel()

    @property
    def _room(self) -> int:
        on_the_way = self._unasked + sum(size for _, size in self._asked)
        return self._window + _KEPT_FOR_TEXT - on_the_way

    def _next_rows(self) -> str:
        """Those that changed last go first: they may be the answer to a key."""
        parts = []
        while self._rows and self._room > 0:
            codes = "".join(each.codes for each in self._rows.popitem()[1])
            parts.append(self._counted(self._reduce(codes)))
        return "".join(parts)

    def _counted(self, codes: str) -> str:
        if self.gives_receipts:
            self._unasked += len(codes.encode(errors="replace"))
        if self._unasked < max(_BETWEEN_RECEIPTS, self._window // 4):
            return codes
        self._asked.append((self._clock.now(), self._unasked))
        self._unasked = 0
        self._giving_up = self._giving_up or self._clock.later(_LOST_SECONDS, self._give_up)
        return codes + RECEIPT

    def _give_up(self) -> None:
        """A receipt can be lost, as in a flood of input. One at a time, in case it is only slow."""
        if self._asked:
            self._asked.popleft()
        self._go_on()

    def _go_on(self) -> None:
        if self._giving_up:
            self._giving_up.cancel()
        waiting = bool(self._asked)
        self._giving_up = self._clock.later(_LOST_SECONDS, self._give_up) if waiting else None
        self._write(self._next_rows())
        self.on_room()
