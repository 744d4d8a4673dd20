"""One connection's way into the lobby, whatever it looks like on the other end."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace
from rich.cells import set_cell_size

from gamenight.engine.game import Refusal
from gamenight.engine.play.replay import Replay
from gamenight.engine.rates import Allowance, Guesses
from gamenight.engine.table import arrival, seating
from gamenight.engine.table.identity import Identity, guest
from gamenight.engine.table.lobby import Lobby, OpenTable
from gamenight.engine.table.record import Attendance, Member, Profile
from gamenight.engine.table.seat import Seat
from gamenight.engine.table.table import Presence, Table
from gamenight.engine.table.view import BOT_MARK, Listing, marked
from gamenight.engine.text import NAME_CELLS, clean, quoted

QUICK_BOTS = 2


class Connection:
    """A connection is at one table at a time, with a seat for each person at their terminal."""

    def __init__(self, lobby: Lobby, identity: Identity, user: str, address: str = "") -> None:
        self._lobby, self._address = lobby, address
        self._journal = lobby.services.journal
        self.games, self.clock = lobby.services.games, lobby.services.clock
        self.identity = identity
        self.profile = self._journal.profile(identity.player) or Profile(_suggested_name(user))
        self.seats: list[Seat] = []
        self._talk = Allowance(8, 1, self.clock.now)
        self._opening = Allowance(10, 0.2, self.clock.now)
        self._on_change: Callable[[], None] = lambda: None

    def subscribe(self, on_change: Callable[[], None]) -> None:
        """Be told when this connection's table changes, or the list of tables while at none."""
        self._on_change = on_change
        self._lobby.subscribers.add(self._list_changed)

    def disconnect(self) -> None:
        """The connection is gone. Seats are kept."""
        self._lobby.subscribers.discard(self._list_changed)
        self._on_change = lambda: None
        self.step_away()

    # Who they are

    def rename(self, name: str) -> None:
        name = seating.valid_name(name)
        for seat in self.seats[:1]:
            seat.rename(name)
        self.save_profile(replace(self.profile, name=name))

    def save_profile(self, profile: Profile) -> None:
        self.profile = profile
        with suppress(Refusal):  # It still holds for this visit.
            self._journal.save_profile(self.identity.player, profile)

    def rejoin(self, rejoin_code: str) -> None:
        """Become the guest that this code was given to."""
        self._check_may_guess()
        identity = guest(rejoin_code)
        seated = any(_has_seat(table, identity.player) for table in self._lobby)
        if not seated and not self._journal.knows(identity.player):
            self._lobby.guesses.wrong(self._address)
            raise Refusal("Nobody here has that rejoin code.")
        self.step_away()
        self.identity = identity
        self.profile = self._journal.profile(identity.player) or self.profile

    def return_to_seat(self, rejoin_code: str) -> None:
        """Rejoin, and sit down at that guest's latest table if they have one."""
        self.rejoin(rejoin_code)
        if theirs := [table for table in self.tables() if table.mine]:
            self.join(theirs[0].code)

    # Tables

    def tables(self) -> list[Listing]:
        """Their own tables, latest first, and then those that anyone may join."""
        player = self.identity.player
        shown = [
            (_has_seat(table, player), table)
            for table in self._lobby
            if _has_seat(table, player) or _is_public(table)
        ]
        shown.sort(key=lambda each: (0, -each[1].record.touched) if each[0] else (1, 0))
        return [_listing(table, mine) for mine, table in shown]

    def open(self, game: str, options: Mapping[str, object], *, listed: bool = True) -> None:
        if self._opening.left < 1:
            raise Refusal("You are opening tables very fast. Wait a few seconds.")
        player = self.identity.player
        code = self._lobby.open(game, options, Member(player, self.profile.name, player), listed)
        self._opening.take()
        self._enter(self._lobby.find(code), arrival.join)

    def quick_start(self, game: str) -> None:
        """Begin a game against bots, at a table of their own."""
        self.open(game, self._lobby.services.game(game).first_game, listed=False)
        host = self.seats[0].host()
        for _ in range(QUICK_BOTS):
            host.add_bot()
        host.start()

    def join(self, code: str) -> None:
        self._enter(self._find(code), arrival.join)

    def watch(self, code: str) -> None:
        self._enter(self._find(code), arrival.watch)

    def bring_companion(self, name: str) -> None:
        if not self.seats:
            raise Refusal("You are not at a table.")
        seat = self.seats[0].bring_companion(name)  # This replaces the list, so append after it.
        self.seats.append(seat)
        seat.subscribe(self._table_changed)

    def leave(self) -> None:
        seats, self.seats = self.seats, []
        for seat in seats:
            seat.leave()

    def step_away(self) -> None:
        seats, self.seats = self.seats, []
        for seat in seats:
            seat.drop()

    # Afterwards

    def history(self) -> list[Attendance]:
        return self._journal.history(self.identity.player)

    def erase_history(self) -> None:
        self._journal.erase_history(self.identity.player)

    def replay(self, match: str) -> Replay:
        """A finished game that they played in or watched, as they saw it."""
        for seen in self.history():
            if seen.summary.id == match:
                seat = seen.seats[0] if len(seen.seats) == 1 else None
                return Replay(self.games, seen.summary, self._journal.moves(match), seat)
        raise Refusal("That game is not in your history.")

    def _find(self, code: str) -> OpenTable:
        code = code.strip().upper()
        opened = self._lobby.find(code)
        if opened and (_is_public(opened.table) or _has_seat(opened.table, self.identity.player)):
            return opened
        self._check_may_guess()
        if opened is None:
            self._lobby.guesses.wrong(self._address)
            raise Refusal(f"No table has the code {quoted(code)}. A code is four letters.")
        return opened

    def _enter(
        self, opened: OpenTable | None, way_in: Callable[[Table, str, str], list[Presence]]
    ) -> None:
        assert opened
        earlier, self.seats = self.seats, []
        try:
            arrivals = way_in(opened.table, self.identity.player, self.profile.name)
        except Refusal:
            self.seats = earlier
            raise
        for seat in earlier:
            seat.drop()
        self.seats = [Seat(opened.table, opened.pace, each, self._talk) for each in arrivals]
        for seat in self.seats:
            seat.subscribe(self._table_changed)
        self._on_change()

    def _check_may_guess(self) -> None:
        if not self._lobby.guesses.allowed(self._address):
            raise Refusal(f"Too many wrong codes. Wait {Guesses.SECONDS_EACH} seconds.")

    def _table_changed(self) -> None:
        # A companion whom the host removed goes quietly. The last seat stays, to say why it ended.
        self.seats = [seat for seat in self.seats if not seat.ended] or self.seats[:1]
        self._on_change()

    def _list_changed(self) -> None:
        if not self.seats:
            self._on_change()


def _suggested_name(user: str) -> str:
    name = clean(user[:100].replace(BOT_MARK, ""))
    name = name[:1].upper() + name[1:]
    return set_cell_size(name, NAME_CELLS).strip() or "Guest"


def _has_seat(table: Table, player: str) -> bool:
    playing = table.status == "playing"
    return any(m.player == player and (playing or not m.left) for m in table.record.members)


def _is_public(table: Table) -> bool:
    return table.record.listed and not table.record.locked and bool(table.present)


def _listing(table: Table, mine: bool) -> Listing:
    names = tuple(marked(member.name, bool(member.bot)) for member in table.record.members)
    return Listing(table.record.code, table.game.title, table.status, names, mine)
