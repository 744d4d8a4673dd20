"""The games that are installed. Each is found by its entry point."""

import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import NamedTuple

from msgspec import Struct

from gamenight.engine.art.art import Art
from gamenight.engine.faults import log
from gamenight.engine.game.game import AnyGame, Game
from gamenight.engine.installed import game_entries
from gamenight.engine.words.message import Message, Words
from gamenight.engine.words.text import clean

MOST_SEATS = 30
KEY = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


class Shelf(NamedTuple):
    kinds: tuple[type[AnyGame], ...]
    broken: dict[str, BaseException]
    """Why each of the others cannot be loaded, by the name of its entry point."""

    @property
    def notes(self) -> list[str]:
        return [
            f"The game {key} is left out: {clean(f'{type(error).__name__}: {error}')[:200]}"
            for key, error in self.broken.items()
        ]


@cache
def shelf() -> Shelf:
    """A game that fails to load is named once, and keeps no other from playing."""
    kinds, broken = dict[str, type[AnyGame]](), dict[str, BaseException]()
    for entry in sorted(game_entries(), key=lambda each: not _is_built_in(each)):
        try:
            if entry.name in kinds:
                raise ValueError(f"another game has that key, so {entry.value} needs its own")
            kinds[entry.name] = _load(entry)
        except (Exception, SystemExit) as error:
            broken[entry.name] = error
    in_order = sorted(kinds.values(), key=lambda each: (each.place_on_the_shelf, each.key))
    for note in (found := Shelf(tuple(in_order), broken)).notes:
        log.warning("%s", note)
    return found


def games() -> dict[str, AnyGame]:
    """Every game by its key, with what comes in its box."""
    return {kind.key: kind() for kind in shelf().kinds}


def check_is_whole(game: AnyGame) -> None:
    """Raises `TypeError` if it lacks something that the lobby needs of every game."""
    needs: dict[str, tuple[Callable[[object], object], str]] = {
        "key": (lambda x: isinstance(x, str) and KEY.fullmatch(x), 'small letters, as "my-game"'),
        "name": (lambda x: isinstance(x, Message), "made by say()"),
        "about": (lambda x: isinstance(x, Message), "made by say()"),
        "rules": (lambda x: isinstance(x, Words), "made by say()"),
        "credit": (lambda x: isinstance(x, Words | None), "made by say()"),
        "cover": (lambda x: isinstance(x, Art), "made by picture()"),
        "seats": (_will_seat, f"a range within 1 to {MOST_SEATS}, as range(2, 7)"),
        "presenter": (callable, "a subclass of Presenter"),
        "characters": (bool, "one or more of Character"),
    }
    for name, (holds, wanted) in needs.items():
        if not holds(getattr(game, name, None)):
            raise TypeError(f"its {name} must be {wanted}")
    if not hasattr(game, "options_type"):
        raise TypeError("it must name its types: Game[Options, State, Action, Event, View]")
    if not (isinstance(game.options_type, type) and issubclass(game.options_type, Struct)):
        raise TypeError("its Options must be a msgspec Struct")
    game.options_type()  # Each option needs a default.


def _will_seat(seats: object) -> bool:
    return isinstance(seats, range) and bool(seats) and 1 <= seats[0] <= seats[-1] <= MOST_SEATS


def _is_built_in(entry: EntryPoint) -> bool:
    return entry.module.startswith("gamenight.")


def _load(entry: EntryPoint) -> type[AnyGame]:
    kind = entry.load()
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise TypeError(f"{entry.value} is not a subclass of Game")
    check_is_whole(game := kind())
    if game.key != entry.name:
        raise ValueError(f"its key is {game.key}, but its entry point is called {entry.name}")
    if game.page_board and not find_spec(module := game.page_board.partition(":")[0]):
        raise ModuleNotFoundError(module)
    if game.command_line:
        resolve_name(game.command_line)
    return kind
