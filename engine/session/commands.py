"""All that a person can do outside a game's own moves.

A command's class name, in snake case, is its `type` in JSON. Names and fields are a protocol.
"""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import field

from gamenight.engine.game.codec import GetReady as GetReady
from gamenight.engine.game.codec import Request
from gamenight.engine.group.record import OnTheTv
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
    play: bool = True
    """If false, its host has no seat."""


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


class GiveUpSeat(Request, frozen=True):
    """Go on hosting without playing. In a game, a bot plays out the seat."""


class TakeSeat(Request, frozen=True): ...


# Coming to a group


class NewGroup(Request, frozen=True):
    """At a table of one's own, its players become the members."""

    name: str


class JoinGroup(Request, frozen=True):
    """Become a member, or come back as one, and go on to the group's open table."""

    invitation: str
    name: str | None = None
    claim: bool = False
    """Whether to ask the leaders to be let back as the member of that name."""
    tv: bool = False
    stay: bool = False
    """Whether to stay away from the open table, unless a leader has given one a seat there."""


# In a group


class OpenGroupTable(Request, frozen=True): ...


class StepAway(Request, frozen=True):
    """From a group's table to the group. The seat is kept."""


class CloseGroup(Request, frozen=True):
    """Go to the lobby, and stay a member."""


class LeaveGroup(Request, frozen=True): ...


class ShowOnTv(Request, frozen=True):
    what: OnTheTv


# A leader's. Each names a member as the group does.


class SetGroup(Request, frozen=True):
    """Changes those that are given."""

    name: str | None = None
    game: str | None = None
    options: dict[str, Any] | None = None
    turn_seconds: int | None = None
    table_size: int | None = None
    chat: bool | None = None
    only_leaders_open: bool | None = None


class RenameMember(Request, frozen=True):
    name: str
    to: str


class RemoveMember(Request, frozen=True):
    name: str


class SetLeader(Request, frozen=True):
    name: str
    leader: bool = True


class LetMemberBack(Request, frozen=True):
    """Answer someone who claims to be this member."""

    name: str
    let: bool = True


class RenewInvitation(Request, frozen=True): ...


class NewSeason(Request, frozen=True): ...


class RemoveContent(Request, frozen=True):
    id: str


class EraseGroup(Request, frozen=True): ...


class SeatEveryone(Request, frozen=True):
    """All who are here, but for the leaders, at even tables."""

    game: str
    options: dict[str, Any] | None = None


class PlaceMember(Request, frozen=True):
    """At the table with that number, or else at the smallest."""

    name: str
    table: int | None = None


class StartAll(Request, frozen=True): ...


class PauseAll(Request, frozen=True):
    paused: bool = True


class EndAll(Request, frozen=True): ...


class CloseTables(Request, frozen=True): ...


Arrival = (
    QuickStart | New | Join | ClaimSeat | Watch | Rejoin | SwitchBack
    | NewGroup | JoinGroup | OpenGroupTable | StepAway | CloseGroup
)  # fmt: skip
Personal = Name | SetPreferences | EraseHistory | EraseGame
Sharing = AddQuestion | SetPictures | SetCaption | Withdraw
AtTable = Say | AddPlayer | SetLanguage | GoBack | Hurry | React | GetReady | Finish
Hosting = (
    Start | Reopen | SwitchGame | SetOptions | AddBot | MoveSeat | Remove | RemoveWatcher
    | Lock | SetListed | SetTimer | Pause | Skip | HandToBot | GiveSeat | EndGame
    | SetBrisk | SetSharing | Admit | LetBack | SkipSlow | RefuseSeat | GiveUpSeat | TakeSeat
)  # fmt: skip
AboutASeat = MoveSeat | Remove | Skip | HandToBot | GiveSeat
InAGroup = (
    LeaveGroup | ShowOnTv | SetGroup | RenameMember | RemoveMember | SetLeader | LetMemberBack
    | RenewInvitation | NewSeason | RemoveContent | EraseGroup
)  # fmt: skip
ForAClass = SeatEveryone | PlaceMember | StartAll | PauseAll | EndAll | CloseTables
Command = (
    Arrival | Personal | AtTable | SetAddress | Leave | Sharing | Hosting | InAGroup | ForAClass
)

Effect = Callable[[], object]
"""What carries out a command that has been planned."""
