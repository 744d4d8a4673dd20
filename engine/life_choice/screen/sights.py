"""Pictures for what is not an encounter."""

from gamenight.engine.art.art import Scene, scene
from gamenight.engine.life_choice.rules.food import Food
from gamenight.engine.life_choice.rules.road import Stretch
from gamenight.engine.life_choice.rules.view import View

_PLACES = {
    "ash": scene("ash", "🏭 ^☢"),
    "ruins": scene("dusk", "🏚"),
    "forest": scene("mist", "🌲 <🌲 >🌲"),
    "fields": scene("dusk", "🌾 >🌾"),
    "hills": scene("dusk", "⛰ ^🌙"),
    "water": scene("pond", "🛶"),
}
_GENTLE_PLACES = _PLACES | {
    "forest": scene("forest", "🌲 <🌲 >🐿"),
    "fields": scene("field", "🌻 >🌾"),
    "hills": scene("sky", "⛰ ^☀"),
    "water": scene("pond", "🛶 >🦆"),
}
COAST = scene("sea", "⛵ ^☀")
JOURNEYS_END = scene("beach", "🏆")
_HOMECOMINGS = (
    scene("beach", "🥾 ^☁"),
    scene("beach", "🐚 ^🕊"),
    scene("beach", "🎒 ^☀"),
    scene("beach", "⛺ >🦀"),
)
_BEHIND_FOOD = {"single": "ash", "double": "savanna", "tainted": "embers"}


def food(card: Food) -> Scene:
    return scene(_BEHIND_FOOD[card.kind], card.emoji)


def place(view: View, stretch: Stretch) -> Scene:
    return (_GENTLE_PLACES if view.gentle else _PLACES)[stretch.scenery]


def challenge(view: View) -> Scene:
    return scene("felt", "🎲") if view.gentle else scene("embers", "⚔")


def homecoming(number: int) -> Scene:
    return _HOMECOMINGS[(number - 1) % len(_HOMECOMINGS)]
