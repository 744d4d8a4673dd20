"""What a game gives a group: facts to add up across evenings, and its leaders' own content."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Self

from msgspec import Struct

from gamenight.engine.art.art import Jpeg
from gamenight.engine.game.codec import Photos
from gamenight.engine.words.message import Printed, Words


class Guessed(NamedTuple):
    """How well one seat read another, in one round."""

    guesser: int
    subject: int
    topic: str
    """One of the game's `topics`."""
    right: int
    out_of: int


class Wording(Struct, frozen=True, array_like=True):
    """A card's text, as a group stores it."""

    id: str
    text: str

    @classmethod
    def of(cls, printed: Printed) -> "Wording":
        return cls(printed.id, printed.text)

    @property
    def words(self) -> Printed:
        return Printed(self.id, self.text)


class Dilemma(Struct, frozen=True):
    key: str
    """For a leader's card, it is among the `marks` of its content."""
    title: Wording
    answers: tuple[Wording, ...]
    is_for_everyone: bool = False
    telling: Wording | None = None
    """For a card that everyone met, and that a class will talk about."""


class Chose(NamedTuple):
    """An answer that a seat gave by its own choice, and that the whole table was told."""

    seat: int
    dilemma: Dilemma
    answer: int


class Content(NamedTuple):
    """A leader's file, once it has been read."""

    name: str
    stored: bytes
    """JSON, which `with_content` is given back in every later release."""
    photos: tuple[Jpeg, ...]
    """Those that it names."""
    marks: tuple[str, ...]
    """What `blanked` knows its cards by. They hold none of its words."""
    report: tuple[str, ...]
    """What checking the file says of it, in English. The first line is the verdict."""


class TakesContent(ABC):
    """A game inherits from this too if a group's leaders can add files to it."""

    content_reader: ClassVar[str]
    """A function, as "module:name", that is called in another process with a path.

    It returns `Content`, or None for a file that is not meant for this game, or raises `Refusal`.
    """
    takes_any_file: ClassVar[bool] = False
    """Whether its reader never returns None, and so is asked last."""
    what_leaders_add: ClassVar[Words]
    """A few words, such as "a sheet of cards"."""

    @abstractmethod
    def with_content(self, stored: Sequence[bytes], photos: Photos) -> Self:
        """A copy of this game that plays with these too."""
