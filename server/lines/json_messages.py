"""The messages of the JSON protocol, beside the commands. The schema is made from these."""

from collections.abc import Sequence
from typing import Any, NewType

from msgspec import Struct

from gamenight.engine.game.codec import Request, tag_of
from gamenight.engine.session import commands as c
from gamenight.engine.session.view import Listing
from gamenight.engine.table.chat import Reaction
from gamenight.engine.table.record import Attendance, Remark
from gamenight.engine.table.table import Status

PROTOCOL = 2

GamesView = NewType("GamesView", object)
GamesAction = NewType("GamesAction", object)
"""Each game has its own types for these two."""


# What a program sends


class Act(Request, frozen=True):
    """Make a move: one of a state's `actions`, unchanged."""

    action: dict[str, Any]


class Tables(Request, frozen=True): ...


class History(Request, frozen=True): ...


class Replay(Request, frozen=True):
    id: str


class Group(Request, frozen=True): ...


class Results(Request, frozen=True): ...


Sent = c.Command | Act | Tables | History | Replay | Group | Results


# What it receives


class Reply(Struct, tag=tag_of("_"), omit_defaults=True): ...


class Hello(Reply):
    protocol: int
    rejoin: str | None = None
    """For a guest with no key, their private code."""


class Done(Reply):
    """The answer to a command that changes no table."""


class Error(Reply):
    """Nothing changed, and the connection stays open."""

    message: str


class Question(Struct):
    """What a person would be asked before this command. A program is not asked."""

    command: Request
    question: str


class Player(Struct):
    name: str
    bot: bool
    away: bool
    host: bool


class Points(Struct):
    name: str
    points: int


class TableState(Reply, tag="state"):
    """It is sent to everyone at a table after each change there."""

    table: str
    version: int
    """It grows with each change, even one that you cannot see."""
    seat: int | None
    """Yours, or null for a watcher."""
    status: Status
    view: GamesView
    """All that you may know of the game. It is empty in the waiting room."""
    actions: Sequence[GamesAction]
    """What you may do now."""
    winners: tuple[int, ...]
    game: str
    waiting: tuple[int, ...]
    """The seats that the game needs."""
    players: list[Player]
    paused: bool
    chat: tuple[Remark, ...]
    notice: str
    reactions: tuple[Reaction, ...]
    readied: GamesAction | None
    wins: tuple[int, ...]
    guessing_along: list[Points]
    watchers: tuple[str, ...]
    left_standing: tuple[str, ...]
    settings: dict[str, str]
    prompt: str
    hint: str
    commands: list[Request]
    """The other messages about this table that you may send now, unchanged."""
    confirmations: list[Question]


class TableList(Reply, tag="tables"):
    tables: list[Listing]
    commands: list[Request]
    confirmations: list[Question]


class GameList(Reply, tag="history"):
    games: list[Attendance]


class FinishedGame(Reply, tag="replay"):
    story: list[str]
    view: GamesView
    """The last one."""
    recap: dict[str, str]
    """How to get its page."""


class Member(Struct):
    name: str
    leader: bool
    here: bool
    table: str | None
    """The code of the one where they sit."""


class GroupTable(Struct):
    code: str
    number: int | None
    """From 1, if a leader has seated the group there."""
    game: str
    status: Status
    paused: bool
    names: tuple[str, ...]
    waiting: list[str]
    progress: float | None
    """From 0 to 1."""


class Standing(Struct):
    name: str
    rating: int
    """Of 100 others, how many they finish ahead of."""
    games: int
    wins: int


class Knows(Struct):
    """How many of one person's guesses about another were right."""

    who: str
    whom: str
    topic: str
    right: int
    out_of: int


class Answer(Struct):
    label: str
    count: int
    names: list[str] | None
    """For a leader alone."""


class Dilemma(Struct):
    title: str
    answers: list[Answer]


class GroupState(Reply, tag="group"):
    """It is sent after each change in your group, while you are at none of its tables."""

    name: str
    invitation: str
    members: list[Member]
    tables: list[GroupTable]
    standings: list[Standing]
    """The season's, the best first."""
    season: int
    game: str
    options: dict[str, Any]
    claims: list[str]
    """For a leader, the names under which someone asks to be let back."""
    prompt: str
    commands: list[Request]
    confirmations: list[Question]


class GroupResults(Reply, tag="results"):
    all_time: list[Standing]
    knows: list[Knows]
    dilemmas: list[Dilemma]
    """Those of the latest sitting."""
    csv: str | None
    """For a leader alone."""


Received = (
    Hello | TableState | TableList | GameList | FinishedGame | GroupState | GroupResults
    | Done | Error
)  # fmt: skip
