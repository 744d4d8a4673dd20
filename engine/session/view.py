"""All that one session may know. Making a view changes nothing."""

from dataclasses import dataclass, field
from functools import lru_cache

from gamenight.engine.game.game import AnyGame
from gamenight.engine.game.match_view import (
    AnyMatchView,
    MatchView,
    SeatView,
    letters_for,
    marked,
    names_of,
)
from gamenight.engine.table import readied
from gamenight.engine.table.chat import Reaction
from gamenight.engine.table.match import Match
from gamenight.engine.table.pace import slowness
from gamenight.engine.table.record import Remark, SeatHolder
from gamenight.engine.table.table import Status, Table, Visit
from gamenight.engine.words import languages
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import Words


@dataclass(frozen=True, slots=True)
class TableView:
    code: str
    id: str = field(compare=False)
    version: int
    game: AnyGame
    status: Status
    seats: tuple[SeatView, ...]
    watchers: tuple[str, ...]
    claimants: tuple[str, ...]
    """The watchers who ask for someone's seat."""
    chat: tuple[Remark, ...]
    paused: bool
    turn_seconds: int
    deadline: float | None
    """When their own turn timer runs out, or else the next, on the clock's `now`."""
    seconds_to_play: float | None = field(compare=False)
    """What is left of a game that has a time limit."""
    ended_by_the_host: bool
    """Whether that is why this is the waiting room."""
    seat: int | None
    """The seat that this session acts for now."""
    hosting: bool
    standing_in: bool
    """Whether they host only until the owner is back."""
    owner: int | None
    """The owner's seat."""
    has_a_stand_in: bool
    """Whether anyone is here who may stand in for the owner."""
    blankings: int
    latecomer: bool
    """Whether this watcher is waiting for a seat."""
    left_standing: tuple[str, ...]
    """The latecomers for whom the next game has no seat either."""
    is_left_standing: bool
    claiming: str | None
    """The name on the seat that this watcher has asked the host for."""
    notice: Words | None
    reactions: tuple[Reaction, ...]
    games: int
    wins: tuple[int, ...]
    """The evening's score: how many games were finished here, and how many each seat won."""
    number: int
    """From 1, if a leader has seated a group at it."""
    chat_is_off: bool
    match: AnyMatchView | None

    @property
    def names(self) -> tuple[str, ...]:
        return names_of(self.seats)

    @property
    def watchers_points(self) -> tuple[tuple[str, int], ...]:
        return self.match.watchers_points if self.match else ()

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
    game: str


def table_view(table: Table, visit: Visit, seat: int | None, *, together: bool) -> TableView:
    """`together` is for a shared session that is waiting, with everyone looking on."""
    record, host = table.record, table.host
    holders = _holders(record.seats, table.players_here, host, table.game.markers)
    watchers, owner, hosting = table.watchers, table.owner, table.is_hosted_by(visit)
    standing = table.left_standing if watchers else []
    match = None
    if table.match:
        match = _match_view(table, table.match, visit, seat, holders, together)
    return TableView(
        code=record.code,
        id=record.id,
        version=record.version,
        game=table.game,
        status=table.status,
        seats=holders,
        watchers=tuple(dict.fromkeys(each.label for each in watchers)),
        claimants=tuple(each.label for each in watchers if each.claims),
        left_standing=tuple(each.label for each in standing),
        is_left_standing=visit in standing,
        claiming=visit.claims,
        notice=table.notice,
        reactions=tuple(table.reactions),
        games=record.games,
        wins=tuple(each.wins for each in record.seats),
        chat=record.chat,
        paused=record.paused,
        turn_seconds=record.turn_seconds,
        deadline=_deadline(table, seat),
        seconds_to_play=table.seconds_to_play,
        ended_by_the_host=record.ended_by_the_host,
        seat=seat,
        hosting=hosting,
        standing_in=hosting and visit.player != owner,
        owner=next((seat for seat, x in enumerate(record.seats) if x.player == owner), None),
        has_a_stand_in=table.stand_in is not None,
        blankings=table.blankings,
        latecomer=table.wants_a_seat(visit),
        number=record.number,
        chat_is_off=record.chat_is_off,
        match=match,
    )


