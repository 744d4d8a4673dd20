"""A view and its actions in sentences, for play without the full screen and for the recap."""

from collections.abc import Sequence

from gamenight.engine.art import Art
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.encounters import ENCOUNTERS, EncounterKey, Outcome
from gamenight.engine.life_choice.epilogues import epilogues
from gamenight.engine.life_choice.food import Food
from gamenight.engine.life_choice.outlook import Prospect, own_cards, prospects
from gamenight.engine.life_choice.road import KINDS, Stretch, steps_left
from gamenight.engine.life_choice.view import Figure, View
from gamenight.engine.story import Chapter, Line, counted

CHALLENGE_TERMS = "High roll wins. Lose, and pay them 1♥."
STAKES = {"food": "for food", "life": "for 1♥"}


def situation(view: View) -> list[Line]:
    lines: list[Line] = [
        (seat, f": {_standing(view, traveller)}.") for seat, traveller in enumerate(view.travellers)
    ]
    if view.seat is not None:
        held = ", ".join(_card(view, card) for card in own_cards(view))
        lines.append((f"You hold {held or 'no food'}.",))
    return lines


def _standing(view: View, traveller: Figure) -> str:
    left = steps_left(view.road)[traveller.tile]
    half = " and one half-eaten" if traveller.half_eaten else ""
    where = f"{counted(left, 'step')} from the end" if left else "arrived"
    shown = f" ({', '.join(card.name for card in traveller.hand)})" * bool(traveller.hand)
    return f"{counted(traveller.life, 'Life Point')}, {traveller.cards} food{shown}{half}, {where}"


def _card(view: View, card: Food) -> str:
    return f"{card.name} ({card.kind if card in view.hand else 'half-eaten'})"


def worth(card: Food, hand: Sequence[Food]) -> str:
    kinds = {"single": "1 meal", "double": "2 meals", "tainted": "tainted"}
    return kinds[card.kind] if card in hand else "half left"


def describe(view: View, action: m.Action) -> tuple[Line, ...]:
    cards = {card.id: card for card in own_cards(view)}
    line: Line
    match action, view.phase:
        case m.Eat(card), _:
            line = (f"Eat {_card(view, cards[card])} and roll",)
        case m.Offer(card), _:
            reward = counted(cards[card].meals, "Life Point")
            line = (f"Offer {_card(view, cards[card])} to ", view.turn, f" for {reward}")
        case m.GiveUp(card), _:
            line = (f"Give up {_card(view, cards[card])}",)
        case m.Take(way), m.Forking(steps):
            line = (_road(prospects(view, steps)[m.WAYS.index(way)]),)
        case m.Choose(number), m.Facing(key):
            outcome = ENCOUNTERS[key].outcomes[number]
            line = (f"{outcome.label}: {price(outcome, in_kind=can_give_food(view))}",)
        case m.Roll(), m.Facing(key) if view.seat == view.turn:
            odds = "; ".join(f"{faces(each)}: {price(each)}" for each in ENCOUNTERS[key].outcomes)
            line = (f"Roll the die. {odds}",)
        case m.Challenge(seat, stake), _:
            line = ("Challenge ", seat, " for food" if stake == "food" else " for a Life Point")
        case m.Pass(), m.Asking():
            line = ("Keep your food",)
        case m.Pass(), _:
            line = ("Walk on in peace",)
        case _:
            line = ("Roll the die",)
    return (line,)


def can_give_food(view: View) -> bool:
    """Without any, a gift costs the traveller whose turn it is a Life Point."""
    walker = view.travellers[view.turn]
    return bool(walker.cards or walker.half_eaten)


def price(outcome: Outcome, *, in_kind: bool = True, brief: bool = False) -> str:
    def life(points: int) -> str:
        return f"{points}♥" if brief else counted(points, "Life Point")

    gift = f"give {outcome.lose} food" if in_kind else f"give {life(outcome.lose)}"
    parts = (
        outcome.keep_dog and "keep as double food",
        outcome.draw and f"draw {outcome.draw} food",
        outcome.lose and (f"lose {outcome.lose} food" if outcome.faces else gift),
        outcome.back and f"back {outcome.back}",
        outcome.life and f"{'+' if outcome.life > 0 else '-'}{life(abs(outcome.life))}",
    )
    return ", ".join(part for part in parts if part) or "no harm"


def in_brief(moment: m.Moment) -> Line:
    """A moment for a narrow log, which has no room for an encounter's tale."""
    if moment.encounter:
        return (moment.seat, f" {ENCOUNTERS[moment.encounter.encounter].told}.")
    return moment.line[:-1] if moment.arrival else moment.line


def faces(outcome: Outcome) -> str:
    first, last = outcome.faces[0], outcome.faces[-1]
    if len(outcome.faces) != last - first + 1:
        return "odd" if first % 2 else "even"
    return f"{first}-{last}" if last > first else str(first)


def mix(stretch: Stretch) -> str:
    return ", ".join(f"{stretch.tiles.count(letter)} {kind}" for letter, kind in KINDS.items())


def _road(road: Prospect) -> str:
    return (
        f"Take the {road.way} road, {road.stretch.name}: {len(road.stretch.tiles)} tiles "
        f"({mix(road.stretch)}). {prospect(road).removesuffix('.')}"
    )


def prospect(road: Prospect) -> str:
    return (
        f"You land on {road.lands_on}, and need about {counted(road.meals, 'meal')} to get through."
    )


def to_go(steps: int) -> str:
    return f"{counted(steps, 'step')} to go" if steps else "Journey's end"


def lives_by_day(view: View) -> list[tuple[int, ...]]:
    return [(*each.diary.lives, each.life) for each in view.travellers]


def recap(view: View) -> list[Chapter]:
    return [
        Chapter(
            (seat, f", {counted(view.travellers[seat].life, 'Life Point')}"),
            (epilogue,),
            tuple(_picture(*deed) for deed in dict.fromkeys(view.travellers[seat].diary.deeds)),
        )
        for seat, epilogue in epilogues(view)
    ]


def _picture(key: EncounterKey, outcome: int) -> tuple[Art, str]:
    encounter = ENCOUNTERS[key]
    return encounter.art, f"{encounter.title}: {encounter.outcomes[outcome].label}"
