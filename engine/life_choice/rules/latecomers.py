"""Letting one more traveller set out, in a game that has begun."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.dealing import food_for
from gamenight.engine.life_choice.rules.food import Food
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal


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
