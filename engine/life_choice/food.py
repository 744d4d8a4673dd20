"""Food cards."""

from itertools import cycle, islice
from typing import Literal

from msgspec import Struct

from gamenight.engine.life_choice.road import Deck

FoodKind = Literal["single", "double", "tainted"]


class Food(Struct, frozen=True, array_like=True):
    id: int
    kind: FoodKind
    name: str
    emoji: str

    @property
    def meals(self) -> int:
        """How many turns it feeds, which is also what donating it earns."""
        return 2 if self.kind == "double" else 1


DOG = Food(0, "double", "The dog", "🍖")

_MENU: dict[FoodKind, dict[str, str]] = {
    "single": {
        "Apple": "🍎", "Carrot": "🥕", "Biscuit": "🍪", "Potato": "🥔", "Egg": "🥚",
        "Corn cob": "🌽", "Chocolate": "🍫", "Pear": "🍐", "Peanuts": "🥜", "Berries": "🍓",
        "Onion": "🧅", "Pretzel": "🥨",
    },
    "double": {
        "Soup tin": "🥫", "Loaf": "🍞", "Cheese": "🧀", "Honey": "🍯", "Rice": "🍚",
        "Trout": "🐟", "Bacon": "🥓", "Stew": "🍲", "Beans": "🫘", "Noodles": "🍜",
    },
    "tainted": {
        "Toadstool": "🍄", "Old clam": "🦪", "Grubs": "🐛", "Rat": "🐀", "Odd fish": "🐡",
    },
}  # fmt: skip


def food_cards(deck: Deck) -> tuple[Food, ...]:
    faces = [
        (kind, *face)
        for kind, menu in _MENU.items()
        for face in islice(cycle(menu.items()), getattr(deck, kind))
    ]
    return tuple(Food(number, *face) for number, face in enumerate(faces, 1))
