"""A table remembers who is there with no seat, so that they get back in even if it is locked."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from gamenight.engine.table import seating
from gamenight.engine.table.record import Record, Watcher

_KEPT = 200


def find(record: Record, player: str) -> Watcher | None:
    return next((each for each in record.watchers if each.player == player), None)


def remembering(record: Record, here: Iterable[Watcher]) -> Record:
    """Those who have sat down since are known by their seats."""
    seated = seating.people(record)
    latest = {each.player: each for each in (*record.watchers, *here) if each.player not in seated}
    return replace(record, watchers=tuple(latest.values())[-_KEPT:])


def forgetting(record: Record, players: Collection[str]) -> Record:
    return replace(record, watchers=tuple(x for x in record.watchers if x.player not in players))
