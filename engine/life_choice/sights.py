"""Pictures for what is not an encounter."""

from gamenight.engine.art import Scene, scene
from gamenight.engine.life_choice.food import Food

PLACES = {
    "ash": scene("ash", "🏭 ^☢"),
    "ruins": scene("dusk", "🏚"),
    "forest": scene("mist", "🌲 <🌲 >🌲"),
    "fields": scene("dusk", "🌾 >🌾"),
    "hills": scene("dusk", "⛰ ^🌙"),
    "water": scene("pond", "🛶"),
}
FIGHT = scene("embers", "⚔")
COAST = scene("sea", "⛵ ^☀")
_BEHIND_FOOD = {"single": "ash", "double": "savanna", "tainted": "embers"}


def food(card: Food) -> Scene:
    return scene(_BEHIND_FOOD[card.kind], card.emoji)
