"""Food cards."""

from collections.abc import Mapping
from itertools import cycle, islice
from math import ceil
from typing import Literal, get_args

from msgspec import Struct

from gamenight.engine.life_choice.rules.road import Deck
from gamenight.engine.words.message import Message

FoodKind = Literal["single", "double", "tainted"]

_SEATS_A_DECK_FEEDS = 6


class Food(Struct, frozen=True, array_like=True):
    id: int
    kind: FoodKind
    name: str
    """In English. People are told the one in the `Menu`."""
    emoji: str

    @property
    def meals(self) -> int:
        """How many turns it feeds, which is also what donating it earns."""
        return 2 if self.kind == "double" else 1


class Dish(Struct, frozen=True, forbid_unknown_fields=True):
    """The top of `dishes.toml` explains the fields."""

    kind: FoodKind
    name: str
    in_a_sentence: str
    for_children: str = ""
    dealt: bool = True


class Menu(Struct, frozen=True, eq=False):
    dishes: Mapping[str, Dish]
    """By the emoji, which is a dish's id."""

    def name(self, card: Food) -> Message:
        return Message(self.dishes[card.emoji].name)

    def in_a_sentence(self, card: Food) -> Message:
        return Message(self.dishes[card.emoji].in_a_sentence)

    def cards(self, deck: Deck, seats: int, *, gentle: bool) -> tuple[Food, ...]:
        """A larger table has more of each kind."""
        cards: list[Food] = []
        for kind in get_args(FoodKind):
            dishes = [x for x, dish in self.dishes.items() if dish.kind == kind and dish.dealt]
            if gentle:
                dishes = [self.dishes[each].for_children or each for each in dishes]
            count = ceil(
                getattr(deck, kind) * max(seats, _SEATS_A_DECK_FEEDS) / _SEATS_A_DECK_FEEDS
            )
            for emoji in islice(cycle(dishes), count):
                cards.append(Food(len(cards) + 1, kind, self.dishes[emoji].name, emoji))
        return tuple(cards)


DOG = Food(0, "double", "The dog", "🍖")
SAUSAGES = Food(DOG.id, "double", "Sausages", "🌭")
"""What the dog's card is kept as, for children."""
