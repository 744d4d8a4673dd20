"""What a menu is made of. These are values: a front end shows them, and decides nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from gamenight.engine.art import Art
from gamenight.engine.play.commands import Command
from gamenight.engine.words.message import Words, say

_NO = say("No, go back")


@dataclass(frozen=True)
class Blank:
    """Text that a command needs first."""

    question: Words
    cells: int
    field: str
    """The command's, which the text goes into."""
    suggestion: str = ""
    optional: bool = False


@dataclass(frozen=True)
class Caution:
    """A question to ask before a command that cannot be undone."""

    question: Words
    yes: Words
    no: Words = _NO


@dataclass(frozen=True)
class Offer:
    label: Words
    command: Command = field(hash=False)
    detail: Words | None = None
    help: Words | None = None
    blank: Blank | None = None
    caution: Caution | None = None
    chosen: bool = False
    """Among `Choices`, whether this one holds now."""

    def filled(self, text: str) -> Command:
        if not self.blank or (self.blank.optional and not text.strip()):
            return self.command
        return replace(self.command, **{self.blank.field: text})


@dataclass(frozen=True)
class Choices:
    """A setting. One of its offers holds, or any number of them if `many`."""

    label: Words
    offers: tuple[Offer, ...]
    help: Words | None = None
    many: bool = False
    fixed: bool = False
    """Whether this connection may only look."""
    key: str = ""
    """What opens its list in a terminal."""

    @property
    def chosen(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.chosen]

    @property
    def value(self) -> Words:
        chosen, count = self.chosen, len(self.offers)
        if not self.many:
            return chosen[0].label if chosen else say("Other")
        return (
            say("All")
            if len(chosen) == count
            else say("{some} of {all}", some=len(chosen), all=count)
        )


@dataclass(frozen=True)
class Submenu:
    label: Words
    title: Words
    entries: "tuple[Entry, ...]"
    detail: Words | None = None
    intro: Words | None = None
    quick: Command | None = None
    """What to do for someone who would rather not choose."""
    once: bool = False
    """Whether it closes when something in it is done."""
    art: Art | None = None
    """A picture of what it is about."""
    key: str = ""
    """What opens it in a terminal."""
    id: str = ""
    """What it is known by from one change to the next, where its label may come to mean another."""


Entry = Offer | Choices | Submenu


def known_by(entry: Entry) -> Words | str:
    """What finds it again among the entries of the next change."""
    return entry.id if isinstance(entry, Submenu) and entry.id else entry.label


def offers_in(entries: Iterable[Entry]) -> Iterator[Offer]:
    for entry in entries:
        match entry:
            case Offer():
                yield entry
            case Choices():
                yield from () if entry.fixed else entry.offers
            case Submenu():
                yield from [Offer(entry.label, entry.quick)] if entry.quick else []
                yield from offers_in(entry.entries)
