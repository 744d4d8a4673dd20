"""What is stored about a group, apart from the facts of its games."""

from typing import Any, Literal

from msgspec import Struct, field

from gamenight.engine.table.player import CODE_CHARACTERS, random_code
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import look_alike, quoted

INVITATION_LENGTH = 12

OnTheTv = Literal["tables", "standings", "knowing", "dilemmas", "dilemmas-with-names"]


class Member(Struct, frozen=True):
    player: str
    name: str
    number: int
    """It stays theirs, whoever else comes or goes."""
    is_leader: bool = False


class Upload(Struct, frozen=True):
    """A file that a leader added."""

    id: str
    player: str
    game: str
    name: str
    marks: tuple[str, ...]
    report: tuple[str, ...]
    photos: int
    size: int
    """In bytes, without its photos."""


class GroupRecord(Struct, frozen=True):
    id: str
    name: str
    invitation: str
    members: tuple[Member, ...]
    game: str
    is_invited: bool
    """Whether its founder was. It then has the owner's content, and its link needs no password."""
    founded: float
    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By game, the one that was chosen last at the end."""
    turn_seconds: int = 0
    brisk: bool = False
    sharing: bool = False
    table_size: int = 7
    chat: bool = True
    only_leaders_open: bool = False
    season: int = 1
    started_all: float = 0
    """When a leader last started all tables."""
    earlier: dict[str, str] = field(default_factory=dict)
    """The last match of each game."""
    had: tuple[str, ...] = ()
    """The ids of its questions so far, the latest last."""
    uploads: tuple[Upload, ...] = ()
    has_played: bool = False

    def member(self, player: str | None) -> Member | None:
        return next((each for each in self.members if each.player == player), None)

    def namesake(self, name: str) -> Member | None:
        return next((each for each in self.members if look_alike(each.name, name)), None)

    def called(self, name: str) -> Member:
        if not (member := self.namesake(name)):
            raise Refusal(say("Nobody here is called {name}.", name=quoted(name)))
        return member

    def options_with(self, game: str, options: dict[str, Any]) -> dict[str, dict[str, Any]]:
        return {key: each for key, each in self.options.items() if key != game} | {game: options}


def new_invitation() -> str:
    """It is too long to guess, so that a wrong one need never slow anyone down."""
    return random_code(INVITATION_LENGTH)


def as_an_invitation(text: str) -> str | None:
    """What was typed or pasted, if it has the shape of one or of its link."""
    word = text.strip().rstrip("./").rpartition("/")[2].upper()
    return word if len(word) == INVITATION_LENGTH and set(word) <= set(CODE_CHARACTERS) else None
