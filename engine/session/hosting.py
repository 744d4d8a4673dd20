"""What a table's host may do. Nothing here changes the table until its effect is called."""

import secrets
from collections.abc import Mapping
from functools import partial
from itertools import count

from msgspec.structs import replace

from gamenight.engine.game import abilities
from gamenight.engine.game.game import AnyGame, check_options
from gamenight.engine.session import commands as c
from gamenight.engine.session.commands import Effect
from gamenight.engine.table import bans, seating, watchers
from gamenight.engine.table.match import without_missing_content
from gamenight.engine.table.record import Record, SeatHolder
from gamenight.engine.table.table import Table, Visit
from gamenight.engine.words.message import say, say_count
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

TIMERS = {
    0: say("Off"),
    **{n: say_count("{count} second", "{count} seconds", n) for n in (20, 45, 90)},
    180: say_count("{count} minute", "{count} minutes", 3),
}
ONLY_FOR_THE_OWNER = (
    c.GiveSeat | c.RefuseSeat | c.RemoveWatcher | c.LetBack | c.Lock | c.SetListed | c.SetSharing
    | c.GiveUpSeat | c.TakeSeat
)  # fmt: skip
_STANDING_IN = say("You are only standing in. That must wait until the host is back.")


def plan(table: Table, host: Visit, command: c.Hosting) -> Effect:
    """What carries a command out. Raises `Refusal` if it is not allowed now."""
    if isinstance(command, c.AboutASeat) and command.name is not None:
        command = replace(command, seat=_seat_of(table.record, command.name))
    if not (table.is_hosted_by(host) or _removes_their_companion(table, host, command)):
        raise Refusal(say("Only the table's host can do that."))
    if isinstance(command, ONLY_FOR_THE_OWNER) and not table.is_owned_by(host):
        raise Refusal(_STANDING_IN)
    record, game = table.record, table.game
    match command:
        case c.Start():
            table.check_start(record := between_games(table))
            return partial(table.start, record)
        case c.Skip(seat):
            table.check_skip(seat)
            return partial(table.skip, seat)
        case c.SkipSlow(seats):
            if not (slow := [x for x in slow_seats(table, host) if x in seats or not seats]):
                raise Refusal(say("Nobody is holding the game up. To skip one player, name them."))
            return partial(table.skip, *slow)
        case c.Remove(seat):
            return _remove_player(table, host, seat)
        case c.LetBack(name):
            record = bans.lifting(record, name)
        case c.RemoveWatcher(name):
            return _remove_watcher(table, host, name)
        case c.GiveSeat(seat, name):
            return _give_seat(table, host, seating.holder_at(record, seat), name)
        case c.RefuseSeat(name):
            if not (asker := _watcher(table, host, name)).claims:
                raise Refusal(say("Nobody is asking you for that seat."))
            why = say("The host did not give you that seat.")
            return partial(table.save, watchers.forgetting(record, [asker.player]), [asker], why)
        case c.Admit(name):
            late = _watcher(table, host, name)
            table.check_admit()
            if late.watching:
                raise Refusal(say("They came only to watch."))
            return partial(table.admit, seating.add(record, game, late.as_holder()))
        case c.SetBrisk(brisk):
            record = _changed(record, replace(record, brisk=brisk))
        case c.SetSharing(sharing):
            if not isinstance(game, abilities.HasPictures):
                raise Refusal(say("{game} has no questions or photos.", game=game.name))
            record = _changed(record, replace(record, sharing=sharing))
        case c.Reopen():
            if table.status == "waiting":
                raise Refusal(say("This is the waiting room."))
            record = between_games(table)
        case c.SwitchGame(key):
            record = _with_game(table, table.game_called(key))
        case c.SetOptions(changes):
            record = replace(between_games(table), options={**record.options, **changes})
            check_options(game, record.options)
        case c.AddBot(character):
            record = with_bot(table, between_games(table), game, character)
        case c.MoveSeat(seat, by):
            if table.status != "waiting" or len(record.seats) < 2:
                raise Refusal(say("Seats are swapped in the waiting room, between two or more."))
            record = seating.move(record, seat, seat + by)
        case c.Lock(locked):
            record = _changed(record, replace(record, locked=locked))
        case c.GiveUpSeat():
            if not (own := [record.seats[seat] for seat in table.seats_of(host)]):
                raise Refusal(say("You are watching, not playing."))
            record = record if table.status == "playing" else between_games(table)
            record = replace(record, host=host.player, host_needs_no_seat=True)
            record = seating.without(record, game, own)
        case c.TakeSeat():
            if table.seats_of(host):
                raise Refusal(say("That is how it is already."))
            record = seating.add(between_games(table), game, host.as_holder())
        case c.SetListed(listed):
            if record.group:
                raise Refusal(say("A group's table is listed to its members alone."))
            record = _changed(record, replace(record, listed=listed))
        case c.SetTimer(seconds):
            check_timer(seconds)
            record = _changed(record, replace(record, turn_seconds=seconds))
        case c.Pause(paused):
            record = _changed(record, replace(_in_a_game(table), paused=paused))
        case c.HandToBot(seat):
            holder = seating.holder_at(_in_a_game(table), seat)
            if holder.bot or not table.is_away(holder):
                raise Refusal(say("Only the seat of someone who is away can go to a bot."))
            record = seating.change(record, seat, bot=game.characters[0].name)
        case c.EndGame():
            record = replace(seating.cleared(_in_a_game(table)), ended_by_the_host=True)
    return partial(table.save, record)


