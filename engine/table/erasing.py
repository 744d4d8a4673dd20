"""What erasing a history does to a table that is still open."""

from msgspec.structs import replace

from gamenight.engine.table import chat, seating, watchers
from gamenight.engine.table.record import Record
from gamenight.engine.table.table import Table


def without_traces_of(table: Table, player: str) -> Record:
    """The table's record, once that player's finished games have gone from the journal.

    A game in progress is not yet history, so it stays while anyone has a seat in it.
    """
    record, here = table.record, {each.player for each in table.present if not each.tv}
    wins = {who: n for who, n in record.wins_put_aside.items() if who.split()[0] != player}
    record = replace(record, wins_put_aside=wins)
    if all(each.player != player for each in table.present):
        record = chat.forgetting(watchers.forgetting(record, [player]), player)
        notes = tuple(each for each in record.notes if each.player != player)
        record = replace(record, notes=notes)
    for seat, holder in enumerate(record.seats):
        gone = holder.left or (table.status == "over" and player not in here)
        if holder.player == player and gone:
            record = seating.change(record, seat, left=True, erased=True)
    if _shows_a_game_that_nobody_holds(table, record):
        record = seating.cleared(record)
    was_seated = any(holder.player == player for holder in table.record.seats)
    if was_seated and not record.match and {*seating.people(record), *here} <= {player}:
        record = replace(record, chat=(), chat_read={})
    return record


def shows_an_erased_game(table: Table) -> bool:
    match = table.record.match
    return bool(
        match and table.status == "over" and not table.services.journal.finished_game(match)
    )


def _shows_a_game_that_nobody_holds(table: Table, record: Record) -> bool:
    if table.status == "playing":
        return record != table.record and all(m.erased or not m.player for m in record.seats)
    return shows_an_erased_game(table)
