"""Coming to a table: to a new seat, back to an old one, or to watch."""

from msgspec.structs import replace

from gamenight.engine.game import Refusal
from gamenight.engine.table import seating
from gamenight.engine.table.record import Member, Record
from gamenight.engine.table.table import Presence, Table


def admit(table: Table, arriving: Presence) -> Record:
    """The table's record once they are in. It changes nothing, and may raise `Refusal`."""
    record, player = table.record, arriving.player
    known = any(member.player == player for member in record.members)
    if not known:
        _check_welcome(record, arriving)
    if arriving.watching:
        _check_room_to_watch(table)
        return record
    if known:
        members = (
            replace(member, bot=None, left=False, erased=False, marks=arriving.marks)
            if member.player == player
            else member
            for member in record.members
        )
        return replace(record, members=tuple(members))
    queue = (each.name for each in table.latecomers if each.player != player)
    if not seating.name_is_free(record, arriving.name, queue):
        holder = claimable(record, arriving.name)
        raise seating.NameTaken(arriving.name, record.code, by_a_person=holder is not None)
    if table.status == "waiting":
        return seating.add(record, table.game, arriving.as_member())
    _check_room_to_watch(table)
    return record


def claimable(record: Record, name: str) -> Member | None:
    """The person who has this name here. Their old connection may not yet be known to be dead."""
    seat = seating.seat_named(record, name)
    return record.members[seat] if seat is not None and record.members[seat].player else None


def _check_welcome(record: Record, arriving: Presence) -> None:
    if any(each in record.banned for each in (arriving.player, *arriving.marks)):
        raise Refusal("The host removed you from this table.")
    if record.locked:
        raise Refusal(f"Table {record.code} is locked. Ask its host to unlock it.")


def _check_room_to_watch(table: Table) -> None:
    most = table.services.most_watchers
    if len(table.watchers) >= most:
        raise Refusal(f"This table already has {most} watchers, which is the limit.")
