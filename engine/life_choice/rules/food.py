"""Food cards."""

from fractions import Fraction
from itertools import cycle, islice
from math import ceil
from typing import Literal, get_args

from msgspec import Struct

from gamenight.engine.life_choice.rules.road import Deck
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Message, say

FoodKind = Literal["single", "double", "tainted"]


class Food(Struct, frozen=True, array_like=True):
    id: int
    kind: FoodKind
    name: str
    """In English, for programs."""
    emoji: str

    @property
    def meals(self) -> int:
        """How many turns it feeds, which is also what donating it earns."""
        return 2 if self.kind == "double" else 1

    @property
    def dish(self) -> "Dish":
        return MENU[self.emoji]


class Dish(Struct, frozen=True):
    kind: FoodKind
    name: Message
    in_a_sentence: Message
    """As what is eaten, given or given up."""


MENU = {
    "🍎": Dish("single", say("Apple"), say("the apple")),
    "🥕": Dish("single", say("Carrot"), say("the carrot")),
    "🍪": Dish("single", say("Biscuit"), say("the biscuit")),
    "🥔": Dish("single", say("Potato"), say("the potato")),
    "🥚": Dish("single", say("Egg"), say("the egg")),
    "🌽": Dish("single", say("Corn cob"), say("the corn cob")),
    "🍫": Dish("single", say("Chocolate"), say("the chocolate")),
    "🍐": Dish("single", say("Pear"), say("the pear")),
    "🥜": Dish("single", say("Peanuts"), say("the peanuts")),
    "🍓": Dish("single", say("Berries"), say("the berries")),
    "🧅": Dish("single", say("Onion"), say("the onion")),
    "🥨": Dish("single", say("Pretzel"), say("the pretzel")),
    "🥫": Dish("double", say("Soup tin"), say("the soup tin")),
    "🍞": Dish("double", say("Loaf"), say("the loaf")),
    "🧀": Dish("double", say("Cheese"), say("the cheese")),
    "🍯": Dish("double", say("Honey"), say("the honey")),
    "🍚": Dish("double", say("Rice"), say("the rice")),
    "🐟": Dish("double", say("Trout"), say("the trout")),
    "🥓": Dish("double", say("Bacon"), say("the bacon")),
    "🍲": Dish("double", say("Stew"), say("the stew")),
    "🫘": Dish("double", say("Beans"), say("the beans")),
    "🍜": Dish("double", say("Noodles"), say("the noodles")),
    "🍖": Dish("double", say("The dog"), say("the dog")),
    "🌭": Dish("double", say("Sausages"), say("the sausages")),
    "🍄": Dish("tainted", say("Toadstool"), say("the toadstool")),
    "🦪": Dish("tainted", say("Old clam"), say("the old clam")),
    "🐛": Dish("tainted", say("Grubs"), say("the grubs")),
    "🐀": Dish("tainted", say("Rat"), say("the rat")),
    "🐡": Dish("tainted", say("Odd fish"), say("the odd fish")),
    "🍋": Dish("tainted", say("Old lemon"), say("the old lemon")),
    "🍌": Dish("tainted", say("Bad banana"), say("the bad banana")),
}
"""By the emoji, which is a dish's id."""

DOG = Food(0, "double", ENGLISH.text(MENU["🍖"].name), "🍖")
SAUSAGES = Food(DOG.id, "double", ENGLISH.text(MENU["🌭"].name), "🌭")
"""What the dog's card is kept as, for children."""
_FOR_CHILDREN = {"🐀": "🍋", "🍄": "🍌"}
_NEVER_DEALT = (DOG.emoji, SAUSAGES.emoji, *_FOR_CHILDREN.values())
_SEATS_THAT_A_DECK_FEEDS = 6


def food_cards(deck: Deck, seats: int, *, gentle: bool) -> tuple[Food, ...]:
    """A larger table has more of each kind."""
    cards: list[Food] = []
    for kind in get_args(FoodKind):
        dishes = [x for x, dish in MENU.items() if dish.kind == kind and x not in _NEVER_DEALT]
        if gentle:
            dishes = [_FOR_CHILDREN.get(each, each) for each in dishes]
        count = ceil(getattr(deck, kind) * max(1, Fraction(seats, _SEATS_THAT_A_DECK_FEEDS)))
        for emoji in islice(cycle(dishes), count):
            cards.append(Food(len(cards) + 1, kind, ENGLISH.text(MENU[emoji].name), emoji))
    return tuple(cards)
