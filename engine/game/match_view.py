"""A match as one session may know it. A presenter is given this, and nothing else."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from gamenight.engine.game.story import StoryLine
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import NameOf, ReadBy, Words, listed, say, say_count
from gamenight.engine.words.text import look_alike, width

Action = TypeVar("Action")
View = TypeVar("View")

BOT_MARK = "°"
_MOST_NAMED = 3


class SeatView(Struct, frozen=True, cache_hash=True):
    """Someone with a seat, as the others see them."""

    name: str
    bot: bool
    away: bool
    host: bool
    figure: str = ""
    """The letters on it."""

    @property
    def missing(self) -> bool:
        """Whether they are away with no bot in their place."""
        return self.away and not self.bot


@dataclass(frozen=True, slots=True)
class MatchView(Generic[View, Action]):
    """One playing of a game, at a table or in a replay."""

    id: str
    seats: tuple[SeatView, ...]
    seat: int | None
    view: View
    story: Sequence[StoryLine]
    """All of it, from the first line."""
    waiting: tuple[int, ...]
    winners: tuple[int, ...]
    blurbs: tuple[Words | None, ...]
    """For each seat, what its bot is like. A person has none."""
    actions: Sequence[Action] = ()
    own_seats: tuple[int, ...] = ()
    """All of this session's."""
    hosting: bool = False
    running: bool = False
    """Whether it is under way, and not paused."""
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
    note: Mapping[str, Any] = field(default_factory=dict)
    """What the game has had the table keep for this watcher."""
    watchers_points: tuple[tuple[str, int], ...] = ()
    """The watchers who play along, and their points, the most first."""
    decision: int = 0
    """It stays the same while those who move at once make their moves."""
    slowness: float = 1
    """How much of its usual time an animation should take."""
    languages: Mapping[int, Language] = field(default_factory=dict)
    """Those of this session's seats, if it has several."""

    def for_seat(self, seat: int, words: Words) -> Words:
        """What is theirs stays in their language, whoever is to move on a shared screen."""
        return ReadBy(words, (self.languages[seat],)) if seat in self.languages else words

    def for_all(self, words: Words) -> Words:
        """In each language that is read at this screen."""
        languages = tuple(dict.fromkeys(self.languages.values()))
        return ReadBy(words, languages) if languages else words

    @property
    def shared(self) -> bool:
        """Whether several players share this session."""
        return len(self.own_seats) > 1

    @property
    def awaited(self) -> Words:
        """Whom the game is waiting for."""
        count, away = len(self.waiting), [s for s in self.waiting if self.seats[s].missing]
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
def names_of(holders: tuple[SeatView, ...]) -> tuple[str, ...]:
    return tuple(marked(holder.name, holder.bot) for holder in holders)


_MOST_WITH_ONE_LETTER = 10


def letters_for(names: tuple[str, ...], markers: str) -> tuple[str, ...]:
    """No two look alike. Each is an initial, or two letters where one would say too little.

    That is at a large table, and for an initial that is taken or like one of the game's markers.
    A wide character is as wide as two letters, so it stands alone.
    """
    given: list[str] = []
    for name in names:
        letters = [each for each in unicodedata.normalize("NFC", name.upper()) if each.isalnum()]
        narrow = [each for each in letters if width(each) == 1]
        if not letters or width(letters[0]) != 1:
            wishes = [*(each for each in letters if width(each) == 2), *"123456789", *_pairs([])]
        elif len(names) > _MOST_WITH_ONE_LETTER:
            wishes = _pairs(narrow)
        else:
            wishes = [narrow[0], *_pairs(narrow)]
        free = (x for x in wishes if not any(look_alike(x, other) for other in (*markers, *given)))
        given.append(next(free, "?"))
    return tuple(given)


def _pairs(letters: list[str]) -> list[str]:
    """A number in a name tells it from a namesake best."""
    seconds = (*sorted(letters[1:], key=str.isalpha), *"23456789") if letters else ()
    return [*(letters[0] + each.lower()[0] for each in seconds), *map(str, range(10, 100))]
