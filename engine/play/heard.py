"""What one screen has seen of the chat."""

from collections.abc import Sequence

from gamenight.engine.play.view import TableView
from gamenight.engine.table.clock import Clock
from gamenight.engine.table.record import Remark

FRESH_SECONDS = 8


class Heard:
    """Which remarks are new enough to show, and how many made way before the chat was opened."""

    def __init__(self, clock: Clock, earlier: Sequence[Remark]) -> None:
        self._clock = clock
        self._heard = self._read = earlier[-1].number if earlier else -1
        self._showing: list[tuple[Remark, float]] = []

    @property
    def fresh(self) -> list[Remark]:
        return [remark for remark, _ in self._showing]

    @property
    def unread(self) -> int:
        """The latest is in plain sight for as long as it is fresh."""
        return max(0, self._heard - self._read - bool(self._showing))

    def follow(self, table: TableView, *, reading: bool) -> float | None:
        """Returns how soon a remark makes way."""
        now = self._clock.now()
        self._showing = [each for each in self._showing if each[1] > now]
        for remark in table.chat:
            if remark.number > self._heard:
                self._heard = remark.number
                self._showing.append((remark, now + FRESH_SECONDS))
        if reading:
            self._read = self._heard
        return self._showing[0][1] - now if self._showing else None