def check_timer(seconds: int) -> None:
    if seconds not in TIMERS:
        timers = ", ".join(map(str, TIMERS))
        raise Refusal(say("A turn timer is one of {timers} seconds.", timers=timers))


def slow_seats(table: Table, host: Visit) -> tuple[int, ...]:
    """The people whom the host may go on without at one press."""
    game, match = table.game, table.match
    if not (match and table.running):
        return ()
    own, holders = table.seats_of(host), table.record.seats
    return tuple(x for x in game.holding_up(match.state) if x not in own and not holders[x].bot)


def _seat_of(record: Record, name: str) -> int:
    if (seat := seating.seat_named(record, name)) is None:
        raise Refusal(say("Nobody here is called {name}.", name=quoted(name)))
    return seat


def _removes_their_companion(table: Table, asker: Visit, command: c.Hosting) -> bool:
    if not (isinstance(command, c.Remove) and command.seat in table.seats_of(asker)):
        return False
    return table.record.seats[command.seat].is_a_companion


def _in_a_game(table: Table) -> Record:
    if table.status != "playing":
        raise Refusal(say("No game is in progress."))
    return table.record


def between_games(table: Table) -> Record:
    if table.status == "playing":
        raise Refusal(say("A game is in progress."))
    return table.with_latecomers(seating.cleared(table.record))


def _changed(before: Record, after: Record) -> Record:
    if before == after:
        raise Refusal(say("That is how it is already."))
    return after


def _with_game(table: Table, game: AnyGame) -> Record:
    """The same people, as many bots, the same audience, and this game's earlier options."""
    before = between_games(table)
    if game.key == table.game.key:
        raise Refusal(say("This table is set for {game} already.", game=game.name))
    if len(before.seats) > game.seats[-1]:
        raise Refusal(say("{game} seats at most {seats}.", game=game.name, seats=game.seats[-1]))
    people = tuple(holder for holder in before.seats if holder.player)
    others = {**before.other_options, before.game: before.options}
    options = audience_for(game, others)
    options = others.pop(game.key, {}) | options
    record = replace(before, seats=people, game=game.key, options=options, other_options=others)
    record, _ = without_missing_content(game, record)
    for _ in range(len(before.seats) - len(people)):
        record = with_bot(table, record, game, None)
    return record


def audience_for(game: AnyGame, options: Mapping[str, Mapping[str, object]]) -> dict[str, object]:
    """The latest that was chosen, for any game, holds in every game that has one."""
    if "audience" not in game.options_type.__struct_fields__:
        return {}
    return next(
        ({"audience": x["audience"]} for x in reversed([*options.values()]) if "audience" in x), {}
    )


def with_bot(table: Table, record: Record, game: AnyGame, name: str | None) -> Record:
    bots = [each.name for each in game.characters if name in (None, each.name)]
    if not bots:
        known = ", ".join(each.name for each in game.characters)
        raise Refusal(
            say("{game} has no such bot. Its bots are {known}.", game=game.name, known=known)
        )
    if name is None:
        table.services.luck("cast").shuffle(bots)
    names = ((f"{each} {n}" if n > 1 else each, each) for n in count(1) for each in bots)
    shown, character = next(pair for pair in names if seating.name_is_free(record, pair[0]))
    return seating.add(record, game, SeatHolder(secrets.token_hex(8), shown, None, character))


def _remove_player(table: Table, host: Visit, seat: int) -> Effect:
    """A companion goes alone. Anyone else is banned, and goes with all on their session.

    In a game in progress, a bot plays out the seat.
    """
    record = table.record
    holder = seating.holder_at(record, seat)
    if holder.id == host.player:
        raise Refusal(say("To go yourself, leave the table."))
    if holder.player is None and table.status != "waiting":
        raise Refusal(say("A bot can be removed in the waiting room."))
    if holder.player not in (None, host.player) and not table.is_owned_by(host):
        raise Refusal(_STANDING_IN)
    leaving, shown_out = [holder], list[Visit]()
    if holder.player and not holder.is_a_companion:
        leaving = [each for each in record.seats if each.player == holder.player]
        shown_out = [each for each in table.present if each.player == holder.player]
        record = bans.banning(record, holder.name, holder.player, holder.marks, table.addresses)
    return partial(table.save, seating.without(record, table.game, leaving), shown_out)


def _give_seat(table: Table, host: Visit, holder: SeatHolder, name: str) -> Effect:
    watcher, record = _watcher(table, host, name), table.record
    if holder.player in (None, host.player) or any(
        m.player == watcher.player for m in record.seats
    ):
        raise Refusal(say("A seat can go from another person to a watcher who has none."))
    if watcher.tv:
        raise Refusal(say("A TV gets no seat, since the whole room can see it."))
    if not (watcher.claims == holder.name or table.is_away(holder)):
        raise Refusal(say("Only the seat of someone who is away can be given to a watcher."))
    assert holder.player
    return partial(table.give_seats, holder.player, watcher)


def _watcher(table: Table, host: Visit, name: str) -> Visit:
    for visit in reversed(table.watchers):
        if visit.label == name and visit is not host:
            return visit
    raise Refusal(say("Nobody of that name is watching."))


def _remove_watcher(table: Table, host: Visit, name: str) -> Effect:
    """One person goes, with all their sessions. One who has a seat only stops watching."""
    watcher, record = _watcher(table, host, name), table.record
    if all(holder.player != watcher.player for holder in record.seats):
        record = bans.banning(record, watcher.label, watcher.player, watcher.marks, table.addresses)
    theirs = [each for each in table.watchers if each.player == watcher.player and each is not host]
    return partial(table.save, record, theirs)
