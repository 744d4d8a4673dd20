"""When a host is offered a way on without slow players: once they have had time to move."""

from collections.abc import Hashable

from gamenight.engine.clock import Clock
from gamenight.engine.play import commands as c
from gamenight.engine.play.entries import Offer

PATIENCE = 20
"""In seconds. Before that, the offer is only in the menu."""


class Patience:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._since = clock, 0.0
        self._step: Hashable = None
        self._slow: set[int] = set()
        self.offer: Offer | None = None

    def follow(self, going_on: Offer | None, step: Hashable, *, busy: bool) -> float | None:
        """Returns how soon the offer is due. The wait starts again for other players or moves.

        A host who is `busy` with a move of their own is offered nothing yet.
        """
        command = going_on.command if going_on else None
        slow = set(command.seats if isinstance(command, c.SkipSlow) else ())
        if step != self._step or slow.isdisjoint(self._slow):
            self._since = self._clock.now()
        self._step, self._slow = step, slow
        left = self._since + PATIENCE - self._clock.now()
        self.offer = going_on if left <= 0 and not busy else None
        return left if going_on and left > 0 else None
