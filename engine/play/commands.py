"""All that a person can do outside a game's own moves.

A command's class name, in snake case, is its `type` in JSON. Names and fields are a protocol.
"""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct, field

from gamenight.engine.codec import tag_of
from gamenight.engine.table.reactions import Feeling


class Message(Struct, frozen=True, tag=tag_of("_"), omit_defaults=True): ...


# Coming to a table


class QuickStart(Message, frozen=True):
    """Begin a game against bots, with hints, at a table of one's own."""

    game: str


class New(Message, frozen=True):
    game: str
    options: dict[str, Any] = field(default_factory=dict)
    listed: bool = False
    name: str | None = None


class Join(Message, frozen=True):
    table: str
    rejoin: str | None = None
    name: str | None = None


class ClaimSeat(Message, frozen=True):
    """Watch a table, and ask its host for the seat that has one's name."""

    table: str
    name: str | None = None


class Watch(Message, frozen=True):
    table: str
    name: str | None = None
    tv: bool = False
    """Whether this is the room's screen, which has no history."""


class Rejoin(Message, frozen=True):
    """Become the guest that a code was given to, at their latest table if they have one."""

    code: str


class SwitchBack(Message, frozen=True):
    """Be whoever this device was before a rejoin code was given on it."""


# One's own


class Name(Message, frozen=True):
    name: str


class SetPreferences(Message, frozen=True):
    preferences: dict[str, Any]


class EraseHistory(Message, frozen=True): ...


class EraseGame(Message, frozen=True):
    id: str


# At a table


class Say(Message, frozen=True):
    text: str


class AddPlayer(Message, frozen=True):
    """Seat another person who shares this connection."""

    name: str


class SetLanguage(Message, frozen=True):
    """That of a player who was added on this connection."""

    name: str
    language: str


class GoBack(Message, frozen=True):
    """Hand a shared connection back to whoever made the last hidden move, or on again."""

    back: bool = True


class Hurry(Message, frozen=True): ...


class React(Message, frozen=True):
    feeling: Feeling


class Describe(Message, frozen=True):
    """As candidate, say what the pictures mean to you."""

    text: str


class GetReady(Message, frozen=True):
    """Settle one's next move while others make theirs. With no action, take that back."""

    action: dict[str, Any] | None = None


class Finish(Message, frozen=True):
    """Let the bots, who are all that is left playing, go to the end at once."""


class WalkHome(Message, frozen=True):
    """Let one's traveller do the plain thing from here on, or take over again."""

    alone: bool = True
    seat: int | None = None
    """One of this connection's. With none, it is the one that it acts for now."""


class Guess(Message, frozen=True):
    """As a watcher, guess along."""

    order: str


class AddQuestion(Message, frozen=True):
    text: str


class SetPictures(Message, frozen=True):
    """The category that a question which was brought along is asked about. It may have none."""

    id: str
    category: str = ""


class SetCaption(Message, frozen=True):
    """Of a photo that was brought along. With no text, it has none."""

    id: str
    text: str = ""


class Withdraw(Message, frozen=True):
    """Take a question or a photo off the table, or all that was brought by whoever brought it."""

    id: str
    everything: bool = False


class Leave(Message, frozen=True): ...


# The host's. One about a seat may give the `name` on it, and then follows that person, wherever
# they sit by the time that it arrives.


class Start(Message, frozen=True): ...


class Reopen(Message, frozen=True):
    """Go back to the waiting room after a game."""


class SwitchGame(Message, frozen=True):
    game: str


class SetOptions(Message, frozen=True):
    options: dict[str, Any]


class AddBot(Message, frozen=True):
    character: str | None = None


class MoveSeat(Message, frozen=True):
    seat: int
    by: Literal[-1, 1]
    name: str | None = None


class Remove(Message, frozen=True):
    """Any player may remove someone whom they added on their own connection."""

    seat: int
    name: str | None = None


class LetBack(Message, frozen=True):
    """Lift the ban on someone who was removed."""

    name: str


class RemoveWatcher(Message, frozen=True):
    watcher: str


class Lock(Message, frozen=True):
    locked: bool = True


class SetListed(Message, frozen=True):
    listed: bool


class SetTimer(Message, frozen=True):
    seconds: int


class Pause(Message, frozen=True):
    paused: bool = True


class Skip(Message, frozen=True):
    seat: int
    name: str | None = None


class SkipSlow(Message, frozen=True):
    """Go on without all who hold the game up. With `seats`, only without those among them."""

    seats: tuple[int, ...] = ()


class PickNext(Message, frozen=True):
    """Choose the next candidate, in a game where not everyone can be one."""

    seat: int
    name: str | None = None


class HandToBot(Message, frozen=True):
    seat: int
    name: str | None = None


class GiveSeat(Message, frozen=True):
    """Give a person's seat to the watcher that they have come back as."""

    seat: int
    watcher: str
    name: str | None = None


class RefuseSeat(Message, frozen=True):
    """Say no to a watcher who asks for someone's seat. They go back to the lobby."""

    watcher: str


class SetAddress(Message, frozen=True):
    """Which of this machine's addresses friends are shown. Only its own player may choose."""

    address: str


class SetBrisk(Message, frozen=True):
    brisk: bool = True


class SetSharing(Message, frozen=True):
    """Whether guests may bring questions and photos."""

    sharing: bool = True


class Admit(Message, frozen=True):
    """Give a latecomer a seat in the game in progress."""

    watcher: str


class LastRound(Message, frozen=True): ...


class EndGame(Message, frozen=True): ...


Arrival = QuickStart | New | Join | ClaimSeat | Watch | Rejoin | SwitchBack
Personal = Name | SetPreferences | EraseHistory | EraseGame
Aside = React | Describe | GetReady | Finish | WalkHome | Guess
Sharing = AddQuestion | SetPictures | SetCaption | Withdraw
AtTable = Say | AddPlayer | SetLanguage | GoBack | Hurry | Leave | SetAddress | Aside | Sharing
Hosting = (
    Start | Reopen | SwitchGame | SetOptions | AddBot | MoveSeat | Remove | RemoveWatcher
    | Lock | SetListed | SetTimer | Pause | Skip | HandToBot | GiveSeat | EndGame
    | SetBrisk | SetSharing | Admit | LastRound | LetBack | SkipSlow | PickNext | RefuseSeat
)  # fmt: skip
AboutASeat = MoveSeat | Remove | Skip | HandToBot | GiveSeat | PickNext
Command = Arrival | Personal | AtTable | Hosting

Effect = Callable[[], object]
"""What carries out a command that has been planned."""
