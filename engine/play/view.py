"""All that one connection may know. Making a view changes nothing."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic

from msgspec import Struct

from gamenight.engine.game import Action, AnyGame, Game, Turn, View
from gamenight.engine.story import Line, Narrated, listed, sentence
from gamenight.engine.table import readied
from gamenight.engine.table.pace import slowness
from gamenight.engine.table.reactions import Reaction
from gamenight.engine.table.record import Remark
from gamenight.engine.table.seating import marked
from gamenight.engine.table.table import Presence, Status, Table
from gamenight.engine.words.text import look_alike, width

_MOST_NAMED = 3


class MemberView(Struct, frozen=True, cache_hash=True):
    """Someone with a seat, as the others see them."""

    name: str
    bot: bool
    away: bool
    host: bool

    @property
    def missing(self) -> bool:
        """Whether they are away with no bot in their place."""
        return self.away and not self.bot


@dataclass(frozen=True, slots=True)
class MatchView(Generic[View, Action]):
    """One playing of a game, at a table or in a replay."""

    id: str
    game: Game[Any, Any, Action, Any, View]
    members: tuple[MemberView, ...]
    seat: int | None
    view: View
    waiting: tuple[int, ...]
    winners: tuple[int, ...]
    actions: Sequence[Action] = ()
    shared: bool = False
    """Whether several players share this connection."""
    replayed: bool = False
    early_moves: Sequence[Action] = ()
    """What this seat may get ready for its next turn."""
    readied: Action | None = None
    fell_through: bool = False
    """Whether what it had got ready has become impossible."""
    open_guess: int | None = None
    """The round that this watcher may guess along with."""
    guess: str = ""
    """Their guess at it so far."""
    slowness: float = 1
    """How much of its usual time an animation should take."""

    @property
    def turn(self) -> Turn[View, Action]:
        blurbs = {each.name: each.blurb for each in self.game.characters}
        about = [blurbs.get(each.name, "") if each.bot else "" for each in self.members]
        return Turn(self.view, self.actions, self._awaited(), about)

    @property
    def secret(self) -> bool:
        """Whether the move at hand must be hidden from others who share this connection."""
        return self.shared and bool(self.actions) and self.game.is_secret(self.view)

    @property
    def bots(self) -> list[int]:
        return [seat for seat, member in enumerate(self.members) if member.bot]

    @property
    def is_moving_by_itself(self) -> bool:
        """Whether this seat's readied move is about to be made."""
        if self.readied is None or not self.actions:
            return False
        return self.game.as_readied(self.view, self.actions, self.readied) is not None

    def is_led_by_a_person(self, seat: int) -> bool:
        """In a replay, whoever watches leads."""
        return self.replayed or not self.members[seat].bot

    def _awaited(self) -> Line:
        missing = sum(self.members[seat].missing for seat in self.waiting)
        if len(self.waiting) > _MOST_NAMED:
            count = len(self.waiting)
            return (f"{count} players ({missing} away)" if missing else f"{count} players",)
        named = [
            sentence("{name} (away)", name=seat) if self.members[seat].missing else seat
            for seat in self.waiting
        ]
        return listed(named) if named else ()


AnyMatchView = MatchView[Narrated, object]


@dataclass(frozen=True, slots=True)
class TableView:
    code: str
    id: str = field(compare=False)
    version: int
    game: AnyGame
    status: Status
    members: tuple[MemberView, ...]
    watchers: tuple[str, ...]
    chat: tuple[Remark, ...]
    paused: bool
    turn_seconds: int
    deadline: float | None
    """When the next turn timer runs out, on the clock's `now`."""
    seat: int | None
    """The seat that this connection acts for now."""
    hosting: bool
    latecomer: bool
    """Whether this watcher is waiting for a seat."""
    left_standing: tuple[str, ...]
    """The latecomers for whom the next game has no seat either."""
    is_left_standing: bool
    claiming: str | None
    """The name on the seat that this watcher has asked the host for."""
    notice: str
    reactions: tuple[Reaction, ...]
    games: int
    wins: tuple[int, ...]
    """The evening's score: how many games were finished here, and how many each seat won."""
    bystanders: tuple[tuple[str, int], ...]
    """The watchers who guess along, and their points, the most first."""
    match: AnyMatchView | None

    @property
    def names(self) -> tuple[str, ...]:
        return names_of(self.members)

    @property
    def match_id(self) -> str | None:
        return self.match.id if self.match else None

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.match.waiting if self.match else ()

    @property
    def my_move(self) -> bool:
        readied = self.match is not None and self.match.is_moving_by_itself
        return self.seat in self.waiting and not (self.paused or readied)


