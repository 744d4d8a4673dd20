"""The places of the built-in roads and of new ones, and what each is called for children."""

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.life_choice.rules.road import Road, Scenery, Stretch, with_each_stretch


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
