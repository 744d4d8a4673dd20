"""A road: stretches and forks as a person writes them, and the tiles that they come to."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from gamenight.engine.game.codec import Tagged
from gamenight.engine.life_choice.rules.encounters import OnlyOn, OwnCards
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import Printed, Translations, fingerprint

MOST_TILES, NAME_CELLS = 500, 24

Scenery = Literal["ash", "ruins", "forest", "fields", "hills", "water"]
Kind = Literal["start", "food", "human", "location", "end"]
KINDS: dict[str, Kind] = {"F": "food", "H": "human", "L": "location"}

_Count = Annotated[int, Meta(ge=0, le=300)]


class Stretch(Tagged, frozen=True, omit_defaults=True):
    name: str
    scenery: Scenery
    tiles: Annotated[str, Meta(pattern=r"\A[FHL]+\Z", max_length=MOST_TILES)]
    translations: Translations = ()


class Fork(Tagged, frozen=True):
    long: Stretch
    short: Stretch


class Deck(Struct, frozen=True):
    """How many Food cards there are of each kind."""

    single: _Count
    double: _Count
    tainted: _Count


class Road(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    name: str
    parts: Annotated[tuple[Stretch | Fork, ...], Meta(min_length=1, max_length=MOST_TILES)]
    deck: Deck
    own_cards: OwnCards | None = None
    """As read from its file. A game keeps them apart from the road that everyone is shown."""
    day: date | None = None
    """If it is the road of that day."""
    translations: Translations = ()


def with_each_stretch(road: Road, change: Callable[[Stretch], Stretch]) -> Road:
    """The road with every stretch changed, including both roads of each fork."""
    parts = (
        Fork(change(part.long), change(part.short)) if isinstance(part, Fork) else change(part)
        for part in road.parts
    )
    return replace(road, parts=tuple(parts))


def place_name(place: Road | Stretch | str) -> Printed:
    """A catalogue knows a built-in place by its English name."""
    name, own = (place, ()) if isinstance(place, str) else (place.name, place.translations)
    return Printed(f"place/{fingerprint(name.encode())}", name, translations=own)


@lru_cache(maxsize=64)
def named_in(road: Road, language: Language) -> Road:
    """For drawing a map."""

    def named(stretch: Stretch) -> Stretch:
        return replace(stretch, name=language.text(place_name(stretch)))

    return Road(language.text(place_name(road)), with_each_stretch(road, named).parts, road.deck)


class Tile(Struct, frozen=True):
    kind: Kind
    stretch: Stretch
    ahead: tuple[int, ...] = ()
    """The next tile. At a fork, the first of the long road and then of the short one."""
    behind: tuple[int, ...] = ()
    fork: Fork | None = None
    """The fork that begins after this tile."""
    road: OnlyOn = "any"
    """Which of a fork's roads it is on, if it is on one."""


@lru_cache(maxsize=64)
def tiles(road: Road) -> tuple[Tile, ...]:
    """The start, then every tile in the order written, then the end."""
    first, last = road.parts[0], road.parts[-1]
    laid = [Tile("start", first.long if isinstance(first, Fork) else first)]

    def lay(kind: Kind, stretch: Stretch, behind: tuple[int, ...], way: OnlyOn) -> tuple[int]:
        for earlier in behind:
            laid[earlier] = replace(laid[earlier], ahead=(*laid[earlier].ahead, len(laid)))
        laid.append(Tile(kind, stretch, behind=behind, road=way))
        return (len(laid) - 1,)

    def lay_all(stretch: Stretch, behind: tuple[int, ...], way: OnlyOn) -> tuple[int, ...]:
        for letter in stretch.tiles:
            behind = lay(KINDS[letter], stretch, behind, way)
        return behind

    ends: tuple[int, ...] = (0,)
    for part in road.parts:
        if isinstance(part, Fork):
            laid[ends[0]] = replace(laid[ends[0]], fork=part)
            ends = lay_all(part.long, ends, "long") + lay_all(part.short, ends, "short")
        else:
            ends = lay_all(part, ends, "any")
    lay("end", last.long if isinstance(last, Fork) else last, ends, "any")
    return tuple(laid)


@lru_cache(maxsize=1024)
def near(road: Road, tile: int, steps: int) -> frozenset[int]:
    """Every tile at most this many steps away, in any direction."""
    every, reached = tiles(road), {tile}
    for _ in range(steps):
        reached |= {n for each in reached for n in every[each].ahead + every[each].behind}
    return frozenset(reached)


@lru_cache(maxsize=64)
def steps_left(road: Road) -> tuple[int, ...]:
    """For each tile, the fewest steps to the end."""
    every = tiles(road)
    left = [0] * len(every)
    for number in reversed(range(len(every) - 1)):
        left[number] = 1 + min(left[ahead] for ahead in every[number].ahead)
    return tuple(left)


# The places of the built-in roads and of new ones


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    scenery: Scenery
    for_children: str = ""


class Areas(Struct, frozen=True, forbid_unknown_fields=True):
    """The places that a stretch can be, by where on a road they may lie."""

    on_the_way: tuple[Area, ...]
    long_ways: tuple[Area, ...]
    short_ways: tuple[Area, ...]
    coasts: tuple[Area, ...]

    @property
    def all(self) -> tuple[Area, ...]:
        return (*self.on_the_way, *self.long_ways, *self.short_ways, *self.coasts)


_GENTLE_SCENERY: dict[Scenery, Scenery] = {"ash": "fields", "ruins": "hills"}


def for_children(areas: Areas, road: Road) -> Road:
    """The same tiles, in a land where nothing has burnt or fallen down."""
    names = {each.name: each.for_children for each in areas.all if each.for_children}

    def gentle(stretch: Stretch) -> Stretch:
        scenery = _GENTLE_SCENERY.get(stretch.scenery, stretch.scenery)
        return replace(stretch, name=names.get(stretch.name, stretch.name), scenery=scenery)

    return with_each_stretch(road, gentle)