@dataclass(frozen=True)
class Listing:
    """A table as the lobby shows it."""

    code: str
    title: str
    status: Status
    names: tuple[str, ...]
    mine: bool


@lru_cache(maxsize=256)
def names_of(members: tuple[MemberView, ...]) -> tuple[str, ...]:
    return tuple(marked(member.name, member.bot) for member in members)


@lru_cache(maxsize=256)
def initials_of(members: tuple[MemberView, ...]) -> tuple[str, ...]:
    """For each figure, a narrow letter that no other has."""
    initials: list[str] = []
    for member in members:
        name = unicodedata.normalize("NFC", member.name.upper())
        letters = (each for each in (*name, *"1234567890") if each.isalnum() and width(each) == 1)
        free = (x for x in letters if not any(look_alike(x, other) for other in initials))
        initials.append(next(free, "?"))
    return tuple(initials)


def table_view(table: Table, presence: Presence, seat: int | None) -> TableView:
    record, seats, host = table.record, table.seats_of(presence), table.host
    hosts = next((member for member in record.members if member.player == host), None)
    members = tuple(
        MemberView(each.name, each.bot is not None, table.is_away(each), each is hosts)
        for each in record.members
    )
    standing = table.left_standing
    match: AnyMatchView | None = None
    scores: list[tuple[str, int]] = []
    if table.match and record.match:
        view, game = table.match.view(seat), table.game
        alone = len(seats) == 1 and table.running and seat not in table.match.waiting
        open_guess = game.open_guess(view) if seat is None and table.running else None
        own = (x for x in record.bystanders if (x.player, x.round) == (presence.player, open_guess))
        scores = [
            (x.name, x.points + game.guess_points(view, x.round, x.guess))
            for x in record.bystanders
        ]
        match = MatchView(
            id=record.match,
            game=table.game,
            members=members,
            seat=seat,
            view=view,
            waiting=table.match.waiting,
            winners=table.match.winners,
            actions=() if seat is None or record.paused else table.match.actions(seat),
            shared=len(seats) > 1,
            early_moves=game.early_moves(view) if alone else (),
            readied=readied.move_of(record, game, seat),
            fell_through=readied.has_fallen_through(record, seat),
            open_guess=open_guess,
            guess=next((each.guess for each in own), ""),
            slowness=slowness(table),
        )
    return TableView(
        code=record.code,
        id=record.id,
        version=record.version,
        game=table.game,
        status=table.status,
        members=members,
        watchers=tuple(dict.fromkeys(each.label for each in table.watchers)),
        left_standing=tuple(each.label for each in standing),
        is_left_standing=presence in standing,
        claiming=presence.claims,
        notice=table.notice,
        reactions=tuple(table.reactions),
        games=record.games,
        wins=tuple(each.wins for each in record.members),
        bystanders=tuple(sorted(scores, key=lambda each: (-each[1], each[0]))),
        chat=record.chat,
        paused=record.paused,
        turn_seconds=record.turn_seconds,
        deadline=table.deadline,
        seat=seat,
        hosting=table.is_hosted_by(presence),
        latecomer=not seats and not presence.watching,
        match=match,
    )


def listing(table: Table, mine: bool) -> Listing:
    names = tuple(marked(member.name, bool(member.bot)) for member in table.record.members)
    return Listing(table.record.code, table.game.title, table.status, names, mine)
