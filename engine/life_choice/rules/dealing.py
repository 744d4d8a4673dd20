"""Dealing: the food of a game and of a latecomer, and which encounter a traveller meets."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.choices import still_walking
from gamenight.engine.life_choice.rules.encounters import Encounter, OwnCards
from gamenight.engine.life_choice.rules.food import DOG, Food, Menu
from gamenight.engine.life_choice.rules.road import Deck, Road, steps_left, tiles
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal

STEPS_UNTIL_MET_AGAIN = 7
_PRINTED_COPIES_OUTSIDE_FORKS = 3


class Cards(NamedTuple):
    """All that a game is played with."""

    printed: Sequence[Encounter]
    others: Sequence[Encounter] = ()

    def on_a_road_with(self, own: OwnCards | None) -> "Cards":
        if not own:
            return self
        written = {card.key: card for card in own.cards}
        printed = [written.pop(card.key, card) for card in self.printed]
        others = [card for card in self.others if card.key not in written]
        return Cards(
            [x for x in printed if x.key not in own.left_out], [*others, *written.values()]
        )


def food_for(
    menu: Menu, road: Road, seats: int, *, hard_choices: bool, gentle: bool
) -> tuple[Food, ...]:
    deck = with_scarce_food(road.deck) if hard_choices else road.deck
    return menu.cards(deck, seats, gentle=gentle)


def with_scarce_food(deck: Deck) -> Deck:
    """Hard choices swaps three doubles in four for singles."""
    kept = deck.double // 4
    return replace(deck, single=deck.single + deck.double - kept, double=kept)


def admit(state: m.State, rng: Random) -> list[m.Event]:
    if len(state.travellers) == m.MOST_SEATS:
        raise Refusal(say("Every seat at this table is taken."))
    if any(each.diary.came for each in state.travellers):
        raise Refusal(say("Someone has reached the coast. A latecomer can join the next game."))
    added = _food_for_one_more(state)
    deck, events = state.deck + added, list[m.Event]()
    if len(deck) < m.STARTING_FOOD and state.discards:
        deck += state.discards
        events.append(m.Reshuffled())
    hand = rng.sample(deck, min(m.STARTING_FOOD, len(deck)))
    return [*events, m.Admitted(added, tuple(hand))]


def _food_for_one_more(state: m.State) -> tuple[Food, ...]:
    """What a table that began with one more seat would have had besides, under new ids."""
    seats = len(state.travellers)
    now, then = (
        food_for(state.menu, state.road, n, hard_choices=state.hard_choices, gentle=state.gentle)
        for n in (seats, seats + 1)
    )
    more = Counter(replace(x, id=0) for x in then) - Counter(replace(x, id=0) for x in now)
    return tuple(replace(card, id=id) for id, card in enumerate(more.elements(), len(now) + 1))


def next_card(state: m.State, cards: Cards, rng: Random) -> Encounter | None:
    """Printed cards go back into their deck. Of the others, none repeats while one is unmet.

    Within a fork, the cards that were written for that road are the ones that are met.
    Outside the forks, Hard choices deals more printed cards, and none of its short roads' food.
    """
    if again := _met_again(state, cards):
        return again
    printed, others = _that_can_be_met(state, cards.printed), _that_can_be_met(state, cards.others)
    road = tiles(state.road)[state.walker.tile].road
    if state.hard_choices and road == "any":
        printed *= _PRINTED_COPIES_OUTSIDE_FORKS
        others = [each for each in others if not (each.source and each.road == "short")]
    if not (deck := [*printed, *others]):
        return None
    if (card := rng.choice(deck)) not in others:
        return card
    if road != "any":
        others = [each for each in others if each.road == road] or others
    met = [deed.card for each in state.travellers for deed in each.diary.done]
    times = [met.count(each.key) for each in others]
    fewest = min(times)
    return rng.choice([each for each, n in zip(others, times, strict=True) if n == fewest])


def tales_to_tell(state: m.State, cards: Cards, card: Encounter) -> Sequence[tuple[str, str]]:
    """An added card that comes up again is told in other words, if it has any."""
    if card.key in [each.key for each in cards.printed]:
        return card.tales
    return [each for each in card.tales if each[0] not in state.tales_told] or card.tales


def nearest_other(state: m.State) -> int | None:
    """Who is drawn into a card for two. Of several as near, it is the next to move."""
    left, seats = steps_left(state.road), len(state.travellers)

    def distance(seat: int) -> tuple[int, int]:
        apart = abs(left[state.travellers[seat].tile] - left[state.walker.tile])
        return apart, (seat - state.turn) % seats

    return min(_company(state), key=distance, default=None)


def _met_again(state: m.State, cards: Cards) -> Encounter | None:
    walker = state.walker
    for each in walker.diary.ahead:
        if walker.walked >= each.steps + STEPS_UNTIL_MET_AGAIN:
            for card in cards.others:
                if card.key == each.card:
                    return card
    return None


def _that_can_be_met(state: m.State, cards: Sequence[Encounter]) -> list[Encounter]:
    tile = tiles(state.road)[state.walker.tile]
    kind, other_road = tile.kind, {"long": "short", "short": "long"}.get(tile.road)
    return [
        card
        for card in cards
        if card.pile == kind
        and card.road != other_road
        and not card.is_for_everyone
        and not (card.for_two and not _company(state))
        and not (card.key == "dog" and _dog_is_held(state))
    ]


def _company(state: m.State) -> list[int]:
    return [seat for seat in still_walking(state) if seat not in (state.turn, *state.alone)]


def _dog_is_held(state: m.State) -> bool:
    return DOG.id in [food.id for each in state.travellers for food in each.cards]
