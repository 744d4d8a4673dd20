"""What every page is made of. Each of these is drawn by the macro of its name in `parts.html`."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from gamenight.engine.game.controls import Close, Control
from gamenight.engine.words.message import Words, say

Part = Hashable
"""A frozen value that has a macro, words, or a tuple of parts. None draws nothing."""


class Phrases(Struct, frozen=True):
    """What the script says by itself, and the language of the page."""


@dataclass
class Page:
    """Each list fills the element of `shell.html` that has its name as an id."""

    phrases: list[Part] = field(default_factory=lambda: [Phrases()])
    meta: list[Part] = field(default_factory=list)
    cues: list[Part] = field(default_factory=list)
    top: list[Part] = field(default_factory=list)
    stage: list[Part] = field(default_factory=list)
    tally: list[Part] = field(default_factory=list)
    play: list[Part] = field(default_factory=list)
    side: list[Part] = field(default_factory=list)
    talk: list[Part] = field(default_factory=list)
    prompt: list[Part] = field(default_factory=list)
    actions: list[Part] = field(default_factory=list)
    panel: list[Part] = field(default_factory=list)
    notice: list[Part] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    """This one is no region. It tells the stylesheet what the others hold."""

    @property
    def regions(self) -> dict[str, list[Part]]:
        return {name: parts for name, parts in vars(self).items() if name != "classes"}


class Meta(Struct, frozen=True):
    """For the script: the page's title, address and classes, and the place that it is to keep."""

    title: Words
    path: str
    classes: tuple[str, ...]
    keep: str
    levels: tuple[Control, ...]
    """What Back does from each level that has been entered, the innermost last."""
    theme: str = "auto"


CueName = Literal["turn", "lock", "die", "match", "win"]


class Cue(Struct, frozen=True):
    """A sound. It is played when it first appears on a page that was already showing."""

    name: CueName
    occasion: str
    after: float = 0
    """In seconds."""


class SoundSwitch(Struct, frozen=True):
    """The script works it. The server never learns whether a page has sound."""

    to_start: Words
    style: str = ""


class Heading(Struct, frozen=True):
    title: Words
    detail: Words | None


class Paragraph(Struct, frozen=True):
    words: Words | None
    style: str = ""


class Button(Struct, frozen=True):
    """A control, drawn otherwise than its weight says."""

    control: Control
    style: str
    takes_the_text_of: Control | None = None


class Icon(Struct, frozen=True):
    shape: str
    control: Control
    count: int = 0
    path: str = ""
    """For a shape other than `close`, `chat` and `menu`: an SVG path in a square of 24."""


class Row(Struct, frozen=True):
    """A control in a menu."""

    control: Control


class Field(Struct, frozen=True):
    control: Control
    send: Words
    style: str = "field"


class Group(Struct, frozen=True):
    style: str
    parts: tuple[Part, ...]


class Sheet(Struct, frozen=True):
    """It lies over the page until it is closed."""

    title: Words
    body: tuple[Part, ...]
    refusal: Words | None = None
    my_move: bool = False
    closing: Control = Control(say("Close"), Close(everything=True))


class Credit(Struct, frozen=True): ...


def menu(*rows: Part, style: str = "menu") -> Group:
    return Group(style, tuple(Row(x) if isinstance(x, Control) else x for x in rows))
