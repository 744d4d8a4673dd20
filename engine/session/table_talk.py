"""What one screen has seen of the chat and of the reactions."""

from gamenight.engine.clock import Clock
from gamenight.engine.session.at_table import AtTable
from gamenight.engine.session.view import TableView
from gamenight.engine.table.chat import Reaction
from gamenight.engine.table.record import Remark

FRESH_SECONDS, REACTION_SECONDS = 8, 4


class TableTalk:
    """Which remarks are new enough to show, and how many made way before the chat was opened."""

    def __init__(self, clock: Clock, at_table: AtTable, table: TableView) -> None:
        self._clock, self._at_table, earlier = clock, at_table, table.chat
        self._felt = table.reactions[-1].number if table.reactions else -1
        self._reactions: list[tuple[Reaction, float]] = []
        self._heard = earlier[-1].number if earlier else -1
        self._showing: list[tuple[Remark, float]] = []

    @property
    def fresh(self) -> list[Remark]:
        return [remark for remark, _ in self._showing]

    @property
    def reactions(self) -> list[Reaction]:
        return [reaction for reaction, _ in self._reactions]

    @property
    def unread(self) -> int:
        """The latest is in plain sight for as long as it is fresh."""
        in_sight = 1 if self._showing else 0
        return max(0, len(self._at_table.unread) - in_sight)

    def follow(self, table: TableView, *, reading: bool) -> float | None:
        """Returns how soon a remark makes way."""
        now = self._clock.now()
        self._showing = [each for each in self._showing if each[1] > now]
        for remark in table.chat:
            if remark.number > self._heard:
                self._heard = remark.number
                self._showing.append((remark, now + FRESH_SECONDS))
        if reading:
            self._at_table.read_the_chat()
        self._reactions = [each for each in self._reactions if each[1] > now]
        for reaction in (each for each in table.reactions if each.number > self._felt):
            self._felt = reaction.number
            self._reactions.append((reaction, now + REACTION_SECONDS))
        ends = [until for _, until in (*self._showing[:1], *self._reactions[:1])]
        return min(ends) - now if ends else None
