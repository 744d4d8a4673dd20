"""What a traveller can work out from their view, such as the moves that they may get ready."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.food import Food
from gamenight.engine.life_choice.rules.road import Kind, Stretch, steps_left, tiles
from gamenight.engine.life_choice.rules.view import View

AVERAGE_ROLL = 3.5
_A_GOOD_DAY = 2
"""In Life Points."""


class Prospect(NamedTuple):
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
    found, stretches = [], (here.fork.long, here.fork.short)
    for way, stretch, tile in zip(m.WAYS, stretches, here.ahead, strict=True):
        for _ in range(steps - 1):
            tile = next(iter(road[tile].ahead), tile)
        meals = max(0, ceil((len(stretch.tiles) + 1 - steps) / AVERAGE_ROLL))
        found.append(Prospect(way, stretch, road[tile].kind, meals))
    return found


def own_cards(view: View) -> tuple[Food, ...]:
    half = None if view.seat is None else view.travellers[view.seat].half_eaten
    return (half, *view.hand) if half else view.hand


def card_of(action: m.Action | None) -> int | None:
    return action.card if isinstance(action, m.Eat | m.Offer | m.GiveUp) else None


def has_arrived(view: View, seat: int | None) -> bool:
    return seat is not None and not steps_left(view.road)[view.travellers[seat].tile]


def is_secret(view: View) -> bool:
    """Whether others at the same screen must look away."""
    match view.phase:
        case m.Facing(other=int()):
            return True
        case _ if view.open_hands:
            return False
        case m.Asking(asked):
            return view.seat in asked
        case phase:
            return isinstance(phase, m.Eating | m.Paying) and view.seat == view.turn


def has_nothing_to_play_for(view: View) -> bool:
    """They trail by more than a run of good days would make up."""
    assert view.seat is not None
    others = [seat for seat in range(len(view.travellers)) if seat != view.seat]
    gap = max(view.travellers[seat].life for seat in others) - view.travellers[view.seat].life
    return gap > _A_GOOD_DAY * ceil(turns_left(view, view.seat))


def shows_a_hand(view: View, figures: Sequence[int], *, shared: bool, deciding: bool) -> bool:
    """On a shared screen it shows only while its owner decides, and then behind a cover."""
    if view.seat is None or not steps_left(view.road)[figures[view.seat]]:
        return False
    return not shared or (deciding and (view.open_hands or is_secret(view)))


def meals_held(view: View) -> int:
    """Turns of sound food."""
    meals = 1 if view.seat is not None and view.travellers[view.seat].half_eaten else 0
    for card in view.hand:
        if card.kind != "tainted":
            meals += card.meals
    return meals


def turns_left(view: View, seat: int) -> float:
    return steps_left(view.road)[view.travellers[seat].tile] / AVERAGE_ROLL


def progress(view: View) -> float:
    """The share of their walk that the travellers have behind them, on average."""
    left = steps_left(view.road)
    return fmean(each.walked / (each.walked + left[each.tile]) for each in view.travellers)


def early_moves(view: View) -> list[m.Action]:
    """Tomorrow's meal and roll, or just the roll where there will be no meal to choose."""
    if view.seat in (None, view.turn, *view.alone) or has_arrived(view, view.seat):
        return []
    me = view.travellers[view.seat or 0]
    choosing = me.diary.turns and not me.half_eaten and len(view.hand) > 1
    return [m.Eat(card.id) for card in view.hand] if choosing else [m.Roll()]


def late_moves(view: View) -> list[m.Action]:
    """The same, once their turn has come and until they have set off."""
    match view.phase if view.seat == view.turn else None:
        case m.Eating():
            return [m.Eat(card.id) for card in view.hand]
        case m.Asking() | m.Rolling():
            return [m.Roll()]
        case _:
            return []


def as_readied(view: View, actions: Sequence[m.Action], early: m.Action) -> m.Action | None:
    if isinstance(view.phase, m.Rolling):
        return m.Roll()
    return early if isinstance(view.phase, m.Eating) and early in actions else None
