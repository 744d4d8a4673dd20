"""A table remembers who is there with no seat, so that they get back in even if it is locked."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from gamenight.engine.table import seating
from gamenight.engine.table.record import Onlooker, Record

_KEPT = 200


def find(record: Record, player: str) -> Onlooker | None:
    return next((each for each in record.onlookers if each.player == player), None)


def remembering(record: Record, here: Iterable[Onlooker]) -> Record:
    """Those who have sat down since are known by their seats."""
    seated = seating.people(record)
    latest = {each.player: each for each in (*record.onlookers, *here) if each.player not in seated}
    return replace(record, onlookers=tuple(latest.values())[-_KEPT:])


def forgetting(record: Record, players: Collection[str]) -> Record:
    return replace(record, onlookers=tuple(x for x in record.onlookers if x.player not in players))
