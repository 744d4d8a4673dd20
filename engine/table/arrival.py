"""Coming to a table: to a new seat, back to an old one, or to watch."""

from typing import NamedTuple

from msgspec.structs import replace

from gamenight.engine.table import bans, seating, watchers
from gamenight.engine.table.record import Record, SeatHolder
from gamenight.engine.table.table import Table, Visit
from gamenight.engine.words.message import say, say_count
from gamenight.engine.words.refusal import Refusal


class Welcome(NamedTuple):
    record: Record
    """The table's, once they are in."""
    older: list[Visit]
    """The sessions of theirs that the new one takes over from."""


def admit(table: Table, arriving: Visit, *, leads: bool = False) -> Welcome:
    """It changes nothing, and may raise `Refusal`. Whoever finds no seat free waits for one.

    Someone who `leads` its group hosts any of a class's tables that they come to.
    """
    record, player = table.record, arriving.player
    record = replace(record, host=player) if leads and record.number else record
    known = any(holder.player == player for holder in record.seats)
    known = known or (record.host_needs_no_seat and record.host == player)
    if not known:
        _check_welcome(record, arriving)
    older = [each for each in table.present if _takes_over(arriving, each)]
    if arriving.watching:
        return Welcome(record, older or _room_to_watch(table, arriving))
    if known:
        holders = (
            replace(holder, bot=None, left=False, erased=False, marks=arriving.marks)
            if holder.player == player
            else holder
            for holder in record.seats
        )
        return Welcome(replace(record, seats=tuple(holders)), older)
    queue = (each.name for each in table.latecomers if each.player != player)
    if not seating.name_is_free(record, arriving.name, queue):
        holder = claimable(record, arriving.name)
        raise seating.NameTaken(
            arriving.name,
            record.code,
            by_a_person=holder is not None,
            by_the_host=holder is not None and holder.id == record.host,
        )
    if table.status == "waiting" and len(record.seats) < table.game.seats[-1]:
        return Welcome(seating.add(record, table.game, arriving.as_holder()), older)
    return Welcome(record, older or _room_to_watch(table, arriving))


def claimable(record: Record, name: str) -> SeatHolder | None:
    """The person who has this name here. Their old connection may not yet be known to be dead."""
    seat = seating.seat_named(record, name)
    return record.seats[seat] if seat is not None and record.seats[seat].player else None


def open_claim(record: Record, player: str) -> str | None:
    """The seat that they were asking for when their session dropped."""
    earlier = watchers.find(record, player)
    holder = claimable(record, earlier.claims) if earlier and earlier.claims else None
    return holder.name if holder else None


def claims_for_the_owner(table: Table) -> list[str]:
    """The names on the seats that are asked for, but for the owner's, which they cannot give."""
    asked = {each.claims for each in table.present}
    others = (each for each in table.record.seats if each.player != table.record.host)
    return [each.name for each in others if each.name in asked]


def _check_welcome(record: Record, arriving: Visit) -> None:
    if bans.keeps_out(record, arriving.player, arriving.marks, arriving.address):
        raise Refusal(say("The host removed you from this table."))
    earlier = watchers.find(record, arriving.player)
    returning = earlier and (arriving.watching or not earlier.watching)
    if record.locked and not returning:
        raise Refusal(say("Table {code} is locked. Ask its host to unlock it.", code=record.code))


def _takes_over(new: Visit, old: Visit) -> bool:
    """A player may watch beside their seat, and show the table on several TVs."""
    return (new.player, new.watching) == (old.player, old.watching) and not (new.tv or old.tv)


def _room_to_watch(table: Table, arriving: Visit) -> list[Visit]:
    """Who must make way, if the table has all the watchers that it takes.

    A guest with no key comes back as a stranger, so they are known by their name and address.
    """
    if len(table.watchers) < (most := table.services.most_watchers):
        return []
    for each in table.watchers:
        alike = not each.marks and (each.name, each.address) == (arriving.name, arriving.address)
        if alike or each.player == arriving.player:
            return [each]
    raise Refusal(
        say_count(
            "This table already has {count} watcher, which is the limit.",
            "This table already has {count} watchers, which is the limit.",
            most,
        )
    )
