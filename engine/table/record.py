"""What is stored about tables and players, apart from a game's events."""

from collections.abc import Container
from typing import Any, Literal

from msgspec import Struct, field

from gamenight.engine.words.message import Verbatim, Words, fingerprint, say


class SeatHolder(Struct, frozen=True):
    """Whoever has a seat. Those who share a terminal have one `player`."""

    id: str
    name: str
    player: str | None
    bot: str | None = None
    """The character who plays this seat: for good if it has no player, or until they return."""
    left: bool = False
    """Whether they walked away from a game in progress, and so lose the seat when it ends."""
    marks: tuple[str, ...] = ()
    """Those of their `Player`, so that they can be removed while they are away."""
    wins: int = 0
    erased: bool = False
    """Whether they left a game and then erased their history, which that game must not rejoin."""
    language: str = "auto"
    """A companion's. Anyone else's is in their profile."""

    @property
    def is_a_companion(self) -> bool:
        """Whether they were added on someone else's terminal or phone."""
        return self.player not in (None, self.id)

    @property
    def person(self) -> str:
        """What stays the same when they get up and sit down again."""
        return f"{self.player} {self.name}" if self.is_a_companion else self.id

    def is_away(self, players_here: Container[str]) -> bool:
        return self.player is not None and (self.left or self.player not in players_here)


class Remark(Struct, frozen=True):
    number: int
    name: str
    text: str
    seat: int | None


WATCHING = " (watching)"
"""It follows a watcher's name in what is stored, and in JSON."""


def speaker(name: str, seat: int | None) -> Words:
    if seat is None and name.endswith(WATCHING):
        return say("{name} (watching)", name=name.removesuffix(WATCHING))
    return Verbatim(name)


class Contribution(Struct, frozen=True):
    """A question, or a photo with its caption, that someone brought to a table."""

    id: str
    player: str
    name: str
    text: str
    photo: str | None = None
    """Its digest."""
    pictures: str = ""
    """For a question, the category whose pictures its writer wants it asked about."""

    @property
    def mark(self) -> str:
        """What it is known by in the games that it was dealt in."""
        return self.photo or fingerprint(self.text.encode())


class WatchersNote(Struct, frozen=True):
    """What the game has the table keep for a watcher who plays along."""

    player: str
    name: str
    note: dict[str, Any]


class Watcher(Struct, frozen=True):
    """Someone who is at a table with no seat, or was until their session dropped."""

    player: str
    watching: bool
    """Whether they came only to watch, and not for a seat."""
    claims: str | None = None
    """The name on the seat that they have asked the host for."""


class Ban(Struct, frozen=True):
    """Someone whom the host removed."""

    name: str
    marks: tuple[str, ...]
    """What they are known by: their player first, and then their key and their device."""
    seats: tuple[str, ...] = ()
    """The `SeatHolder.id` of each seat that they played."""


class Record(Struct, frozen=True):
    """A table."""

    id: str
    code: str
    game: str
    options: dict[str, Any]
    seats: tuple[SeatHolder, ...] = field(name="members")
    host: str
    listed: bool = False
    locked: bool = False
    paused: bool = False
    turn_seconds: int = 0
    bans: tuple[Ban, ...] = ()
    chat: tuple[Remark, ...] = ()
    match: str | None = None
    earlier: dict[str, str] = field(default_factory=dict)
    """The last match of each game, which a rematch takes care not to repeat."""
    seconds_played: float = 0
    version: int = 0
    touched: float = 0
    brisk: bool = False
    sharing: bool = False
    """Whether guests may bring questions and photos."""
    brought: tuple[Contribution, ...] = ()
    notes: tuple[WatchersNote, ...] = ()
    games: int = 0
    """How many were finished here."""
    watchers: tuple[Watcher, ...] = ()
    wins_put_aside: dict[str, int] = field(default_factory=dict)
    """Of those who have got up, by `SeatHolder.person`, for when they sit down again."""
    other_options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Those of each game that the table was set for before this one."""
    readied: dict[int, dict[str, Any] | None] = field(default_factory=dict)
    """The move that a seat has got ready, which is its secret. None if that has fallen through."""
    chat_read: dict[str, int] = field(default_factory=dict)
    """The number of the last remark that each player has read."""
    ended_by_the_host: bool = False
    """Whether the last game was, until the next one starts."""
    has_owners_content: bool = False
    """Whether it may play what the server's owner added, and not only the box."""
    stand_ins: tuple[str, ...] = ()
    """The players who had a seat when the host was last here. Only they may stand in."""
    host_needs_no_seat: bool = False
    """Whether the table stays its host's while they have none."""
    group: str = ""
    """The id of the group that it belongs to, if it does."""
    number: int = 0
    """From 1, among the tables at which a leader has seated a group."""
    chat_is_off: bool = False

    def has_lost_something_personal_since(self, before: "Record") -> bool:
        """Whether something that was brought, the whole chat, or a watcher's note has gone."""
        lost_a_watcher = len(self.notes) < len(before.notes)
        lost_the_chat = bool(before.chat) and not self.chat
        return lost_a_watcher or lost_the_chat or not set(before.brought) <= set(self.brought)


class Summary(Struct, frozen=True, omit_defaults=True):
    """A finished game."""

    id: str
    game: str
    ended: float
    names: tuple[str, ...]
    bots: tuple[int, ...]
    winners: tuple[int, ...]
    scores: tuple[int, ...] = ()
    course: dict[str, str] = field(default_factory=dict)
    """For a game whose scores can be compared, what else must be the same."""


class Attendance(Struct, frozen=True):
    """A finished game in a player's history. They held no seat if they watched."""

    summary: Summary
    seats: tuple[int, ...]


Colours = Literal["auto", "true", "256", "16", "none"]
PictureKind = Literal["auto", "kitty", "sixel", "cells"]
Theme = Literal["dark", "light", "high-contrast"]


class Profile(Struct, frozen=True):
    """What a player has chosen for themselves."""

    name: str = ""
    """Empty if they chose something else before they gave one."""
    colours: Colours = "auto"
    ascii_only: bool = False
    reduced_motion: bool = False
    bell: bool = False
    pictures: PictureKind = "auto"
    language: str = "auto"
    theme: Literal["auto", Theme] = "auto"
