"""What is said at a table.

Remarks are stored with it, and so is how many each player has read. Reactions show for a moment,
and are not stored.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.table.record import Record, Remark
from gamenight.engine.words.message import Message, say

KEPT_REMARKS = 30

Feeling = Literal["laugh", "wow", "love", "cheer"]

FEELINGS: dict[Feeling, tuple[str, Message]] = {
    "laugh": ("😂", say("Ha!")),
    "wow": ("😮", say("What?!")),
    "love": ("😍", say("Love it")),
    "cheer": ("👏", say("Bravo!")),
}


class Reaction(Struct, frozen=True):
    number: int
    name: str
    seat: int | None
    feeling: Feeling

    @property
    def emoji(self) -> str:
        return FEELINGS[self.feeling][0]

    @property
    def words(self) -> Message:
        return FEELINGS[self.feeling][1]


def with_a_remark(record: Record, player: str, name: str, text: str, seat: int | None) -> Record:
    number = record.chat[-1].number + 1 if record.chat else 0
    chat = (*record.chat, Remark(number, name, text, seat))[-KEPT_REMARKS:]
    return read_by(replace(record, chat=chat), player)


def unread(record: Record, player: str) -> list[Remark]:
    return [each for each in record.chat if each.number > record.chat_read.get(player, -1)]


def read_by(record: Record, player: str) -> Record:
    """The marks of those whom the table no longer knows go now."""
    if not unread(record, player):
        return record
    known = {each.player for each in record.seats} | {each.player for each in record.watchers}
    others = {each: number for each, number in record.chat_read.items() if each in known}
    return replace(record, chat_read=others | {player: record.chat[-1].number})


def forgetting(record: Record, player: str) -> Record:
    return replace(record, chat_read={x: n for x, n in record.chat_read.items() if x != player})
