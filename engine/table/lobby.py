"""All the open tables: opening them, finding them, restoring them and letting them expire."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from gamenight.engine import faults
from gamenight.engine.codec import decoder
from gamenight.engine.game import Refusal
from gamenight.engine.rates import Guesses
from gamenight.engine.table import identity, seating
from gamenight.engine.table.clock import Timer
from gamenight.engine.table.identity import Identity
from gamenight.engine.table.invitation import Invitation
from gamenight.engine.table.match import Match, read_options
from gamenight.engine.table.pace import Pace
from gamenight.engine.table.record import Member, Record
from gamenight.engine.table.table import Services, Table
from gamenight.engine.text import quoted

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No vowels, so that no code spells a word."""

IDLE_SECONDS = 2 * 3600
UNFINISHED_SECONDS = 14 * 24 * 3600


@dataclass
class OpenTable:
    table: Table
    pace: Pace
    expiry: Timer | None = None
    outline: object = None
    """What the lobby's list shows of it."""


class Lobby:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.invitation: Invitation | None = None
        """How others get here. With none, only this terminal can."""
        self._guesses = Guesses(services.clock.now)
        self.subscribers: set[Callable[[], None]] = set()
        """Told when the list of tables changes."""
        self.damaged = 0
        """How many stored tables could not be read. They are left as they are."""
        self._open: dict[str, OpenTable] = {}
        for stored in services.journal.tables():
            self._restore(stored)

    def __iter__(self) -> Iterator[Table]:
        return (each.table for each in self._open.values())

    def tables_of(self, player: str) -> list[Table]:
        """Where they have a seat, latest first."""
        theirs = (table for table in self if _has_seat(table, player))
        return sorted(theirs, key=lambda table: -table.record.touched)

    def find(self, code: str, player: str, address: str) -> OpenTable:
        opened = self._open.get(code := code.strip().upper())
        if opened and (opened.table.is_public or _is_known_at(opened.table, player)):
            return opened
        self._check_may_guess(address)
        if opened is None:
            self._guesses.wrong(address)
            raise Refusal(f"No table has the code {quoted(code)}. A code is four letters.")
        return opened

    def guest(self, rejoin_code: str, address: str) -> Identity:
        """The guest that this code was given to."""
        self._check_may_guess(address)
        guest = identity.guest(rejoin_code)
        if not self.tables_of(guest.player) and not self.services.journal.knows(guest.player):
            self._guesses.wrong(address)
            raise Refusal("Nobody here has that rejoin code.")
        return guest

    def check_open(self, key: str, options: Mapping[str, object]) -> None:
        game = self.services.game(key)
        game.check(read_options(game, options))

    def open(self, key: str, options: Mapping[str, object], host: Member, listed: bool) -> str:
        """Open a table and return its code."""
        self._make_room()
        while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(4))) in self._open:
            pass
        table_id, now = secrets.token_hex(6), self.services.clock.date()
        record = Record(table_id, code, key, dict(options), (host,), host.id, listed, touched=now)
        self.services.journal.write(record)
        self._add(Table(self.services, record))
        return code

    def close(self, why: str) -> None:
        """Send everyone away and stop every timer. The tables stay in the journal."""
        for each in tuple(self._open.values()):
            for presence in tuple(each.table.present):
                each.table.dismiss(presence, why)
            each.table.presence_changed()
            if each.expiry:
                each.expiry.cancel()
        self._open.clear()

    def _check_may_guess(self, address: str) -> None:
        if not self._guesses.allowed(address):
            raise Refusal(f"Too many wrong codes. Wait {Guesses.SECONDS_EACH} seconds.")

    def _restore(self, stored: bytes) -> None:
        try:
            record: Record = decoder(Record).decode(stored)
            game = self.services.game(record.game)
            read_options(game, record.options)
            match = None
            if record.match:
                match = Match.restored(game, self.services.journal.moves(record.match))
                match.check_players(len(record.members))
            self._add(Table(self.services, record, match))
        except Exception as error:
            faults.report("Restoring a table", error)
            self.damaged += 1

    def _add(self, table: Table) -> None:
        opened = OpenTable(table, Pace(table))
        self._review(opened, None)
        table.observers.append(partial(self._review, opened))
        self._open[table.record.code] = opened

    def _review(self, opened: OpenTable, _: int | None) -> None:
        table, record, clock = opened.table, opened.table.record, self.services.clock
        status = table.status
        if opened.expiry:
            opened.expiry.cancel()
            opened.expiry = None
        if not table.present:
            wanted = seating.people(record)
            keep = UNFINISHED_SECONDS if status == "playing" else IDLE_SECONDS if wanted else 0
            seconds = max(0, record.touched + keep - clock.date())
            opened.expiry = clock.later(seconds, partial(self._expire, opened))
        outline = (record.game, record.members, record.listed, record.locked, status)
        if (outline, bool(table.present)) != opened.outline:
            opened.outline = (outline, bool(table.present))
            self._announce()

    def _expire(self, opened: OpenTable) -> None:
        if opened.expiry:
            opened.expiry.cancel()
        del self._open[opened.table.record.code]
        with suppress(Refusal):  # It will expire again after the next start.
            self.services.journal.forget(opened.table.record.id)
        self._announce()

    def _make_room(self) -> None:
        if len(self._open) < self.services.most_tables:
            return
        idle = [o for o in self._open.values() if o.expiry and o.table.status != "playing"]
        if not idle:
            raise Refusal(f"This server has its limit of {self.services.most_tables} tables.")
        self._expire(min(idle, key=lambda each: each.table.record.touched))

    def _announce(self) -> None:
        for subscriber in tuple(self.subscribers):
            try:
                subscriber()
            except Exception as error:
                faults.report("A lobby subscriber", error)


def _has_seat(table: Table, player: str) -> bool:
    playing = table.status == "playing"
    return any(m.player == player and (playing or not m.left) for m in table.record.members)


def _is_known_at(table: Table, player: str) -> bool:
    return _has_seat(table, player) or any(each.player == player for each in table.present)
