"""The handle that a screen, a line protocol or a hot seat holds on a table."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from gamenight.engine.game import Refusal
from gamenight.engine.play.hosting import Hosting
from gamenight.engine.rates import Allowance
from gamenight.engine.table import seating
from gamenight.engine.table.pace import Pace
from gamenight.engine.table.record import Member, Remark
from gamenight.engine.table.table import Presence, Table
from gamenight.engine.table.view import TableView
from gamenight.engine.text import REMARK_CELLS, checked

KEPT_REMARKS = 30


class Seat:
    """One person's place at a table, seated or watching. A refused request changes nothing."""

    def __init__(self, table: Table, pace: Pace, presence: Presence, talk: Allowance) -> None:
        self._table, self._pace, self._presence, self._talk = table, pace, presence, talk

    @property
    def ended(self) -> str | None:
        """Why this handle no longer works, if it does not."""
        return self._presence.ended

    def subscribe(self, on_change: Callable[[], None]) -> None:
        """Be told of every change. Note it and return: ask for the view when you are ready."""
        self._presence.on_change = on_change

    def view(self) -> TableView:
        return self._table.view(self._presence)

    def act(self, action: object) -> None:
        self._table.act(self._number(), action)

    def say(self, text: str) -> None:
        self._check_open()
        record, text = self._table.record, checked(text, "A message", REMARK_CELLS)
        if not self._talk.take():
            raise Refusal("You are chatting very fast. Wait a moment.")
        number = record.chat[-1].number + 1 if record.chat else 0
        seat = seating.seat_of(record, self._presence.member)
        name = f"{self._presence.name} (watching)" if seat is None else self._presence.name
        chat = (*record.chat, Remark(number, name, text, seat))[-KEPT_REMARKS:]
        self._table.save(replace(record, chat=chat))

    def host(self) -> Hosting:
        self._number()
        if self._presence.player != self._table.host:
            raise Refusal("Only the table's host can do that.")
        return Hosting(self._table, self._presence.player)

    def hurry(self) -> None:
        """Stop the bots from pausing, if nobody else is here to need the pause."""
        if all(each.player == self._presence.player for each in self._table.present):
            self._pace.hurry()

    def rename(self, name: str) -> None:
        """A name at a table can change only in the waiting room."""
        table, record = self._table, self._table.record
        seat = seating.seat_of(record, self._presence.member)
        if not self.ended and seat is not None and table.status == "waiting":
            table.save(seating.rename(record, seat, name))
            self._presence.name = name

    def bring_companion(self, name: str) -> "Seat":
        """Seat another person who shares this terminal."""
        self._number()
        table, player, name = self._table, self._presence.player, seating.valid_name(name)
        if table.status != "waiting":
            raise Refusal("Players can be added between games.")
        if table.record.locked and player != table.host:
            raise Refusal("The host has locked this table.")
        member = Member(secrets.token_hex(8), name, player)
        table.save(seating.add(table.record, table.game, member))
        table.present.append(presence := Presence(player, name, member.id))
        table.presence_changed()
        return Seat(table, self._pace, presence, self._talk)

    def leave(self) -> None:
        """Get up for good. During a game the seat stays, so that they can think again."""
        if self.ended:
            return
        table, seat = self._table, seating.seat_of(self._table.record, self._presence.member)
        self.drop()
        if seat is None:
            return
        record = seating.change(table.record, seat, left=True)
        with suppress(Refusal):
            table.save(seating.cleared(record) if table.status == "waiting" else record)

    def drop(self) -> None:
        """The connection is gone. The seat is kept."""
        self._presence.on_change = None
        if not self.ended:
            self._table.dismiss(self._presence, "You have left the table.")
            self._table.presence_changed()

    def _check_open(self) -> None:
        if self.ended:
            raise Refusal(self.ended)

    def _number(self) -> int:
        self._check_open()
        seat = seating.seat_of(self._table.record, self._presence.member)
        if seat is None:
            raise Refusal("You are watching, not playing.")
        return seat
