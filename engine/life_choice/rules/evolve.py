"""Applying an event to the state. No chance and no judgement happen here."""

from itertools import pairwise, starmap

from msgspec.structs import replace

from gamenight.engine.game.story import REMEMBERED_LINES
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.diary import with_entries_for
from gamenight.engine.life_choice.rules.food import DOG, SAUSAGES, Food, Menu
from gamenight.engine.life_choice.rules.road import tiles
from gamenight.engine.life_choice.story.narration import narrate


def evolve(menu: Menu, state: m.State | None, event: m.Event) -> m.State:
    if isinstance(event, m.Started):
        return m.State(
            menu,
            event.challenges,
            event.road,
            event.deck,
            tuple(m.Traveller(hand) for hand in event.hands),
            open_hands=event.open_hands,
            gentle=event.gentle,
            wordings=event.wordings,
            hard_choices=event.hard_choices,
            own_cards=event.own_cards,
        )
    if state is None:
        raise ValueError("a game begins by starting")
    after = apply(state, event)
    line = narrate(state, event)
    return replace(after, story=(*state.story, line)[-REMEMBERED_LINES:]) if line else after


def apply(state: m.State, event: m.Event) -> m.State:
    """The state after an event, with its story left untold."""
    state = with_entries_for(state, event)
    turn, walker = state.turn, state.walker
    match event:
        case m.Awaited(phase):
            return replace(state, phase=phase)
        case m.TurnBegan(seat):
            return replace(state, turn=seat, hungry=False)
        case m.Ate(card, finished=True) | m.GaveUp(card):
            discards = state.discards if card.id == DOG.id else (*state.discards, card)
            return replace(_without(state, turn, card), discards=discards)
        case m.Ate(card):
            return _without(state, turn, card).with_traveller(turn, half_eaten=card)
        case m.Met(card=card, tale_id=tale):
            return replace(state, met=card, tales_told=state.tales_told | {tale})
        case m.Walked(path):
            return _walk(state, path)
        case m.Drew(cards, seat):
            drawn, seat = {card.id for card in cards}, turn if seat is None else seat
            deck = tuple(card for card in state.deck if card.id not in drawn)
            hand = state.travellers[seat].hand + cards
            return replace(state.with_traveller(seat, hand=hand), deck=deck)
        case m.Picked():
            return replace(state, picks=(*state.picks, event))
        case m.Resolved():
            return replace(state, picks=())
        case m.LeftAlone(seat, alone):
            others = tuple(each for each in state.alone if each != seat)
            return replace(state, alone=(*others, seat) if alone else others)
        case m.LifeChanged(seat, by):
            return state.with_traveller(seat, life=state.travellers[seat].life + by)
        case m.WentBack(steps):
            return _retrace(state, steps)
        case m.Answered():
            return replace(state, answers=(*state.answers, event))
        case m.OffersShown():
            return replace(state, answers=())
        case m.Donated(donor, card):
            return _hand_over(state, donor, card)
        case m.WentHungry():
            return replace(state, hungry=True)
        case m.Reshuffled():
            return replace(state, deck=state.deck + state.discards, discards=())
        case m.KeptDog():
            kept = SAUSAGES if state.gentle else DOG
            return state.with_traveller(turn, hand=(*walker.hand, kept))
        case m.Stole(victim, card):
            return _hand_over(state, victim, card)
        case _:
            return state


def _without(state: m.State, seat: int, card: Food) -> m.State:
    traveller = state.travellers[seat]
    if traveller.half_eaten and traveller.half_eaten.id == card.id:
        return state.with_traveller(seat, half_eaten=None)
    at = [each.id for each in traveller.hand].index(card.id)
    return state.with_traveller(seat, hand=traveller.hand[:at] + traveller.hand[at + 1 :])


def _hand_over(state: m.State, giver: int, card: Food) -> m.State:
    hand = (*state.walker.hand, card)
    return _without(state, giver, card).with_traveller(state.turn, hand=hand)


def _walk(state: m.State, path: tuple[int, ...]) -> m.State:
    walker = state.walker
    if max(path) >= len(tiles(state.road)):
        raise ValueError("this path leaves the road")
    left = (walker.tile, *path[:-1])
    forced = tuple(each for each in walker.forced if each.tile not in left)
    return state.with_traveller(state.turn, trail=walker.trail + path, forced=forced)


def _retrace(state: m.State, steps: int) -> m.State:
    walker, road = state.walker, tiles(state.road)
    forced = dict(walker.forced)
    for tile, taken in pairwise(walker.trail[-steps - 1 :]):
        if road[tile].fork:
            forced[tile] = "short" if taken == road[tile].ahead[0] else "long"
    return state.with_traveller(
        state.turn, trail=walker.trail[:-steps], forced=tuple(starmap(m.ForcedWay, forced.items()))
    )
