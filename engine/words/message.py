"""Words as values. They become text only at the edge, in the language of whoever reads them.

A message is a whole sentence or label with named gaps: `say("{who} rolls {face}.", …)`. Its
template must be a literal, so that it can be extracted for translators.
"""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import Literal, Protocol

from msgspec import Struct


class Translation(Struct, frozen=True, array_like=True):
    """One that came with someone's own content. It is stored with its card."""

    language: str
    original: str
    text: str


Translations = tuple[Translation, ...]


class Message(Struct, frozen=True, cache_hash=True):
    template: str
    arguments: "tuple[tuple[str, Argument], ...]" = ()
    plural: str = ""
    """The template for any `count` but one, if the message has a count."""
    context: str = ""
    """What tells it from another message that is the same in English."""


class NameOf(Struct, frozen=True):
    """Games know seats and not names, so a name is filled in by whoever shows the words."""

    seat: int


class Verbatim(Struct, frozen=True):
    """People's own text, or a code, a command or an address. It is never translated."""

    text: str


class Printed(Struct, frozen=True):
    """What is on a card, or on a page of rules. A catalogue knows built-in content by its id."""

    id: str
    text: str
    gaps: "tuple[tuple[str, Argument], ...]" = ()
    """Each fills its name in braces. Any other braces are only text, since people write cards."""
    translations: Translations = ()


class Listed(Struct, frozen=True):
    """As in speech: Ann, Ben and Cy."""

    items: "tuple[Argument, ...]"
    style: Literal["standard", "or"] = "standard"


class Joined(Struct, frozen=True):
    """Whole sentences or labels, one after another."""

    separator: str | Message
    items: "tuple[Argument, ...]"


class Day(Struct, frozen=True):
    timestamp: float
    with_year: bool = False


class DayAndTime(Struct, frozen=True):
    timestamp: float


class Reader(Protocol):
    """A `Language`."""

    @property
    def line(self) -> "Callable[[Words], tuple[str | int, ...]]": ...

    @property
    def in_ascii(self) -> "Reader": ...


class ReadBy(Struct, frozen=True):
    """On a shared screen: in these languages, whichever the rest of it is in."""

    words: "Words"
    languages: tuple[Reader, ...]


Words = Message | NameOf | Verbatim | Printed | Listed | Joined | Day | DayAndTime | ReadBy
Argument = Words | int | str
"""A plain `str` in a gap is taken verbatim."""


def say(template: str, /, **arguments: Argument) -> Message:
    """A sentence or a label that can be translated. Each argument fills the gap of its name."""
    return Message(template, tuple(arguments.items()))


def say_count(one: str, many: str, count: int, /, **arguments: Argument) -> Message:
    """The wording depends on a number, which fills the gap `{count}`."""
    return Message(one, (("count", count), *arguments.items()), many)


def say_in(context: str, template: str, /, **arguments: Argument) -> Message:
    return Message(template, tuple(arguments.items()), context=context)


def filled(message: Message, /, **arguments: Argument) -> Message:
    """For a message that was chosen from a table before its arguments were known."""
    gaps = (*message.arguments, *arguments.items())
    return Message(message.template, gaps, message.plural, message.context)


def listed(items: Iterable[Argument]) -> Listed:
    """As in speech: Ann, Ben and Cy."""
    return Listed(tuple(items))


def one_or_another(items: Iterable[Argument]) -> Listed:
    return Listed(tuple(items), "or")


# Each language has its own punctuation. With its gaps left empty, each of these is only that.
_BETWEEN_SENTENCES = say_in("two sentences", "{one} {other}", one="", other="")
_PUNCTUATION = {
    ", ": say_in("two items", "{one}, {other}", one="", other=""),
    "; ": say_in("two items", "{one}; {other}", one="", other=""),
    ": ": say_in("a label and its value", "{one}: {other}", one="", other=""),
}


def joined(separator: str, items: Iterable[Argument | None]) -> Joined:
    """Those that are None are left out."""
    return Joined(_PUNCTUATION.get(separator, separator), tuple(x for x in items if x is not None))


def sentences(*items: Argument | None) -> Joined:
    return Joined(_BETWEEN_SENTENCES, tuple(each for each in items if each is not None))


def fingerprint(content: bytes) -> str:
    """The id of content that was given none. Built-in cards keep that of their first wording."""
    return blake2b(content, digest_size=5).hexdigest()
