"""The places of the built-in roads and of new ones, and what each is called for children."""

from typing import NamedTuple

from msgspec.structs import replace

from gamenight.engine.life_choice.rules.road import Road, Scenery, Stretch, with_each_stretch


class Area(NamedTuple):
    name: str
    scenery: Scenery
    for_children: str = ""


ON_THE_WAY = (
    Area("The Cinders", "ash", "Buttercup Lane"),
    Area("Broken Bridge", "water", "Duck Crossing"),
    Area("Crow Pass", "hills"),
    Area("Last Suburb", "ruins", "Garden Gate"),
    Area("Ferry Crossing", "water"),
    Area("Pylon Heath", "hills", "Kite Heath"),
    Area("The Long Jam", "ash", "Strawberry Row"),
    Area("Silent Fair", "ruins", "Fairground Hill"),
    Area("Stump Country", "forest", "Beaver Country"),
)
LONG_WAYS = (
    Area("Windfall Orchards", "fields"),
    Area("Blackpine Woods", "forest", "Pinecone Woods"),
    Area("The Reed Marsh", "water"),
    Area("Scarecrow Farms", "fields"),
    Area("Whisper Wood", "forest"),
    Area("The Allotments", "fields"),
    Area("Goat Terraces", "hills"),
    Area("Eel Canal", "water"),
    Area("Chestnut Ridge", "forest"),
)
SHORT_WAYS = (
    Area("The Underpass", "ruins", "Rabbit Run"),
    Area("Hollow City", "ruins", "Echo Hills"),
    Area("Raiders' Mile", "ash", "Muddy Mile"),
    Area("The Quarry", "hills"),
    Area("Rail Cutting", "ash", "Poppy Path"),
    Area("Glass Flats", "ash", "Daisy Flats"),
    Area("The Barracks", "ruins", "Sheep Pens"),
    Area("Cracked Dam", "water", "Splash Weir"),
    Area("Runway Two", "ash", "Hare's Dash"),
)
COASTS = (
    Area("The Grey Shore", "water", "Seashell Shore"),
    Area("Lighthouse Path", "water"),
    Area("Wreck Sands", "water", "Bucket Sands"),
    Area("Gull Cliffs", "hills"),
)
PLACES = (*ON_THE_WAY, *LONG_WAYS, *SHORT_WAYS, *COASTS)

_GENTLE_NAMES = {place.name: place.for_children for place in PLACES if place.for_children}
_GENTLE_SCENERY: dict[Scenery, Scenery] = {"ash": "fields", "ruins": "hills"}


def for_children(road: Road) -> Road:
    """The same tiles, in a land where nothing has burnt or fallen down."""

    def gentle(stretch: Stretch) -> Stretch:
        scenery = _GENTLE_SCENERY.get(stretch.scenery, stretch.scenery)
        return replace(stretch, name=_GENTLE_NAMES.get(stretch.name, stretch.name), scenery=scenery)

    return with_each_stretch(road, gentle)
