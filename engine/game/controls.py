"""Everything that can be pressed, and the menus that hold it. All of these are values."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.art.art import Art
from gamenight.engine.words.fields import REMARK_CELLS
from gamenight.engine.words.message import Words, say

Value = TypeVar("Value")
Weight = Literal["main", "plain", "quiet"]


# What a control can ask for, beside a command and a game's side action


class Play(Struct, frozen=True):
    """Make a move."""

    action: Any


class Open(Struct, frozen=True):
    """Put a dialog over the screen. A name that the session does not know is the board's own."""

    name: str
    leaf: int | None = None
    """For a dialog that has several, such as a history."""


class Close(Struct, frozen=True):
    """Take the top screen away, or with `everything` all that lie over the table or the lobby."""

    everything: bool = False


# Controls


class Blank(Struct, frozen=True):
    """A line of text that a control needs."""

    question: Words
    cells: int
    field: str = ""
    """The request's field that the text goes into."""
    suggestion: str = ""
    optional: bool = False


WHY = Blank(say("Why?"), REMARK_CELLS, "why", optional=True)
"""For an `Explained` action. It is typed beside the game, and not in a dialog."""


class Confirmation(Struct, frozen=True):
    """A question to ask before something that cannot be undone."""

    question: Words
    yes: Words
    no: Words = say("No, go back")


class Control(Struct, frozen=True):
    """Something to press. A key, a click, a tap and a numbered line all hand it back."""

    label: Words
    request: Any
    """What it asks for. A front end's own control has a function here."""
    step: Hashable = None
    """For a game's, the match, the seat and the decision that it is for. Any other refuses it."""
    keys: tuple[str, ...] = ()
    """For a terminal, its own key first. The others work only where nothing else wants them."""
    verb: Words | None = None
    """What a list of keys says of it. With none, it is not listed."""
    why_not: Words | None = None
    """Why it cannot be used yet, if it cannot."""
    chosen: bool | None = None
    """For one that switches something, whether that is on."""
    weight: Weight = "plain"
    detail: Words | None = None
    """A few words beside its label."""
    help: Words | None = None
    blank: Blank | None = None
    confirmation: Confirmation | None = None

    @property
    def key(self) -> str:
        return self.keys[0] if self.keys else ""

    @property
    def asks_why(self) -> bool:
        return self.blank == WHY

    @property
    def confirmed(self) -> "Control":
        """The Yes of its confirmation."""
        assert self.confirmation
        return Control(self.confirmation.yes, self.request, self.step, ("y",))

    def filled(self, text: str) -> Any:
        """Its request, with the text that it needs."""
        if not self.blank or (self.blank.optional and not text.strip()):
            return self.request
        return replace(self.request, **{self.blank.field: text})


# Menus


class Choices(Struct, frozen=True):
    """A setting. One of its controls is chosen, or any number of them if `many`."""

    label: Words
    controls: tuple[Control, ...]
    help: Words | None = None
    many: bool = False
    fixed: bool = False
    """Whether this session may only look."""
    key: str = ""
    """What opens its list in a terminal."""
    detail: Words | None = None
    """What a terminal shows in place of its value."""

    @classmethod
    def one_of(
        cls,
        label: Words,
        labels: Mapping[Value, Words],
        held: Value,
        request: Callable[[Value], object],
        help: Words | None = None,
    ) -> "Choices":
        """A control for each value in `labels`. The value that is `held` is chosen."""
        controls = (Control(name, request(x), chosen=x == held) for x, name in labels.items())
        return cls(label, tuple(controls), help)

    @property
    def chosen(self) -> list[Control]:
        return [each for each in self.controls if each.chosen]

    @property
    def value(self) -> Words:
        chosen, count = self.chosen, len(self.controls)
        if not self.many:
            return chosen[0].label if chosen else say("Other")
        if len(chosen) == count:
            return say("All")
        return say("{some} of {all}", some=len(chosen), all=count)


class Submenu(Struct, frozen=True):
    label: Words
    title: Words
    entries: "tuple[Entry, ...]"
    detail: Words | None = None
    intro: Words | None = None
    quick: Control | None = None
    """For someone who would rather not choose."""
    once: bool = False
    """Whether it closes when something in it is done."""
    art: Art | None = None
    """A picture of what it is about."""
    help: Words | None = None
    key: str = ""
    """What opens it in a terminal."""
    id: str = ""
    """What it is known by from one change to the next, where its label may come to mean another."""


Entry = Control | Choices | Submenu


def known_by(entry: Entry) -> Words | str:
    """What finds it again among the entries of the next change."""
    return entry.id if isinstance(entry, Submenu) and entry.id else entry.label


def controls_in(entries: Iterable[Entry]) -> Iterator[Control]:
    for entry in entries:
        match entry:
            case Control():
                yield entry
            case Choices():
                yield from () if entry.fixed else entry.controls
            case Submenu():
                yield from [entry.quick] if entry.quick else []
                yield from controls_in(entry.entries)


def numbered(controls: Iterable[Control], first: int = 1) -> tuple[Control, ...]:
    """With digits as their keys, as far as those go."""
    return tuple(
        replace(each, keys=(str(number),) if number < 10 else ())
        for number, each in enumerate(controls, first)
    )
