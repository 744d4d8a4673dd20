"""What a menu is made of. A front end shows these, and decides nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from gamenight.engine.art import Art
from gamenight.engine.play.commands import Command


@dataclass(frozen=True)
class Blank:
    """Text that a command needs first."""

    question: str
    cells: int
    fill: Callable[[str], Command]
    suggestion: str = ""


@dataclass(frozen=True)
class Caution:
    """A question to ask before a command that cannot be undone."""

    question: str
    yes: str
    no: str = "No, go back"


@dataclass(frozen=True)
class Offer:
    label: str
    command: Command
    detail: str = ""
    help: str = ""
    blank: Blank | None = None
    caution: Caution | None = None
    chosen: bool = False
    """Among `Choices`, whether this one holds now."""


@dataclass(frozen=True)
class Choices:
    """A setting. One of its offers holds, or any number of them if `many`."""

    label: str
    offers: Sequence[Offer]
    help: str = ""
    many: bool = False
    fixed: bool = False
    """Whether this connection may only look."""

    @property
    def value(self) -> str:
        chosen = [offer.label for offer in self.offers if offer.chosen]
        if not self.many:
            return chosen[0] if chosen else "Other"
        return "All" if len(chosen) == len(self.offers) else f"{len(chosen)} of {len(self.offers)}"


@dataclass(frozen=True)
class Submenu:
    label: str
    title: str
    entries: "Sequence[Entry]"
    detail: str = ""
    intro: str = ""
    quick: Command | None = None
    """What to do for someone who would rather not choose."""
    once: bool = False
    """Whether it closes when something in it is done."""
    art: Art | None = None
    """A picture of what it is about."""


Entry = Offer | Choices | Submenu


def asking(label: str, blank: Blank, detail: str = "") -> Offer:
    return Offer(label, blank.fill(""), detail, blank=blank)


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
