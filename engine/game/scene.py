"""What a presenter gives a front end: frozen parts to draw, and controls to hand back."""

from collections.abc import Hashable
from enum import Enum, auto
from typing import Generic, TypeVar

from msgspec import Struct

from gamenight.engine.game.controls import Control
from gamenight.engine.words.message import Words

Parts = TypeVar("Parts", covariant=True)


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
    PROGRAM = auto()
    """It reads the game's view, and needs no scene."""

    @property
    def is_a_page(self) -> bool:
        return self in (Medium.PAGE, Medium.TV)

    @property
    def has_pictures(self) -> bool:
        return self not in (Medium.LINES, Medium.PROGRAM)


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
