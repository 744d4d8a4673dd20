"""What is said at a table, and how much of it each player has read. Both are stored with it."""

from msgspec.structs import replace

from gamenight.engine.table.record import Record, Remark

KEPT_REMARKS = 30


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
    known = {each.player for each in record.members} | {each.player for each in record.watchers}
    others = {each: number for each, number in record.chat_read.items() if each in known}
    return replace(record, chat_read=others | {player: record.chat[-1].number})


def forgetting(record: Record, player: str) -> Record:
    return replace(record, chat_read={x: n for x, n in record.chat_read.items() if x != player})