def watchers_view(table: Table) -> TableView:
    """For someone who is not there at all."""
    return table_view(
        table, Visit("", "", True, lambda: None, lambda _: None), None, together=False
    )


def _deadline(table: Table, seat: int | None) -> float | None:
    own = None if seat is None else table.deadlines.get(seat)
    return own or min(table.deadlines.values(), default=None)


@lru_cache(maxsize=512)
def _holders(
    holders: tuple[SeatHolder, ...], here: frozenset[str], host: str, markers: str
) -> tuple[SeatView, ...]:
    """Everyone at a table is given the same tuple, which is then quick to compare."""
    hosts = next((holder for holder in holders if holder.player == host), None)
    figures = letters_for(tuple(each.name for each in holders), markers)
    return tuple(
        SeatView(each.name, each.bot is not None, each.is_away(here), each is hosts, figure)
        for each, figure in zip(holders, figures, strict=True)
    )


def blurbs_of(game: AnyGame, holders: tuple[SeatView, ...]) -> tuple[Words | None, ...]:
    """A second bot of one character has a number after its name."""
    about = {each.name: each.about for each in game.characters}
    return tuple(about.get(x.name.rstrip(" 0123456789")) if x.bot else None for x in holders)


def _languages(
    holders: tuple[SeatHolder, ...], seats: tuple[int, ...], visit: Visit
) -> dict[int, Language]:
    """None at all, if they all read the same."""
    found = {seat: languages.chosen(holders[seat].language) or visit.language for seat in seats}
    return found if len(set(found.values())) > 1 else {}


def _match_view(
    table: Table,
    match: Match,
    visit: Visit,
    seat: int | None,
    holders: tuple[SeatView, ...],
    together: bool,
) -> AnyMatchView:
    record, game, seats = table.record, table.game, table.seats_of(visit)
    in_plain_sight = together or (len(seats) > 1 and record.paused)
    knower = None if in_plain_sight and not game.hides_secrets_on_a_shared_screen else seat
    view = match.view(knower)
    actions = () if knower is None or record.paused else match.actions(knower)
    may_get_ready, move = len(seats) == 1 and table.running, readied.move_of(record, game, seat)
    seated = {holder.player for holder in record.seats}
    notes = [each for each in record.notes if each.player not in seated]
    points = [(each.name, game.watchers_points(view, each.note)) for each in notes]
    return MatchView(
        id=str(record.match),
        seats=holders,
        seat=knower,
        languages=_languages(record.seats, seats, visit) if len(seats) > 1 else {},
        view=view,
        story=match.story,
        waiting=match.waiting,
        winners=match.winners,
        blurbs=blurbs_of(game, holders),
        actions=actions,
        own_seats=seats,
        hosting=table.is_hosted_by(visit),
        running=table.running,
        secret=len(seats) > 1 and bool(actions) and game.needs_a_cover(view),
        early_moves=game.early_moves(view) if may_get_ready and seat not in match.waiting else (),
        late_moves=game.late_moves(view) if may_get_ready else (),
        readied=move,
        is_moving_by_itself=bool(move and actions and game.as_readied(view, actions, move)),
        fell_through=readied.has_fallen_through(record, seat),
        note=next((each.note for each in notes if each.player == visit.player), {}),
        watchers_points=tuple(sorted(points, key=lambda each: (-each[1], each[0]))),
        decision=match.decision,
        slowness=slowness(table),
    )


def listing(table: Table, mine: bool) -> Listing:
    names = tuple(marked(holder.name, bool(holder.bot)) for holder in table.record.seats)
    return Listing(table.record.code, table.game.title, table.status, names, mine, table.game.key)
