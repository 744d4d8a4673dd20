"""Who sits where. Each function takes a table's record and returns the next, or refuses."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gamenight.engine.game import AnyGame, Refusal
from gamenight.engine.table.record import Member, Record
from gamenight.engine.table.view import BOT_MARK
from gamenight.engine.text import NAME_CELLS, checked


class NameTaken(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(f"The name {name} is taken at this table. Choose another.")


def valid_name(name: str) -> str:
    return checked(name.replace(BOT_MARK, ""), "A name", NAME_CELLS)


def name_is_free(record: Record, name: str) -> bool:
    def folded(text: str) -> str:
        return unicodedata.normalize("NFKC", text).casefold()

    return all(folded(member.name) != folded(name) for member in record.members)


def seat_of(record: Record, member: str | None) -> int | None:
    return next((seat for seat, each in enumerate(record.members) if each.id == member), None)


def member_at(record: Record, seat: int) -> Member:
    if not 0 <= seat < len(record.members):
        raise Refusal("Nobody has that seat.")
    return record.members[seat]


def add(record: Record, game: AnyGame, member: Member) -> Record:
    if len(record.members) >= game.seats[-1]:
        raise Refusal(f"Table {record.code} is full: {game.title} seats {game.seats[-1]}.")
    if not name_is_free(record, member.name):
        raise NameTaken(member.name)
    return replace(record, members=(*record.members, member))


def change(record: Record, seat: int, **changes: Any) -> Record:
    members = list(record.members)
    members[seat] = replace(member_at(record, seat), **changes)
    return replace(record, members=tuple(members))


def rename(record: Record, seat: int, name: str) -> Record:
    if not name_is_free(change(record, seat, name=""), name):
        raise NameTaken(name)
    return change(record, seat, name=name)


def keep(record: Record, members: Sequence[Member]) -> Record:
    """Seat only these, passing the host role on if its holder is not among them."""
    people = [member.player for member in members if member.player]
    host = record.host if record.host in people or not people else people[0]
    return replace(record, members=tuple(members), host=host)


def move(record: Record, seat: int, to: int) -> Record:
    members = list(record.members)
    members.remove(member := member_at(record, seat))
    members.insert(to % len(record.members), member)
    return replace(record, members=tuple(members))


def cleared(record: Record) -> Record:
    """The table between games: those who left are gone, and no bot minds a person's seat."""
    members = [
        replace(member, bot=None) if member.player else member
        for member in record.members
        if not member.left
    ]
    earlier = {**record.earlier, record.game: record.match} if record.match else record.earlier
    return replace(keep(record, members), match=None, earlier=earlier, paused=False)
