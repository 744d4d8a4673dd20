"""What a table's host may do."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from gamenight.engine.game import AnyGame, Refusal
from gamenight.engine.table import seating
from gamenight.engine.table.match import read_options
from gamenight.engine.table.record import Member, Record
from gamenight.engine.table.table import Presence, Table

LONGEST_TURN = 3600
_KEPT_BANS = 100


class Hosting:
    def __init__(self, table: Table, player: str) -> None:
        self._table, self._player = table, player

    # Between games

    def start(self) -> None:
        """Begin a game, or a rematch."""
        self._table.start(self._between_games())

    def reopen(self) -> None:
        """Go back to the waiting room after a game."""
        self._table.save(self._between_games())

    def set_options(self, changes: Mapping[str, object]) -> None:
        record, game = self._between_games(), self._table.game
        options = {**record.options, **changes}
        game.check(read_options(game, options))
        self._table.save(replace(record, options=options))

    def switch_game(self, key: str) -> None:
        record, game = self._between_games(), self._table.services.game(key)
        if len(record.members) > game.seats[-1]:
            raise Refusal(f"{game.title} seats at most {game.seats[-1]}.")
        people = replace(record, members=tuple(m for m in record.members if m.player))
        recast = replace(people, game=key, options={})
        for _ in range(len(record.members) - len(people.members)):
            recast = self._with_bot(recast, game, None)
        self._table.save(recast)

    def add_bot(self, name: str | None = None) -> None:
        self._table.save(self._with_bot(self._between_games(), self._table.game, name))

    def move_seat(self, seat: int, to: int) -> None:
        self._table.save(seating.move(self._between_games(), seat, to))

    # At any time

    def remove(self, seat: int) -> None:
        """Send a player or a bot away. In a game in progress, a bot plays out the seat."""
        table, record = self._table, self._table.record
        member = seating.member_at(record, seat)
        if member.id == self._player:
            raise Refusal("To go yourself, leave the table.")
        if member.player is None and table.status == "playing":
            raise Refusal("A bot can be removed between games.")
        if member.player is None or member.player == self._player:
            leaving = [member]
        else:
            leaving = [each for each in record.members if each.player == member.player]
            record = self._banning(record, member.player)
        for each in leaving:
            at, bot = record.members.index(each), table.game.characters[0].name
            record = seating.change(record, at, left=True, player=None, bot=bot)
        table.save(seating.cleared(record) if table.status == "waiting" else record)
        gone = {each.id for each in leaving}
        self._show_out(lambda p: p.member in gone or p.player in record.banned)

    def remove_watcher(self, name: str) -> None:
        table, record = self._table, self._table.record
        seated = {member.player for member in record.members}
        watching = [p for p in table.present if p.member is None and p.name == name]
        if not watching:
            raise Refusal("Nobody of that name is watching.")
        for presence in watching:
            if presence.player not in seated:
                record = self._banning(record, presence.player)
        table.save(record)
        self._show_out(lambda presence: presence in watching)

    def set_listed(self, listed: bool) -> None:
        self._table.save(replace(self._table.record, listed=listed))

    def set_locked(self, locked: bool) -> None:
        self._table.save(replace(self._table.record, locked=locked))

    def set_turn_seconds(self, seconds: int) -> None:
        if not 0 <= seconds <= LONGEST_TURN:
            raise Refusal(f"A turn timer is 0 (off) to {LONGEST_TURN} seconds.")
        self._table.save(replace(self._table.record, turn_seconds=seconds))

    # During a game

    def set_paused(self, paused: bool) -> None:
        self._table.save(replace(self._in_a_game(), paused=paused))

    def skip(self, seat: int) -> None:
        self._table.skip(seat)

    def hand_to_bot(self, seat: int) -> None:
        """Let a bot mind an absent player's seat until they return."""
        record = self._in_a_game()
        member = seating.member_at(record, seat)
        if member.bot or any(presence.member == member.id for presence in self._table.present):
            raise Refusal("Only the seat of someone who is away can go to a bot.")
        self._table.save(seating.change(record, seat, bot=self._table.game.characters[0].name))

    def abandon(self) -> None:
        """Stop the game in progress, with no winner, and go back to the waiting room."""
        self._table.save(self._with_latecomers(seating.cleared(self._in_a_game())))

    def _in_a_game(self) -> Record:
        if self._table.status != "playing":
            raise Refusal("No game is in progress.")
        return self._table.record

    def _between_games(self) -> Record:
        if self._table.status == "playing":
            raise Refusal("A game is in progress.")
        return self._with_latecomers(seating.cleared(self._table.record))

    def _with_latecomers(self, record: Record) -> Record:
        for late in self._table.present:
            if late.queued and seating.seat_of(record, late.player) is None:
                with suppress(Refusal):
                    member = Member(late.player, late.name, late.player)
                    record = seating.add(record, self._table.game, member)
        return record

    def _with_bot(self, record: Record, game: AnyGame, name: str | None) -> Record:
        cast = [each.name for each in game.characters if name in (None, each.name)]
        if not cast:
            known = ", ".join(each.name for each in game.characters)
            raise Refusal(f"{game.title} has no such bot. Its bots are {known}.")
        self._table.services.luck("cast").shuffle(cast)
        names = ((f"{each} {n}" if n > 1 else each, each) for n in range(1, 12) for each in cast)
        shown, character = next(pair for pair in names if seating.name_is_free(record, pair[0]))
        return seating.add(record, game, Member(secrets.token_hex(8), shown, None, character))

    def _banning(self, record: Record, player: str) -> Record:
        return replace(record, banned=(*record.banned, player)[-_KEPT_BANS:])

    def _show_out(self, unwelcome: Callable[[Presence], bool]) -> None:
        for presence in [each for each in self._table.present if unwelcome(each)]:
            self._table.dismiss(presence, "The host removed you from the table.")
        self._table.presence_changed()
