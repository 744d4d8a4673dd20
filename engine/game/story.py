"""What is told of a game."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from msgspec import Struct

from gamenight.engine.words.language import ENGLISH, Line
from gamenight.engine.words.message import Message, NameOf, Words, listed, say, say_count

REMEMBERED_LINES = 60
"""A state holds only the latest lines, so that a view is small however long the game is."""
_MOST_WINNERS_NAMED = 10


class StoryLine(Struct, frozen=True, cache_hash=True):
    """One public thing that happened. Numbers rise by one through a game."""

    number: int
    words: Words

    in_json: ClassVar[tuple[str, ...]] = ("number", "line")

    @property
    def line(self) -> Line:
        """Its words in English, for programs."""
        return ENGLISH.line(self.words)

    @property
    def landmark(self) -> Words | None:
        """The chapter that begins with it, if one does."""
        return None


AnyStoryLine = TypeVar("AnyStoryLine", bound=StoryLine)


class Chapter(Struct, frozen=True):
    """A part of the account of a game."""

    title: Words
    lines: tuple[Words, ...]
    retold: bool = False
    """Whether it only repeats what the players were told as they played."""


def victory(winners: Sequence[int], names: Sequence[str] = ()) -> Message:
    """The names are for a game other than the one on show."""
    match [names[seat] if names else NameOf(seat) for seat in winners]:
        case []:
            return say("Nobody wins: no round was played.")
        case [winner]:
            return say("{who} wins!", who=winner)
        case several if len(several) > _MOST_WINNERS_NAMED:
            return say_count(
                "{count} player shares the win!", "{count} players share the win!", len(several)
            )
        case several:
            return say("{winners} share the win!", winners=listed(several))


def since(story: Sequence[AnyStoryLine], number: int) -> Sequence[AnyStoryLine]:
    """The lines from the one with that number on."""
    return story[max(0, number - story[0].number) :] if story else ()


def next_line(story: Sequence[StoryLine]) -> int:
    return story[-1].number + 1 if story else 0
