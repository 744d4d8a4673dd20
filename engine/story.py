"""Sentences about a game. Games know seats, not names, so a sentence leaves gaps for them."""

from collections.abc import Iterable, Sequence
from string import Formatter
from typing import Protocol

from msgspec import Struct

from gamenight.engine.art import Art

Line = tuple[str | int, ...]
"""Text and seat numbers, in order: `(0, " rolls a 4.")`."""

REMEMBERED_BEATS = 60
"""A view holds only the latest beats, so that a move costs the same however long the game is."""


class Beat(Struct, frozen=True):
    """One public thing that happened. Numbers rise by one through a game."""

    number: int
    line: Line


class Narrated(Protocol):
    """What every game's view has."""

    @property
    def story(self) -> Sequence[Beat]: ...


class Chapter(Struct, frozen=True):
    """A part of the account of a finished game."""

    title: Line
    lines: tuple[Line, ...]
    pictures: tuple[tuple[Art, str], ...] = ()
    retold: bool = False
    """Whether it only repeats what the players were told as they played."""


def spell(line: Line, names: Sequence[str]) -> str:
    return "".join(names[part] if isinstance(part, int) else part for part in line)


def sentence(template: str, **gaps: str | int | Line) -> Line:
    """A whole sentence of ours with its gaps filled: `sentence("{who} rolls.", who=0)`."""
    parts: list[str | int] = []
    for text, gap, _, _ in Formatter().parse(template):
        parts += [text] if text else []
        parts += _as_line(gaps[gap]) if gap else ()
    return tuple(parts)


def listed(parts: Iterable[str | int | Line]) -> Line:
    """Join as in speech: Ann, Ben and Cy."""
    *most, last = map(_as_line, parts)
    joined = [piece for part in most for piece in (*part, ", ")]
    return (*joined[:-1], " and ", *last) if most else last


def _as_line(part: str | int | Line) -> Line:
    return part if isinstance(part, tuple) else (part,)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def victory(winners: Sequence[int]) -> Line:
    if not winners:
        return ("Nobody wins: no round was played.",)
    return (*listed(winners), " wins!" if len(winners) == 1 else " share the win!")


def next_beat(story: Sequence[Beat]) -> int:
    return story[-1].number + 1 if story else 0
