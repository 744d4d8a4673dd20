"""Roads that are made up on the spot. Each is about as long and as rich as the standard road."""

from collections.abc import Iterator
from datetime import date
from random import Random

from msgspec.structs import replace

from gamenight.engine.life_choice.rules.road import Area, Areas, Deck, Fork, Road, Stretch

NEW_ROAD, TODAYS_ROAD = "New road", "Today's road"

_DECK = Deck(single=30, double=23, tainted=7)
_PLAIN = ("HHL", "HLFH", "HHLHH", "HLHFL", "HFHFHH", "HLHLHF", "HLHLHFH")
_FORKS = (
    ("FFFFHHL", "HHLL"),
    ("FFFFHHHL", "HHLLL"),
    ("FFFFFHHHL", "HHHLLL"),
    ("FFFFFFHHLL", "HHLLLF"),
    ("FFFFFHHHHL", "HHHLLLF"),
    ("FFFFFFHHHHL", "HHHLLLL"),
    ("FFFFFFHHHHLL", "HHHHLLLLF"),
)
"""The tiles of a long road and of its short one. They are shuffled."""
_FORKS_ON_A_ROAD = 3


def new_road(areas: Areas, rng: Random) -> Road:
    def stretch(place: Area, tiles: str) -> Stretch:
        return Stretch(place.name, place.scenery, "".join(rng.sample(tiles, len(tiles))))

    def parts() -> Iterator[Stretch | Fork]:
        plain = iter(rng.sample(_PLAIN, _FORKS_ON_A_ROAD + 1))
        piles = (areas.on_the_way, areas.long_ways, areas.short_ways)
        places = zip(*(rng.sample(pile, _FORKS_ON_A_ROAD) for pile in piles), strict=True)
        forks = rng.sample(_FORKS, _FORKS_ON_A_ROAD)
        for (before, long, short), (long_tiles, short_tiles) in zip(places, forks, strict=True):
            yield stretch(before, next(plain))
            yield Fork(stretch(long, long_tiles), stretch(short, short_tiles))
        yield stretch(rng.choice(areas.coasts), next(plain))

    return Road(NEW_ROAD, tuple(parts()), _DECK)


def road_of_the_day(areas: Areas, day: date) -> Road:
    """The same on every machine. A change to `new_road` or its places would change it."""
    return replace(new_road(areas, Random(f"road {day.isoformat()}")), name=TODAYS_ROAD, day=day)
