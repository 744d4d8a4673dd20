"""All the open tables: opening them, finding them, restoring them and letting them expire."""

import hmac
import secrets
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from gamenight.engine import faults
from gamenight.engine.clock import Timer
from gamenight.engine.game.codec import decoder
from gamenight.engine.group.groups import Groups
from gamenight.engine.rates import Allowances, Guesses, Quota
from gamenight.engine.table import erasing, seating, watchers
from gamenight.engine.table.blanking import blank_cards
from gamenight.engine.table.invitation import Invitation
from gamenight.engine.table.match import Match, without_missing_content
from gamenight.engine.table.pace import Pace
from gamenight.engine.table.player import Player, code_from, guest, random_code
from gamenight.engine.table.record import Record
from gamenight.engine.table.table import Services, Table
from gamenight.engine.words.message import Words, filled, say, say_count, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No vowels, so that no code spells a word."""

IDLE_SECONDS = 2 * 3600
UNFINISHED_SECONDS = 14 * 24 * 3600
_TABLES_SAFE_FROM_ONE_ADDRESS = 10
_KEPT_INVITED = 200
_CLOSED = say("gamenight has ended.")


class NoSuchTable(Refusal): ...


@dataclass
class OpenTable:
    table: Table
    pace: Pace
    origin: str
    """The address that opened it. That is not stored, so a restored table has its host here."""
    expiry: Timer | None = None
    outline: object = None
    """What the lobby's list shows of it."""
    invited: deque[str] = field(default_factory=lambda: deque(maxlen=_KEPT_INVITED))
    """The players who came by its QR code."""


