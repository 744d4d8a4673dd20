"""All that a person can do outside a game's own moves.

A command's class name, in snake case, is its `type` in JSON. Names and fields are a protocol.
"""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import field

from gamenight.engine.game.codec import GetReady as GetReady
from gamenight.engine.game.codec import Request
from gamenight.engine.table.chat import Feeling

# Coming to a table


class QuickStart(Request, frozen=True):
    """Begin a game against bots, with hints, at a table of one's own."""

    game: str


class New(Request, frozen=True):
    game: str
    options: dict[str, Any] = field(default_factory=dict)
    listed: bool = False
    name: str | None = None


class Join(Request, frozen=True):
    table: str
    rejoin: str | None = None
    name: str | None = None


class ClaimSeat(Request, frozen=True):
    """Watch a table, and ask its host for the seat that has one's name."""

    table: str
    name: str | None = None


class Watch(Request, frozen=True):
    table: str
    name: str | None = None
    tv: bool = False
    """Whether this is the room's screen, which has no history."""


class Rejoin(Request, frozen=True):
    """Become the guest that a code was given to, at their latest table if they have one."""

    code: str


class SwitchBack(Request, frozen=True):
    """Be whoever this device was before a rejoin code was given on it."""


# One's own


class Name(Request, frozen=True):
    name: str


class SetPreferences(Request, frozen=True):
    preferences: dict[str, Any]


class EraseHistory(Request, frozen=True): ...


class EraseGame(Request, frozen=True):
    id: str


# At a table


class Say(Request, frozen=True):
    text: str


class AddPlayer(Request, frozen=True):
    """Seat another person who shares this session."""

    name: str


class SetLanguage(Request, frozen=True):
    """That of a player who was added on this session."""

    name: str
    language: str


class GoBack(Request, frozen=True):
    """Hand a shared session back to whoever made the last hidden move, or on again."""

    back: bool = True


class Hurry(Request, frozen=True): ...


class React(Request, frozen=True):
    feeling: Feeling


class Finish(Request, frozen=True):
    """Let the bots, who are all that is left playing, go to the end at once."""


class AddQuestion(Request, frozen=True):
    text: str


class SetPictures(Request, frozen=True):
    """The category that a question which was brought along is asked about. It may have none."""

    id: str
    category: str = ""


class SetCaption(Request, frozen=True):
    """Of a photo that was brought along. With no text, it has none."""

    id: str
    text: str = ""


class Withdraw(Request, frozen=True):
    """Take a question or a photo off the table, or all that was brought by whoever brought it."""

    id: str
    everything: bool = False


class Leave(Request, frozen=True): ...


# The host's. One about a seat may give the `name` on it, and then follows that person, wherever
# they sit by the time that it arrives.


class Start(Request, frozen=True): ...


class Reopen(Request, frozen=True):
    """Go back to the waiting room after a game."""


class SwitchGame(Request, frozen=True):
    game: str


class SetOptions(Request, frozen=True):
    options: dict[str, Any]


class AddBot(Request, frozen=True):
    character: str | None = None


class MoveSeat(Request, frozen=True):
    seat: int
    by: Literal[-1, 1]
    name: str | None = None


class Remove(Request, frozen=True):
    """Any player may remove someone whom they added on their own connection."""

    seat: int
    name: str | None = None


class LetBack(Request, frozen=True):
    """Lift the ban on someone who was removed."""

    name: str


class RemoveWatcher(Request, frozen=True):
    watcher: str


class Lock(Request, frozen=True):
    locked: bool = True


class SetListed(Request, frozen=True):
    listed: bool


class SetTimer(Request, frozen=True):
    seconds: int


class Pause(Request, frozen=True):
    paused: bool = True


class Skip(Request, frozen=True):
    seat: int
    name: str | None = None


class SkipSlow(Request, frozen=True):
    """Go on without all who hold the game up. With `seats`, only without those among them."""

    seats: tuple[int, ...] = ()


class HandToBot(Request, frozen=True):
    seat: int
    name: str | None = None


class GiveSeat(Request, frozen=True):
    """Give a person's seat to the watcher that they have come back as."""

    seat: int
    watcher: str
    name: str | None = None


class RefuseSeat(Request, frozen=True):
    """Say no to a watcher who asks for someone's seat. They go back to the lobby."""

    watcher: str


class SetAddress(Request, frozen=True):
    """Which of this machine's addresses friends are shown. Only its own player may choose."""

    address: str


class SetBrisk(Request, frozen=True):
    brisk: bool = True


class SetSharing(Request, frozen=True):
    """Whether guests may bring questions and photos."""

    sharing: bool = True


class Admit(Request, frozen=True):
    """Give a latecomer a seat in the game in progress."""

    watcher: str


class EndGame(Request, frozen=True): ...


Arrival = QuickStart | New | Join | ClaimSeat | Watch | Rejoin | SwitchBack
Personal = Name | SetPreferences | EraseHistory | EraseGame
Sharing = AddQuestion | SetPictures | SetCaption | Withdraw
AtTable = Say | AddPlayer | SetLanguage | GoBack | Hurry | React | GetReady | Finish
Hosting = (
    Start | Reopen | SwitchGame | SetOptions | AddBot | MoveSeat | Remove | RemoveWatcher
    | Lock | SetListed | SetTimer | Pause | Skip | HandToBot | GiveSeat | EndGame
    | SetBrisk | SetSharing | Admit | LetBack | SkipSlow | RefuseSeat
)  # fmt: skip
AboutASeat = MoveSeat | Remove | Skip | HandToBot | GiveSeat
Command = Arrival | Personal | AtTable | SetAddress | Leave | Sharing | Hosting

Effect = Callable[[], object]
"""What carries out a command that has been planned."""
