"""A group that is loaded: who is here, its open tables, and what it remembers of them."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from gamenight.engine import faults
from gamenight.engine.game.codec import decoder, encode
from gamenight.engine.game.for_groups import TakesContent
from gamenight.engine.game.game import AnyGame
from gamenight.engine.group.facts import Entry, Fact, Person, entries_of
from gamenight.engine.group.record import GroupRecord, Member, OnTheTv
from gamenight.engine.group.results import Results
from gamenight.engine.table.match import Match, mended_options
from gamenight.engine.table.record import Record
from gamenight.engine.table.table import Services, Table
from gamenight.engine.words.message import Words
from gamenight.engine.words.refusal import Refusal

SMALL_GROUP = 30
"""With more here than this, only leaders and the TV are shown each coming, going and move."""
_STILL_HERE_SECONDS = 600
"""A phone that waits goes to sleep, and its owner has not left."""
_KEPT_QUESTIONS = 5000


@dataclass(eq=False)
class GroupVisit:
    """One session's stay in a group, be it on the group's own screen or at one of its tables."""

    player: str
    on_change: Callable[[bool], None]
    """Its argument says whether the change matters at a table too."""
    on_dismissal: Callable[[Words], None]
    go_to: Callable[[Table], None]
    tv: bool = False
    claims: str | None = None
    """The name of the member that they say they are."""


class Group:
    def __init__(self, services: Services, record: GroupRecord) -> None:
        self.services, self.store, self.record = services, services.journal.groups, record
        self.present: list[GroupVisit] = []
        self.tables: list[Table] = []
        self.on_the_tv: OnTheTv = "tables"
        self._last_seen: dict[str, float] = {}
        self._results: tuple[int, Results] | None = None
        self._games: tuple[object, dict[AnyGame, AnyGame]] = (None, {})

    # Who is here

    def leads(self, player: str) -> bool:
        return bool((member := self.record.member(player)) and member.is_leader)

    @property
    def here(self) -> list[Member]:
        players = {each.player for each in self.present if not each.tv}
        return [each for each in self.record.members if each.player in players]

    @property
    def to_be_seated(self) -> list[Member]:
        """Those who are here or just were, but for the leaders."""
        lately = self.services.clock.now() - _STILL_HERE_SECONDS
        players = {each.player for each in self.here}
        players |= {player for player, seen in self._last_seen.items() if seen > lately}
        return [x for x in self.record.members if x.player in players and not x.is_leader]

    @property
    def class_tables(self) -> list[Table]:
        """Those at which a leader has seated everyone."""
        return sorted((x for x in self.tables if x.record.number), key=lambda x: x.record.number)

    @property
    def is_led(self) -> bool:
        """Whether its members wait to be given a table."""
        return self.record.only_leaders_open or bool(self.class_tables)

    def table_of(self, player: str) -> Table | None:
        """Where they have a seat, or wait for one, or host with none."""
        for table in reversed(self.tables):
            record = table.record
            is_seated = any(each.player == player and not each.left for each in record.seats)
            if record.number:
                is_theirs = any(
                    each.player == player and not each.watching for each in record.watchers
                )
            else:
                is_theirs = record.host_needs_no_seat and record.host == player
            if is_seated or (is_theirs and not (record.number and self.leads(player))):
                return table
        return None

    @property
    def open_table(self) -> Table | None:
        """Where the invitation leads someone who has none."""
        busy = (each for each in self.tables if each.players_here and not each.record.number)
        return next((each for each in busy if not each.record.locked), None)

    def name_of(self, person: Person) -> str:
        member = self.record.member(person.player)
        return person.companion or (member.name if member else "?")

    def enter(self, visit: GroupVisit) -> None:
        self.present.append(visit)
        self.announce(to_all=bool(visit.claims))

    def drop(self, visit: GroupVisit, *, on_purpose: bool) -> None:
        if visit in self.present:
            self.present.remove(visit)
            self._last_seen.pop(visit.player, None)
            if not (on_purpose or visit.tv):
                self._last_seen[visit.player] = self.services.clock.now()
            self.announce(to_all=bool(visit.claims))

    def dismiss(self, visits: Collection[GroupVisit], why: Words) -> None:
        self.present = [each for each in self.present if each not in visits]
        for visit in visits:
            faults.tell(partial(visit.on_dismissal, why))

    def send(self, player: str, table: Table) -> None:
        """Their latest session goes there. Without one, they go when they next come."""
        theirs = [each for each in self.present if each.player == player and not each.tv]
        for visit in theirs[-1:]:
            faults.tell(partial(visit.go_to, table))

    def announce(self, *, to_all: bool = True) -> None:
        leaders = {each.player for each in self.record.members if each.is_leader}
        is_small = len(self.present) <= SMALL_GROUP
        for visit in tuple(self.present):
            if to_all or is_small or visit.tv or visit.player in leaders:
                faults.tell(partial(visit.on_change, to_all))

    # Changes

    def save(self, record: GroupRecord, *, to_all: bool = True) -> None:
        if record != self.record:
            self.store.write(record.id, encode(record))
            self.record = record
            self.announce(to_all=to_all)

    def forget(self, record: GroupRecord, names: Collection[str]) -> None:
        """Save it, without all that names these players or cards, or the content of these ids."""
        self.store.forget(record.id, encode(record), names)
        self.record = record

    @property
    def results(self) -> Results:
        """They are read when they are first wanted, and again after anything was erased."""
        if not self._results or self._results[0] != self.services.journal.erasures:
            rows, read = self.store.facts(self.record.id), decoder(Fact).decode
            entries = (Entry(match, player, other, read(x)) for match, player, other, x in rows)
            self._results = self.services.journal.erasures, Results(entries)
        return self._results[1]

    # Its tables

    def adapted(self, game: AnyGame) -> AnyGame:
        """With the leaders' content, and with none of the questions that it has had."""
        if self._games[0] is not (uploads := self.record.uploads):
            self._games = uploads, {}
        if game not in (made := self._games[1]):
            own = [self.store.content(each.id) for each in uploads if each.game == game.key]
            mixed = game
            if own and isinstance(game, TakesContent):
                mixed = game.with_content(own, self.services.journal.photo)
            made[game] = mixed.avoiding(lambda: self.record.had)
        return made[game]

    def game_called(self, key: str) -> AnyGame:
        record = self.record
        return self.services.game(key, with_owners_content=record.is_invited, group=record.id)

    @property
    def game(self) -> AnyGame:
        """The one that it played last, unless that is no longer installed."""
        games, key = self.services.games, self.record.game
        return self.game_called(key if key in games else next(iter(games)))

    def with_its_settings(self, table: Record) -> Record:
        record, game = self.record, self.game
        others = {key: each for key, each in record.options.items() if key != game.key}
        table = replace(table, game=game.key, options=self.options)
        table = replace(table, other_options=others, earlier=record.earlier, group=record.id)
        table = replace(table, turn_seconds=record.turn_seconds, brisk=record.brisk)
        table = replace(table, sharing=record.sharing, chat_is_off=not record.chat)
        return replace(table, has_owners_content=record.is_invited, listed=False)

    @property
    def options(self) -> dict[str, Any]:
        return mended_options(self.game, self.record.options.get(self.game.key, {}))[0]

    def adopt(self, table: Table) -> None:
        """A game that it shows, and that was not yet counted, counts now."""
        self.tables.append(table)
        table.observers.append(_Follower(self, table).follow)
        counted = self.store.tables(self.record.id).get(table.record.id)
        if table.match and table.status == "over" and counted != table.record.match:
            self.count(table.match, table.record)
        elif counted is None:
            with suppress(Refusal):
                self.store.count(self.record.id, table.record.id, "", ())
        self.announce(to_all=not table.record.number)

    def count(self, match: Match, table: Record) -> None:
        """With a full disk, a finished game is counted at the next start."""
        results, record, id = self.results, self.record, str(table.match)
        entries = list(entries_of(match, table, record, self.services.clock.date()))
        with suppress(Refusal):
            self.store.count(record.id, table.id, id, [(*x[:3], encode(x.fact)) for x in entries])
            results.add(entries)
            earlier = record.earlier | ({} if match.waiting else {table.game: id})
            self.save(replace(record, earlier=earlier, has_played=True), to_all=False)

    def note_questions(self, ids: Collection[str]) -> None:
        had = (*(each for each in self.record.had if each not in ids), *ids)[-_KEPT_QUESTIONS:]
        with suppress(Refusal):
            self.save(replace(self.record, had=had), to_all=False)

    def note_settings(self, table: Table) -> None:
        """Those that name a seat would mean someone else next week."""
        at, record = table.record, self.record
        options = {k: x for k, x in at.options.items() if k not in table.game.seat_options}
        record = replace(record, game=at.game, options=record.options_with(at.game, options))
        record = replace(record, turn_seconds=at.turn_seconds, brisk=at.brisk, sharing=at.sharing)
        with suppress(Refusal):
            self.save(record, to_all=False)


class _Follower:
    """Tells a group what it must remember of each change at one of its tables."""

    def __init__(self, group: Group, table: Table) -> None:
        self._group, self._table = group, table
        self._match, self._record = table.match, table.record

    def follow(self, _: int | None) -> None:
        try:
            self._follow(self._group, self._table)
        except Exception as error:  # The table has changed, and its players must still be told.
            faults.report("A group", error)
        self._match, self._record = self._table.match, self._table.record
        self._group.announce(to_all=False)

    def _follow(self, group: Group, table: Table) -> None:
        before, was, match, record = self._match, self._record, table.match, table.record
        if not record.number and _settings(record) != _settings(was):
            group.note_settings(table)
        if match and record.match != was.match:
            group.on_the_tv, before = "tables", None
        if match and before:
            latest, earlier = (x.game.questions_had(x.state)[-1:] for x in (match, before))
            if latest != earlier:
                group.note_questions(latest)
        if before and before.waiting and not (match and match.waiting):
            if match:
                group.count(match, record)
            elif record.ended_by_the_host:
                group.count(before, was)


def _settings(record: Record) -> object:
    return record.game, record.options, record.turn_seconds, record.brisk, record.sharing