class Lobby:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.invitation: Invitation | None = None
        """How others get here. With none, only this terminal can."""
        now = services.clock.now
        self._guesses, self._secret = Guesses(now), secrets.token_bytes(16)
        self.talk = Quota(Allowances(8, 1, now), Allowances(80, 10, now))
        self._openings = Quota(Allowances(10, 0.2, now), Allowances(60, 0.5, now))
        self.subscribers: set[Callable[[], None]] = set()
        """Told when the list of tables changes."""
        self.damaged = 0
        """How many stored tables could not be read. They are left as they are."""
        self._open: dict[str, OpenTable] = {}
        self.groups = Groups(services, self.close_table)
        for stored in services.journal.tables():
            self._restore(stored)
        self.groups.erase_unplayed()
        self.put_away_erased_games()

    def __iter__(self) -> Iterator[Table]:
        return (each.table for each in self._open.values())

    def tables_of(self, player: str) -> list[Table]:
        """Where they have a seat, latest first."""
        theirs = (table for table in self if _has_seat(table, player))
        return sorted(theirs, key=lambda table: -table.record.touched)

    def last_watched_by(self, player: str) -> Table | None:
        theirs = (table for table in self if watchers.find(table.record, player))
        return max(theirs, key=lambda table: table.record.touched, default=None)

    def find(self, code: str, player: str, address: str) -> OpenTable:
        """Whoever is known to have the code is not guessing, and is never slowed."""
        opened = self._open.get(code := code.strip().upper())
        if opened and (opened.table.is_public or self._is_known_at(opened, player)):
            return opened
        self._check_may_guess(player, address)
        if opened is None:
            self._guesses.take(player, address)
            advice = say("Check it with the host.")
            if not (len(code) == 4 and code.isalpha()):
                advice = say("A code is four letters.")
            wrong = say("No table has the code {code}.", code=quoted(code))
            raise NoSuchTable(sentences(wrong, advice))
        return opened

    def change_invitation(self, invitation: Invitation) -> None:
        """Every screen that shows it is drawn again."""
        before, self.invitation = self.invitation, invitation
        if invitation != before:
            for table in list(self):
                if table.present:
                    table.visits_changed()
            self._announce()

    def invite(self, code: str, player: str) -> None:
        """They have shown that they were given this table's code."""
        self._open[code].invited.append(player)

    def guest(self, rejoin_code: str, asker: str, address: str) -> Player:
        """The player that this code was given to."""
        if not rejoin_code.strip():
            raise Refusal(say("The rejoin code is missing."))
        self._check_may_guess(asker, address)
        found = guest(rejoin_code)
        if not self._knows(found.id):
            for holder in (each for table in self for each in table.record.seats):
                if holder.player and self.lent_code(holder.player) == found.rejoin_code:
                    return Player(holder.player, marks=holder.marks)
            for member in (each for group in self.groups for each in group.record.members):
                if self.lent_code(member.player) == found.rejoin_code:
                    return Player(member.player)
            self._guesses.take(asker, address)
            raise Refusal(say("Nobody here has that rejoin code."))
        return found

    def lent_code(self, player: str) -> str:
        """A rejoin code for someone who has a key.

        In this run, it lasts while they have a seat or a group.
        """
        return code_from(hmac.digest(self._secret, player.encode(), "sha256"))

    def count_an_opening(self, player: str, address: str) -> None:
        if not self._openings.take(player, address):
            raise Refusal(say("You are opening tables very fast. Wait a few seconds."))

    def open(self, record: Record, address: str) -> Table:
        """It is given its id and its code here."""
        self._make_room(origin := address or record.host)
        while (code := random_code(4, CODE_LETTERS)) in self._open:
            pass
        now = self.services.clock.date()
        record = replace(record, id=secrets.token_hex(6), code=code, touched=now)
        self.services.journal.write(record)
        self._add(table := Table(self.services, record), origin)
        return table

    def close_table(self, table: Table, why: Words) -> None:
        """Its finished games stay."""
        table.close(why)
        self._expire(self._open[table.record.code])

    def erase_history(self, player: str) -> None:
        """Their finished games go, and all that they brought goes from everyone's."""
        self._erase_contributions(player, lambda _: True)
        self.groups.erase_content_of(player)
        self.services.journal.erase_history(player)
        for table in tuple(self):
            if (record := erasing.without_traces_of(table, player)) != table.record:
                table.save(record)
        self.groups.follow_erasures()

    def erase_game(self, player: str, match: str) -> None:
        """It goes from their history, and what they brought to its table goes from everyone's."""
        journal = self.services.journal
        self._erase_contributions(player, lambda table: match in journal.matches_at(table))
        journal.erase_history(player, only=match)
        self.put_away_erased_games()

    def put_away_erased_games(self) -> None:
        """A table that still shows one goes back to its waiting room, and its group forgets it."""
        self.groups.follow_erasures()
        for table in tuple(self):
            if erasing.shows_an_erased_game(table):
                with suppress(Refusal):  # With a full disk, it goes when the table moves on.
                    table.save(seating.cleared(table.record))

    def _erase_contributions(self, player: str, is_meant: Callable[[str], bool]) -> None:
        """From the tables that are meant, by their ids, be they open or closed."""
        journal = self.services.journal
        left_behind = {id: x for id, x in journal.left_behind(player).items() if is_meant(id)}
        for table in tuple(self):
            record = table.record
            kept = tuple(each for each in record.brought if each.player != player)
            if marks := left_behind.pop(record.id, None):
                table.blank(marks)
            if marks or (kept != record.brought and is_meant(record.id)):
                table.save(replace(record, brought=kept))
        for closed, marks in left_behind.items():
            blank_cards(journal, self.services.games, closed, marks)

    def notes(self) -> list[Words]:
        """What whoever starts a server should know about the tables that it found."""
        notes: list[Words] = [
            say("Table {code}: {notice}", code=table.record.code, notice=table.notice)
            for table in self
            if table.notice
        ]
        if self.damaged:
            damaged = say_count(
                "Left out {count} damaged table.", "Left out {count} damaged tables.", self.damaged
            )
            notes.append(damaged)
        return notes

    def close(self, why: Words = _CLOSED) -> None:
        """Send everyone away and stop every timer. The tables stay in the journal."""
        for each in tuple(self._open.values()):
            if present := tuple(each.table.present):  # An idle table stays as old as it is.
                for visit in present:
                    each.table.dismiss(visit, why)
                each.table.visits_changed()
            if each.expiry:
                each.expiry.cancel()
        self._open.clear()

    def _is_known_at(self, opened: OpenTable, player: str) -> bool:
        table = opened.table
        here = any(each.player == player for each in table.present)
        was_here = _has_seat(table, player) or watchers.find(table.record, player)
        belongs = (group := self.groups.get(table.record.group)) and group.record.member(player)
        return bool(here or was_here or belongs or player in opened.invited)

    def _knows(self, player: str) -> bool:
        brought = (each.player for table in self for each in table.record.brought)
        belongs = self.tables_of(player) or self.last_watched_by(player) or self.groups.of(player)
        return bool(belongs or self.services.journal.knows(player) or player in brought)

    def _check_may_guess(self, player: str, address: str) -> None:
        if not self._guesses.allows(player, address):
            why = say("Too many wrong codes. Wait {seconds_each} seconds.")
            raise Refusal(filled(why, seconds_each=Guesses.SECONDS_EACH))

    def _restore(self, stored: bytes) -> None:
        try:
            record: Record = decoder(Record).decode(stored)
            if record.game not in self.services.games:
                self._keep_until_its_game_is_back(record)
                return
            game = self.services.game_at(record, record.game)
            record, notice = without_missing_content(game, record)
            match = None
            if record.match:
                journal = self.services.journal
                match = Match.restored(game, journal.moves(record.match), journal.photo)
                match.check_players(len(record.seats))
            self._add(table := Table(self.services, record, match), record.host)
            table.notice = notice
            with suppress(Refusal):  # An older release may have kept games that nobody holds.
                self.services.journal.write(record)
        except Exception as error:
            faults.report("Restoring a table", error)
            self.damaged += 1

    def _keep_until_its_game_is_back(self, record: Record) -> None:
        """It lets go of a finished game, so that its players can still erase that."""
        if record.match and self.services.journal.finished_game(record.match):
            with suppress(Refusal):
                self.services.journal.write(seating.cleared(record))

    def _add(self, table: Table, origin: str) -> None:
        opened = OpenTable(table, Pace(table), origin)
        self._review(opened, None)
        table.observers.append(partial(self._review, opened))
        self._open[table.record.code] = opened
        if group := self.groups.get(table.record.group):
            group.adopt(table)

    def _review(self, opened: OpenTable, _: int | None) -> None:
        table, record, clock = opened.table, opened.table.record, self.services.clock
        status = table.status
        if opened.expiry:
            opened.expiry.cancel()
            opened.expiry = None
        if not table.present:
            wanted = _is_wanted(record)
            keep = UNFINISHED_SECONDS if status == "playing" else IDLE_SECONDS if wanted else 0
            seconds = max(0, record.touched + keep - clock.date())
            opened.expiry = clock.later(seconds, partial(self._expire, opened))
        claims = [each.claims for each in table.present if each.claims]
        company = (record.seats, claims, bool(table.present))
        outline = (record.game, record.listed, record.locked, status, company)
        if outline != opened.outline:
            opened.outline = outline
            self._announce()

    def _expire(self, opened: OpenTable) -> None:
        if opened.expiry:
            opened.expiry.cancel()
        del self._open[opened.table.record.code]
        with suppress(Refusal):  # It will expire again after the next start.
            self.services.journal.forget(opened.table.record)
        if group := self.groups.get(opened.table.record.group):
            group.tables.remove(opened.table)
            group.announce(to_all=not group.class_tables)
        self._announce()

    def _make_room(self, origin: str) -> None:
        """An address that has opened a great many tables makes room among its own."""
        if len(self._open) < (most := self.services.most_tables):
            return
        counts = Counter(each.origin for each in self._open.values())
        crowding = {each for each in counts if counts[each] > _TABLES_SAFE_FROM_ONE_ADDRESS}

        def may_go(opened: OpenTable) -> bool:
            if not _is_wanted(opened.table.record):
                return True
            if origin in crowding:
                return opened.origin == origin
            return opened.origin in crowding or opened.table.status != "playing"

        def worth(opened: OpenTable) -> tuple[bool, bool, int, float]:
            table = opened.table
            moves = table.match.moves if table.match and table.status == "playing" else 0
            record = table.record
            return _is_wanted(record), opened.origin not in crowding, moves, record.touched

        spare = [each for each in self._open.values() if not each.table.present and may_go(each)]
        if not spare:
            why = say("This server has its limit of {most_tables} tables.", most_tables=most)
            raise Refusal(why)
        self._expire(min(spare, key=worth))

    def _announce(self) -> None:
        for subscriber in tuple(self.subscribers):
            faults.tell(subscriber)


def _has_seat(table: Table, player: str) -> bool:
    """Or hosts with none."""
    record, playing = table.record, table.status == "playing"
    hosts = record.host_needs_no_seat and record.host == player and not record.number
    return hosts or any(m.player == player and (playing or not m.left) for m in record.seats)


def _is_wanted(record: Record) -> bool:
    return bool(seating.people(record)) or record.host_needs_no_seat
