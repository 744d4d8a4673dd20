"""Keeping out those whom the host removed, and letting them back."""

from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address

from msgspec.structs import replace

from gamenight.engine.table import watchers
from gamenight.engine.table.record import Ban, Record, SeatHolder
from gamenight.engine.words.message import fingerprint, say
from gamenight.engine.words.refusal import Refusal

_KEPT = 100


def keeps_out(record: Record, player: str, marks: tuple[str, ...], address: str) -> bool:
    known_by = (player, *marks, *_marks_of(address))
    return any(mark in ban.marks for ban in record.bans for mark in known_by)


def banning(
    record: Record, name: str, player: str, marks: tuple[str, ...], addresses: Mapping[str, str]
) -> Record:
    """Their key and their device too, unless others here share it, as a family does its laptop."""
    marks = (*marks, *_marks_of(addresses.get(player, "")))
    shared = {mark for m in record.seats if m.player != player for mark in m.marks}
    shared |= {mark for who, at in addresses.items() if who != player for mark in _marks_of(at)}
    seats = tuple(holder.id for holder in record.seats if holder.player == player)
    ban = Ban(name, (player, *(mark for mark in marks if mark not in shared)), seats)
    return replace(watchers.forgetting(record, [player]), bans=(*record.bans, ban)[-_KEPT:])


def lifting(record: Record, name: str) -> Record:
    """The latest ban of that name. Seats that a bot is playing out are theirs to go back to."""
    if not (ban := next((each for each in reversed(record.bans) if each.name == name), None)):
        raise Refusal(say("Nobody of that name was removed from this table."))

    def given_back(holder: SeatHolder) -> SeatHolder:
        # They may have erased their history meanwhile, so the game joins it only if they return.
        theirs = holder.id in ban.seats and holder.player is None
        return replace(holder, player=ban.marks[0], erased=True) if theirs else holder

    bans = tuple(each for each in record.bans if each is not ban)
    return replace(record, bans=bans, seats=tuple(map(given_back, record.seats)))


def _marks_of(address: str) -> tuple[str, ...]:
    """On a LAN an address is one device. Any other may be a whole school's."""
    with suppress(ValueError):
        if (ip := ip_address(address)).is_private and not ip.is_loopback:
            return (f"address:{fingerprint(ip.packed)}",)
    return ()
