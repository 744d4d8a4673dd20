"""The places of the built-in roads and of new ones, and what each is called for children."""

from typing import NamedTuple

from msgspec.structs import replace

from gamenight.engine.life_choice.rules.road import Road, Scenery, Stretch, with_each_stretch


class Place(NamedTuple):
    name: str
    scenery: Scenery
    for_children: str = ""


ON_THE_WAY = (
    Place("The Cinders", "ash", "Buttercup Lane"),
    Place("Broken Bridge", "water", "Duck Crossing"),
    Place("Crow Pass", "hills"),
    Place("Last Suburb", "ruins", "Garden Gate"),
    Place("Ferry Crossing", "water"),
    Place("Pylon Heath", "hills", "Kite Heath"),
    Place("The Long Jam", "ash", "Strawberry Row"),
    Place("Silent Fair", "ruins", "Fairground Hill"),
    Place("Stump Country", "forest", "Beaver Country"),
)
LONG_WAYS = (
    Place("Windfall Orchards", "fields"),
    Place("Blackpine Woods", "forest", "Pinecone Woods"),
    Place("The Reed Marsh", "water"),
    Place("Scarecrow Farms", "fields"),
    Place("Whisper Wood", "forest"),
    Place("The Allotments", "fields"),
    Place("Goat Terraces", "hills"),
    Place("Eel Canal", "water"),
    Place("Chestnut Ridge", "forest"),
)
SHORT_WAYS = (
    Place("The Underpass", "ruins", "Rabbit Run"),
    Place("Hollow City", "ruins", "Echo Hills"),
    Place("Raiders' Mile", "ash", "Muddy Mile"),
    Place("The Quarry", "hills"),
    Place("Rail Cutting", "ash", "Poppy Path"),
    Place("Glass Flats", "ash", "Daisy Flats"),
    Place("The Barracks", "ruins", "Sheep Pens"),
    Place("Cracked Dam", "water", "Splash Weir"),
    Place("Runway Two", "ash", "Hare's Dash"),
)
COASTS = (
    Place("The Grey Shore", "water", "Seashell Shore"),
    Place("Lighthouse Path", "water"),
    Place("Wreck Sands", "water", "Bucket Sands"),
    Place("Gull Cliffs", "hills"),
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
