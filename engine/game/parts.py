"""The parts that every front end can draw. A game whose scene is a tuple of them needs no board.

Plain words are a part too. So is anything else that is frozen and has `lines`, which tell it
wherever it has no drawing.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, Protocol

from msgspec import Struct

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Control
from gamenight.engine.words.message import NameOf, Words, joined, listed, say


class HasLines(Protocol):
    @property
    def lines(self) -> tuple[Words, ...]: ...


Part = HasLines | Words | None
"""None draws nothing."""


class Card(Struct, frozen=True):
    """A picture with a caption. With a control, it can be pressed."""

    art: Art | None
    """With none, it lies face down."""
    caption: Words | None = None
    control: Control | None = None
    label: str = ""
    """A letter or a number, in its corner. A, B, C and D each have a colour."""
    symbol: str = ""
    """Its suit or its category."""
    note: Words | None = None
    """A word or two that pick it out, such as the place that it was given."""

    @property
    def words(self) -> Words:
        caption = self.caption if self.art else say("face down")
        return joined(": ", (self.label or None, joined(", ", (caption, self.note))))


class Cards(Struct, frozen=True):
    """Cards side by side, such as a hand."""

    each: tuple[Card, ...]

    @property
    def lines(self) -> tuple[Words, ...]:
        return tuple(card.words for card in self.each)


class Choice(Struct, frozen=True):
    """Something that can happen. With no control, it is someone else's to choose, or the die's."""

    label: Words
    control: Control | None = None
    detail: Words | None = None
    """What comes of it."""
    tone: Literal["plain", "good", "bad"] = "plain"
    """The colour of that detail."""
    tag: Words | None = None
    """Up to four characters before it, such as the faces of a die that lead to it."""
    taken: bool | None = None
    """None while the choice is open."""
    chosen_by: tuple[int, ...] = ()

    @property
    def words(self) -> Words:
        who = listed(map(NameOf, self.chosen_by)) if self.chosen_by else None
        label: Words = joined(" ", (self.tag, self.label))
        label = say("{choice}, chosen", choice=label) if self.taken else label
        return joined("; ", (joined(": ", (label, self.detail)), who))


class ChoiceList(Struct, frozen=True):
    each: tuple[Choice, ...]

    @property
    def lines(self) -> tuple[Words, ...]:
        return tuple(choice.words for choice in self.each)


class Spotlight(Struct, frozen=True):
    """What everyone is looking at, with any choices that it gives."""

    art: Art
    title: Words
    text: Words | None = None
    choices: ChoiceList = ChoiceList(())

    @property
    def lines(self) -> tuple[Words, ...]:
        return *filter(None, (self.title, self.text)), *self.choices.lines


Mark = Literal["thinking", "away", "locked", "out"]
_MARKS: dict[Mark | None, Words] = {
    "thinking": say("thinking"),
    "away": say("away"),
    "locked": say("locked in"),
    "out": say("sat out"),
}


class Standing(Struct, frozen=True):
    seat: int
    score: int
    mark: Mark | None = None

    @property
    def words(self) -> Words:
        return joined(": ", (NameOf(self.seat), joined(", ", (self.score, _MARKS.get(self.mark)))))


class Standings(Struct, frozen=True):
    """They are shown in the order given."""

    each: tuple[Standing, ...]

    @property
    def lines(self) -> tuple[Words, ...]:
        return (joined("; ", (standing.words for standing in self.each)),)


class Log(Struct, frozen=True):
    """What has happened, the oldest first."""

    lines: tuple[Words, ...]
    left_out: int = 0
    """How many lines came before these."""

    def latest(self, count: int) -> "Log":
        return Log(self.lines[-count:], self.left_out + max(0, len(self.lines) - count))


class Winners(Struct, frozen=True):
    """The part that every game's ending begins with."""

    seats: tuple[int, ...]
    words: Words

    @property
    def lines(self) -> tuple[Words, ...]:
        return (self.words,)


def in_words(part: Part) -> tuple[Words, ...]:
    if part is None:
        return ()
    return (part,) if isinstance(part, Words) else part.lines


def controls_of(parts: Iterable[Part]) -> Iterator[Control]:
    for part in parts:
        holder = part.choices if isinstance(part, Spotlight) else part
        if isinstance(holder, Cards | ChoiceList):
            yield from (each.control for each in holder.each if each.control)
