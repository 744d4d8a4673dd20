"""What a traveller can work out from their view."""

from dataclasses import dataclass
from math import ceil

from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.food import Food
from gamenight.engine.life_choice.road import Kind, Stretch, steps_left, tiles
from gamenight.engine.life_choice.view import View

AVERAGE_ROLL = 3.5


@dataclass(frozen=True)
class Prospect:
    """One road of the fork at hand."""

    way: m.Way
    stretch: Stretch
    lands_on: Kind
    meals: int
    """About how many more turns it takes to get through, after this roll."""


def prospects(view: View, steps: int) -> list[Prospect]:
    road = tiles(view.road)
    here = road[view.travellers[view.turn].tile]
    assert here.fork
    found = []
    for way, stretch, tile in zip(
        m.WAYS, (here.fork.long, here.fork.short), here.ahead, strict=True
    ):
        for _ in range(steps - 1):
            tile = next(iter(road[tile].ahead), tile)
        meals = max(0, ceil((len(stretch.tiles) + 1 - steps) / AVERAGE_ROLL))
        found.append(Prospect(way, stretch, road[tile].kind, meals))
    return found


def own_cards(view: View) -> tuple[Food, ...]:
    half_eaten = None if view.seat is None else view.travellers[view.seat].half_eaten
    return (half_eaten, *view.hand) if half_eaten else view.hand


def card_of(action: m.Action | None) -> int | None:
    return action.card if isinstance(action, m.Eat | m.Offer | m.GiveUp) else None


def meals_held(view: View) -> int:
    """Turns of sound food."""
    half_eaten = len(own_cards(view)) - len(view.hand)
    return half_eaten + sum(card.meals for card in view.hand if card.kind != "tainted")


def turns_left(view: View, seat: int) -> float:
    return steps_left(view.road)[view.travellers[seat].tile] / AVERAGE_ROLL
