"""Coming to a table: to a new seat, back to an old one, or to watch."""

from gamenight.engine.game import Refusal
from gamenight.engine.table import seating
from gamenight.engine.table.record import Member
from gamenight.engine.table.table import Presence, Table


def join(table: Table, player: str, name: str) -> list[Presence]:
    """Take this player's seats back, or take a new one, or watch until the next game."""
    if any(member.player == player for member in table.record.members):
        return _take_back(table, player)
    _check_welcome(table, player)
    if table.status == "waiting":
        table.save(seating.add(table.record, table.game, Member(player, name, player)))
        return _arrive(table, [Presence(player, name, player)])
    queue = [each for each in table.present if each.queued]
    rivals = {each.name.casefold() for each in queue if each.player != player}
    if not seating.name_is_free(table.record, name) or name.casefold() in rivals:
        raise seating.NameTaken(name)
    _check_room_to_watch(table)
    _take_over(table, [each for each in queue if each.player == player])
    return _arrive(table, [Presence(player, name, None, queued=True)])


def watch(table: Table, player: str, name: str) -> list[Presence]:
    if all(member.player != player for member in table.record.members):
        _check_welcome(table, player)
    _check_room_to_watch(table)
    return _arrive(table, [Presence(player, name, None)])


def _take_back(table: Table, player: str) -> list[Presence]:
    record = table.record
    theirs = [member for member in record.members if member.player == player]
    for member in theirs:
        record = seating.change(record, record.members.index(member), bot=None, left=False)
    if record != table.record:
        table.save(record)
    _take_over(table, [each for each in table.present if each.player == player and each.member])
    return _arrive(table, [Presence(player, member.name, member.id) for member in theirs])


def _take_over(table: Table, stale: list[Presence]) -> None:
    for presence in stale:
        table.dismiss(presence, "Your seat was taken over by your newer connection.")


def _arrive(table: Table, arrivals: list[Presence]) -> list[Presence]:
    table.present += arrivals
    table.presence_changed()
    return arrivals


def _check_welcome(table: Table, player: str) -> None:
    if player in table.record.banned:
        raise Refusal("The host removed you from this table.")
    if table.record.locked:
        raise Refusal(f"Table {table.record.code} is locked. Ask its host to unlock it.")


def _check_room_to_watch(table: Table) -> None:
    most = table.services.most_watchers
    if sum(presence.member is None for presence in table.present) >= most:
        raise Refusal(f"This table already has {most} watchers, which is the limit.")
