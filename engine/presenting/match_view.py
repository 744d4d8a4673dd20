"""A match as one connection may know it. A presenter is given this, and nothing else."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from gamenight.engine.story import Beat
from gamenight.engine.words.message import NameOf, Words, listed, say, say_count
from gamenight.engine.words.text import look_alike, width

Action = TypeVar("Action")
View = TypeVar("View")

BOT_MARK = "°"
_MOST_NAMED = 3
_MOST_WITH_ONE_LETTER = 10
_MARKERS = "ABCD"


class MemberView(Struct, frozen=True, cache_hash=True):
    """Someone with a seat, as the others see them."""

    name: str
    bot: bool
    away: bool
    host: bool

    @property
    def missing(self) -> bool:
        """Whether they are away with no bot in their place."""
        return self.away and not self.bot


@dataclass(frozen=True, slots=True)
class MatchView(Generic[View, Action]):
    """One playing of a game, at a table or in a replay."""

    id: str
    members: tuple[MemberView, ...]
    seat: int | None
    view: View
    story: Sequence[Beat]
    """All of it, from the first beat."""
    waiting: tuple[int, ...]
    winners: tuple[int, ...]
    blurbs: tuple[Words | None, ...]
    """For each seat, what its bot is like. A person has none."""
    actions: Sequence[Action] = ()
    shared: bool = False
    """Whether several players share this connection."""
    secret: bool = False
    """Whether the move at hand must be hidden from the others who share it."""
    replayed: bool = False
    early_moves: Sequence[Action] = ()
    """What this seat may get ready for its next turn."""
    late_moves: Sequence[Action] = ()
    """The same once that turn has come, for a screen that is still showing the one before."""
    readied: Action | None = None
    is_moving_by_itself: bool = False
    """Whether the readied move is about to be made."""
    fell_through: bool = False
    """Whether what this seat had got ready has become impossible."""
    open_guess: int | None = None
    """The round that this watcher may guess along with."""
    guess: str = ""
    """Their guess at it so far."""
    bystanders: tuple[tuple[str, int], ...] = ()
    """The watchers who guess along, and their points, the most first."""
    may_describe: bool = False
    """Whether this seat may now say what the pictures mean to them."""
    slowness: float = 1
    """How much of its usual time an animation should take."""

    @property
    def awaited(self) -> Words:
        """Whom the game is waiting for."""
        count, away = len(self.waiting), [s for s in self.waiting if self.members[s].missing]
        if count > _MOST_NAMED and away:
            return say_count(
                "{count} player ({away} away)",
                "{count} players ({away} away)",
                count,
                away=len(away),
            )
        if count > _MOST_NAMED:
            return say_count("{count} player", "{count} players", count)
        return listed(
            say("{who} (away)", who=NameOf(seat)) if seat in away else NameOf(seat)
            for seat in self.waiting
        )


AnyMatchView = MatchView[Any, Any]


def marked(name: str, bot: bool) -> str:
    """A name as it is shown. No person's name may hold the mark."""
    return name + BOT_MARK if bot else name


@lru_cache(maxsize=256)
def names_of(members: tuple[MemberView, ...]) -> tuple[str, ...]:
    return tuple(marked(member.name, member.bot) for member in members)


@lru_cache(maxsize=256)
def initials_of(members: tuple[MemberView, ...]) -> tuple[str, ...]:
    """What is written on each figure. No two look alike, and none looks like a marker's letter.

    It is one narrow letter, or two at a table where single letters would say too little.
    """
    spell = _pairs if len(members) > _MOST_WITH_ONE_LETTER else _letters
    wishes = [spell(member.name) for member in members]
    given: dict[int, str] = {}

    def give(seat: int, candidates: Iterable[str]) -> None:
        taken = (*_MARKERS, *given.values())
        for each in candidates:
            if not any(look_alike(each, other) for other in taken):
                given[seat] = each
                return

    for seat, wished in enumerate(wishes):  # A name's own initial is not another's stand-in.
        give(seat, wished[:1])
    for seat, wished in enumerate(wishes):
        if seat not in given:
            give(seat, wished)
    return tuple(given.get(seat, "?") for seat in range(len(members)))


def _narrow_letters(name: str) -> list[str]:
    return [x for x in unicodedata.normalize("NFC", name.upper()) if x.isalnum() and width(x) == 1]


def _letters(name: str) -> list[str]:
    return [*_narrow_letters(name), *"1234567890XYZ"]


def _pairs(name: str) -> list[str]:
    letters = _narrow_letters(name)
    pairs = (letters[0] + x.lower()[0] for x in (*letters[1:], *"23456789")) if letters else ()
    return [*pairs, *map(str, range(10, 100))]
