"""All that one connection may know about a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from gamenight.engine.game import AnyGame
from gamenight.engine.table.record import Remark

Status = Literal["waiting", "playing", "over"]


class MemberView(Struct, frozen=True):
    """Someone with a seat, as the others see them."""

    name: str
    bot: bool
    away: bool
    host: bool


@dataclass(frozen=True, slots=True)
class TableView:
    code: str
    version: int
    game: AnyGame
    status: Status
    members: tuple[MemberView, ...]
    seat: int | None
    match: str | None
    view: Any
    waiting: tuple[int, ...]
    winners: tuple[int, ...]
    actions: Sequence[Any] = ()
    options: Any = None
    watchers: tuple[str, ...] = ()
    chat: tuple[Remark, ...] = ()
    listed: bool = False
    locked: bool = False
    paused: bool = False
    turn_seconds: int = 0
    deadline: float | None = None
    """When the next turn timer runs out, on the clock's `now`."""
    hosting: bool = False
    queued: bool = False
    """Whether this watcher gets a seat in the next game."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(marked(member.name, member.bot) for member in self.members)


BOT_MARK = "°"


def marked(name: str, bot: bool) -> str:
    """A name as it is shown. No person's name may hold the mark."""
    return name + BOT_MARK if bot else name


@dataclass(frozen=True)
class Listing:
    """A table as the lobby shows it."""

    code: str
    title: str
    status: Status
    names: tuple[str, ...]
    mine: bool
