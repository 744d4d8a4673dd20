"""What a presenter gives a front end: frozen parts to draw, and controls to hand back."""

from collections.abc import Hashable
from enum import Enum, auto
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from gamenight.engine.words.message import Words

Parts = TypeVar("Parts", covariant=True)
Weight = Literal["main", "plain", "quiet"]


class Medium(Enum):
    """Where a scene is shown. It sets the pace of animations, and how a prompt is answered."""

    TERMINAL = auto()
    """It is sent each frame of an animation, and has keys."""
    PAGE = auto()
    """It animates by itself, and is tapped."""
    TV = auto()
    """A page that nobody touches."""
    LINES = auto()
    """It is told everything in sentences, at once."""


# What a control can ask of the table. Any other request is the presenter's own business.


class Play(Struct, frozen=True):
    action: Any


class GetReady(Struct, frozen=True):
    """With no action, the readied move is taken back."""

    action: Any


class GuessAlong(Struct, frozen=True):
    order: str


class AskForMeaning(Struct, frozen=True):
    """Let the candidate type what the pictures mean to them."""


Request = Play | GetReady | GuessAlong | AskForMeaning


class Control(Struct, frozen=True):
    """Something to press. A key, a click, a tap and a numbered line all hand it back."""

    label: Words
    request: Hashable
    step: Hashable
    """The match, the seat and the decision that it is meant for. It does nothing at any other."""
    keys: tuple[str, ...] = ()
    """For a terminal, its own key first. The others work only where nothing else wants them."""
    verb: Words | None = None
    """What a list of keys says of it. With none, it is not listed."""
    why_not: Words | None = None
    """Why it cannot be used yet, if it cannot."""
    chosen: bool | None = None
    """For one that switches something, whether that is on."""
    weight: Weight = "plain"
    asks_why: bool = False
    """Whether a line may be typed to go with it."""

    @property
    def key(self) -> str:
        return self.keys[0] if self.keys else ""


class Scene(Struct, Generic[Parts], frozen=True):
    """All of its parts show the same moment."""

    parts: Parts
    step: Hashable
    heading: Words | None
    """How far the game has got, in two or three words."""
    spotlight: Words | None
    """Whose moment it is, for those who only watch."""
    prompt: Words | None
    hint: Words | None
    controls: tuple[Control, ...] = ()
    """All that there are, in the order that their keys are listed."""
    picks: tuple[Control, ...] = ()
    """Those that stand side by side, for arrow keys to move among."""
    buttons: tuple[Control, ...] = ()
    """Those that are in no part, and so need a button of their own."""
    announcement: Words | None = None
    """What has happened out of the ordinary, for as long as it matters."""


class Winners(Struct, frozen=True):
    """The part that every game's ending begins with."""

    seats: tuple[int, ...]
    words: Words


class InWords(Struct, frozen=True):
    """The parts of any game, for a front end that has no picture of it."""

    situation: tuple[Words, ...]
    latest: tuple[Words, ...]
    """What has just happened, the newest first."""
    winners: Winners | None
