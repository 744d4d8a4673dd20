"""What a leader does to all of a group's tables at once, and moving people among them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import ceil

from msgspec.structs import replace

from gamenight.engine.game.game import AnyGame
from gamenight.engine.group import membership
from gamenight.engine.group.group import Group
from gamenight.engine.group.record import GroupRecord, Member
from gamenight.engine.session import commands as c
from gamenight.engine.session.commands import Effect
from gamenight.engine.session.hosting import between_games, with_bot
from gamenight.engine.session.in_group import InGroup
from gamenight.engine.table import seating, watchers
from gamenight.engine.table.record import Record, SeatHolder, Watcher
from gamenight.engine.table.table import Table
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal

_CLOSED = say("A leader has closed that table.")


def plan(in_group: InGroup, command: c.ForAClass, address: str) -> Effect:
    in_group.check_is_a_leader()
    group = in_group.group
    playing = [each for each in group.tables if each.status == "playing"]
    if playing and isinstance(command, c.SeatEveryone | c.CloseTables):
        raise Refusal(say("A table is still playing. End all games first."))
    match command:
        case c.SeatEveryone(game, options):
            record = in_group.with_settings(c.SetGroup(game=game, options=options))
            if not group.to_be_seated:
                raise Refusal(say("Nobody is here to be seated yet."))
            return partial(_seat_everyone, in_group, record, address)
        case c.PlaceMember(name, number):
            return _place(group, group.record.called(name), number)
        case c.StartAll():
            idle = (each for each in group.class_tables if each not in playing)
            if not (ready := [each for each in idle if seating.people(between_games(each))]):
                raise Refusal(say("No table is waiting to start. Seat everyone first."))
            for table in ready:
                _check_fits(len(seating.people(between_games(table))), group.game)
            return partial(_start_all, group, ready, is_a_new_sitting=not playing)
        case c.PauseAll(paused):
            changing = [each for each in playing if each.record.paused != paused]
            changes = [(each, replace(each.record, paused=paused)) for each in changing]
        case c.EndAll():
            changes = [
                (x, replace(seating.cleared(x.record), ended_by_the_host=True)) for x in playing
            ]
        case c.CloseTables():
            if not group.class_tables:
                raise Refusal(say("That is how it is already."))
            return partial(_close, in_group, group.class_tables)
    if not changes:
        raise Refusal(say("No game is in progress."))
    return partial(_save, changes)


def _save(changes: Sequence[tuple[Table, Record]]) -> None:
    for table, record in changes:
        table.save(record)


def _close(in_group: InGroup, tables: Sequence[Table]) -> None:
    for table in (each for each in tables if each in in_group.group.tables):
        in_group.lobby.close_table(table, _CLOSED)


def without_a_table(group: Group) -> list[Member]:
    """Those who have come since everyone was seated."""
    if not (tables := group.class_tables):
        return []
    placed = {player for table in tables for player in _people_at(table)}
    return [x for x in group.here if x.player not in placed and not x.is_leader]


def _people_at(table: Table) -> list[str]:
    """With those who will sit down for its next game."""
    record = table.record
    waiting = (x.player for x in record.watchers if not x.watching and x.player != record.host)
    return [*seating.people(record), *waiting]


def _holder(member: Member) -> SeatHolder:
    return SeatHolder(member.player, member.name, member.player)


def _seat_everyone(in_group: InGroup, record: GroupRecord, address: str) -> None:
    """People go straight from their old tables to the new ones, and only then are those closed."""
    group, lobby, leader = in_group.group, in_group.lobby, in_group.visit.player
    lobby.count_an_opening(leader, address)
    group.save(record, to_all=False)
    people, old = group.to_be_seated, tuple(group.tables)
    group.services.luck("seats").shuffle(people)
    count = ceil(len(people) / min(record.table_size, group.game.seats[-1]))
    new: list[Table] = []
    try:
        for number in range(1, count + 1):
            seats = tuple(map(_holder, people[number - 1 :: count]))
            table = Record("", "", "", {}, seats, leader, locked=True, host_needs_no_seat=True)
            table = replace(group.with_its_settings(table), number=number)
            new.append(lobby.open(table, address))
    except Refusal:
        _close(in_group, new)
        raise
    for opened in new:
        for player in seating.people(opened.record):
            group.send(player, opened)
    _close(in_group, old)
    group.on_the_tv = "tables"
    group.announce()


def _check_fits(people: int, game: AnyGame) -> None:
    if people > game.seats[-1]:
        raise Refusal(say("{game} seats at most {seats}.", game=game.name, seats=game.seats[-1]))


def _start_all(group: Group, tables: Sequence[Table], *, is_a_new_sitting: bool) -> None:
    """Each with the group's game and settings, and with bots only where it has too few people."""
    if is_a_new_sitting:
        group.save(replace(group.record, started_all=group.services.clock.date()), to_all=False)
    for table in tables:
        record = group.with_its_settings(between_games(table))
        record = seating.keep(record, [each for each in record.seats if each.player])
        while len(record.seats) < group.game.seats[0]:
            record = with_bot(table, record, group.game, None)
        table.save(record)
        table.start(table.record)


def table_for(group: Group, member: Member, number: int | None) -> Table:
    """With no number: where they can play now, and then the emptiest, and the least far on."""
    tables = [x for x in group.class_tables if x is not group.table_of(member.player)]
    tables = [x for x in tables if number in (None, x.record.number)]
    if not tables:
        raise Refusal(say("There is no other table with that number."))
    return min(
        tables,
        key=lambda x: (
            not can_be_joined(x),
            not _has_a_bot(x),
            len(_people_at(x)),
            x.progress or 0,
        ),
    )


def can_be_joined(table: Table) -> bool:
    """Whether someone who is placed there does not have to sit out a game."""
    if table.status != "playing" or _has_a_bot(table):
        return table.status != "over"
    try:
        table.check_admit()
    except Refusal:
        return False
    return True


def _place(group: Group, member: Member, number: int | None) -> Effect:
    table = table_for(group, member, number)
    _check_fits(len(_people_at(table)) + 1, table.game)
    namesake = seating.seat_named(table.record, member.name)
    if namesake is not None and table.record.seats[namesake].player not in (None, member.player):
        raise seating.NameTaken(member.name)

    def place() -> None:
        earlier = [each for each in group.tables if each is not table]
        _sit_down(table, member)
        group.send(member.player, table)
        for each in earlier:
            membership.get_up(each, member.player, say("A leader has moved you to another table."))

    return place


def _has_a_bot(table: Table) -> bool:
    return any(not each.player for each in table.record.seats)


def _sit_down(table: Table, member: Member) -> None:
    """In a game in progress they take over from a bot, or join in, or wait for the next game."""
    record, holder = table.record, _holder(member)
    bots = [seat for seat, each in enumerate(record.seats) if not each.player]
    if any(each.player == member.player for each in record.seats):  # They had walked away.
        return
    if table.status == "waiting":
        seats = [each for each in record.seats if each.player]
        table.save(seating.add(seating.keep(record, seats), table.game, holder))
        return
    if table.status == "playing" and bots:
        # Someone who is moved back finds the seat that still has their name.
        own = seating.seat_named(record, member.name)
        seats, seat = list(record.seats), bots[0] if own is None else own
        seats[seat] = holder
        table.save(replace(record, seats=tuple(seats)))
        return
    with suppress(Refusal):
        table.admit(seating.add(record, table.game, holder))
        return
    table.save(watchers.remembering(record, [Watcher(member.player, watching=False)]))
