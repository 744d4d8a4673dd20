"""What a tap can ask of its own page. Anything else that it asks is a `Control` or an `Offer`."""

from typing import Literal

from msgspec import Struct

from gamenight.engine.play.entries import Offer
from gamenight.engine.presenting.scene import Control

SheetName = Literal[
    "", "menu", "chat", "rules", "invite", "code", "history", "meaning", "more", "log"
]


class OpenSheet(Struct, frozen=True):
    """With no name, whatever is open is closed."""

    name: SheetName = ""
    leaf: int | None = None
    """For a sheet that has several, such as the earlier rounds."""


class OpenReplay(Struct, frozen=True):
    match: str


class OpenTheLastGame(Struct, frozen=True): ...


class GoToStep(Struct, frozen=True):
    step: int


class CloseReplay(Struct, frozen=True): ...


class GoToTheLobby(Struct, frozen=True): ...


class TryAgain(Struct, frozen=True): ...


class AskFirst(Struct, frozen=True):
    """Put an offer's caution to the player."""

    offer: Offer


class Uncover(Struct, frozen=True):
    seat: int


PageRequest = (
    OpenSheet
    | OpenReplay
    | OpenTheLastGame
    | GoToStep
    | CloseReplay
    | GoToTheLobby
    | TryAgain
    | AskFirst
    | Uncover
)
Target = Control | Offer | PageRequest
