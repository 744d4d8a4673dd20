"""A table: it stores a change, and only then tells those who are there."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any

from msgspec.structs import replace

from gamenight.engine import faults
from gamenight.engine.codec import encode
from gamenight.engine.game import AnyGame, Refusal, find_game
from gamenight.engine.table import seating
from gamenight.engine.table.clock import Clock
from gamenight.engine.table.journal import Finish, Journal, Move
from gamenight.engine.table.match import Match, read_options
from gamenight.engine.table.record import Record, Summary
from gamenight.engine.table.view import MemberView, Status, TableView


@dataclass(frozen=True)
class Services:
    """What all the tables of one lobby share."""

    games: Mapping[str, AnyGame]
    journal: Journal
    clock: Clock
    seed: int | None = None
    bot_pace: float = 1
    most_tables: int = 500
    most_watchers: int = 50

    def game(self, key: str) -> AnyGame:
        return find_game(self.games, key)

    def luck(self, purpose: str) -> Random:
        return SystemRandom() if self.seed is None else Random(f"{purpose} {self.seed}")


@dataclass(eq=False)
class Presence:
    """One connection's place at a table: a member's seat, or a place to watch from."""

    player: str
    name: str
    member: str | None
    queued: bool = False
    on_change: Callable[[], None] | None = None
    ended: str | None = None
    """Why this place is no longer theirs."""


class Table:
    def __init__(self, services: Services, record: Record, match: Match | None = None) -> None:
        self.services = services
        self.record = record
        self.match = match
        self.present: list[Presence] = []
        self.deadline: float | None = None
        self.observers: list[Callable[[int | None], None]] = []
        """Told of each change before the players, with the seat that moved if one did."""
        self._luck = services.luck("luck")
        self._running_since: float | None = None
        self._shared: dict[str, Any] | None = None

    @property
    def game(self) -> AnyGame:
        return self.services.games[self.record.game]

    @property
    def status(self) -> Status:
        if self.match is None:
            return "waiting"
        return "playing" if self.match.waiting else "over"

    @property
    def running(self) -> bool:
        """Whether time passes here. An empty table waits, bots and all."""
        return self.status == "playing" and not self.record.paused and bool(self.present)

    @property
    def host(self) -> str:
        """The player in charge: the table's own host, or the first who is here in their absence."""
        here = {presence.member for presence in self.present}
        players = [m.player for m in self.record.members if m.id in here and m.player]
        return self.record.host if self.record.host in players or not players else players[0]

    # Changes

    def start(self, record: Record) -> None:
        game, seats = self.services.game(record.game), len(record.members)
        if seats not in game.seats:
            span = f"{game.seats[0]} to {game.seats[-1]}"
            raise Refusal(f"{game.title} needs {span} players, and this table has {seats}.")
        options = read_options(game, record.options)
        events = game.open(options, seats, self._luck, self._earlier_state(record))
        self._running_since = None
        record = replace(record, match=f"{record.id}-{record.version}", seconds_played=0)
        self._advance(record, Match(game), events, None)

    def act(self, seat: int, action: object) -> None:
        self._play(seat, lambda state: self.game.decide(state, seat, action, self._luck))

    def skip(self, seat: int) -> None:
        if self.match and seat not in self.match.waiting:
            raise Refusal("The game is not waiting for that player.")
        self._play(seat, lambda state: self.game.skip(state, seat, self._luck))

    def save(self, record: Record) -> None:
        """Change something other than the game."""
        record = self._stamped(record)
        self.services.journal.write(record)
        self._become(record, self.match if record.match else None, None)

    def presence_changed(self) -> None:
        """Tell everyone who is here now. Comings and goings cannot be refused."""
        try:
            self.save(self.record)
        except Refusal:
            self._become(self._stamped(self.record), self.match, None)

    def dismiss(self, presence: Presence, why: str) -> None:
        self.present.remove(presence)
        presence.ended = why
        _tell(presence)

    def _play(self, seat: int, decide: Callable[[Any], list[Any]]) -> None:
        if self.match is None:
            raise Refusal("The game has not started yet.")
        if self.record.paused:
            raise Refusal("The game is paused.")
        try:
            lapsed = self.game.on_time(self.match.state, self._seconds_played())
            events = lapsed + decide(self.match.after(lapsed).state)
            self._advance(self.record, self.match, events, seat)
        except Refusal:
            raise
        except Exception as error:
            faults.report("A move", error)
            raise Refusal("That move hit a bug and was not made. The game is as it was.") from None

    def _advance(self, record: Record, match: Match, events: list[Any], seat: int | None) -> None:
        after, record = match.after(events), self._stamped(record)
        finish = None if after.waiting else self._finish(record, after)
        self.services.journal.write(record, Move(match.moves, encode(events)), finish)
        self._become(record, after, seat)

    def _become(self, record: Record, match: Match | None, mover: int | None) -> None:
        self.record, self.match, self._shared = record, match, None
        self._running_since = self.services.clock.now() if self.running else None
        for presence in self.present:
            if presence.queued and seating.seat_of(record, presence.player) is not None:
                presence.member, presence.queued = presence.player, False
        for observer in self.observers:
            observer(mover)
        for presence in tuple(self.present):
            _tell(presence)

    def _stamped(self, record: Record) -> Record:
        played = self._seconds_played() if record.match == self.record.match else 0
        touched = self.services.clock.date()
        return replace(record, version=record.version + 1, touched=touched, seconds_played=played)

    def _seconds_played(self) -> float:
        since = self._running_since
        return self.record.seconds_played + (
            0 if since is None else self.services.clock.now() - since
        )

    def _earlier_state(self, record: Record) -> Any:
        earlier = record.earlier.get(record.game)
        moves = self.services.journal.moves(earlier) if earlier else None
        return Match.restored(self.services.game(record.game), moves).state if moves else None

    def _finish(self, record: Record, match: Match) -> Finish:
        assert record.match
        audience: dict[str, tuple[int, ...]] = {each.player: () for each in self.present}
        for seat, member in enumerate(record.members):
            if member.player:
                audience[member.player] = (*audience.get(member.player, ()), seat)
        names = tuple(member.name for member in record.members)
        bots = tuple(seat for seat, member in enumerate(record.members) if not member.player)
        summary = Summary(record.match, record.game, record.touched, names, bots, match.winners)
        return Finish(summary, audience)

    # What each connection is shown

    def view(self, presence: Presence) -> TableView:
        seat = None if presence.ended else seating.seat_of(self.record, presence.member)
        match = self.match
        actions: Sequence[Any] = ()
        if match and seat is not None and not self.record.paused:
            actions = match.actions(seat)
        if self._shared is None:
            self._shared = self._seen_by_all()
        return TableView(
            **self._shared,
            deadline=self.deadline,
            seat=seat,
            hosting=seat is not None and presence.player == self.host,
            queued=presence.queued,
            view=match.view(seat) if match else None,
            actions=actions,
        )

    def _seen_by_all(self) -> dict[str, Any]:
        record, match = self.record, self.match
        here = {presence.member for presence in self.present}
        host = next((member for member in record.members if member.player == self.host), None)
        members = tuple(
            MemberView(
                member.name,
                bot=member.bot is not None,
                away=member.player is not None and member.id not in here,
                host=member is host,
            )
            for member in record.members
        )
        return {
            "code": record.code,
            "version": record.version,
            "game": self.game,
            "options": read_options(self.game, record.options),
            "status": self.status,
            "members": members,
            "watchers": tuple(each.name for each in self.present if each.member is None),
            "chat": record.chat,
            "listed": record.listed,
            "locked": record.locked,
            "paused": record.paused,
            "turn_seconds": record.turn_seconds,
            "match": record.match,
            "waiting": match.waiting if match else (),
            "winners": match.winners if match else (),
        }


def _tell(presence: Presence) -> None:
    try:
        if presence.on_change:
            presence.on_change()
    except Exception as error:
        faults.report("A subscriber", error)
