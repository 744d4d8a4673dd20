"""The places of the built-in roads, and what each is called for children."""

from msgspec.structs import replace

from gamenight.engine.life_choice.road import Fork, Road, Scenery, Stretch

_GENTLE_SCENERY: dict[Scenery, Scenery] = {"ash": "fields", "ruins": "hills"}
GENTLE_NAMES = {
    "The Cinders": "Buttercup Lane",
    "The Underpass": "Rabbit Run",
    "Broken Bridge": "Duck Crossing",
    "Blackpine Woods": "Pinecone Woods",
    "Hollow City": "Echo Hills",
    "Raiders' Mile": "Muddy Mile",
    "The Grey Shore": "Seashell Shore",
    "Last Suburb": "Garden Gate",
    "Rail Cutting": "Poppy Path",
}


def for_children(road: Road) -> Road:
    """The same tiles, in a land where nothing has burnt or fallen down."""

    def gentle(stretch: Stretch) -> Stretch:
        scenery = _GENTLE_SCENERY.get(stretch.scenery, stretch.scenery)
        return Stretch(GENTLE_NAMES.get(stretch.name, stretch.name), scenery, stretch.tiles)

    parts = (
        Fork(gentle(x.long), gentle(x.short)) if isinstance(x, Fork) else gentle(x)
        for x in road.parts
    )
    return replace(road, parts=tuple(parts))
