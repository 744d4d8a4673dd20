"""Applying an event to the state. No chance and no judgement happen here."""

from itertools import pairwise, starmap
from typing import Any

from msgspec.structs import replace

from gamenight.engine.game.story import REMEMBERED_LINES
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import Outcome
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
    state = _with_entries_for(state, event)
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
        case m.Admitted(added, hand):
            return _with_a_latecomer(state, added, hand)
        case m.LifeChanged(seat, by):
            return state.with_traveller(seat, life=state.travellers[seat].life + by)
        case m.WentBack(steps):
            return _retrace(state, steps)
        case m.Answered():
            return replace(state, answers=(*state.answers, event))
        case m.OffersShown():
            return replace(state, answers=())
        case m.Donated(giver, card) | m.Stole(giver, card):
            return _hand_over(state, giver, card)
        case m.WentHungry():
            return replace(state, hungry=True)
        case m.Reshuffled():
            return replace(state, deck=state.deck + state.discards, discards=())
        case m.KeptDog():
            kept = SAUSAGES if state.gentle else DOG
            return state.with_traveller(turn, hand=(*walker.hand, kept))
        case _:
            return state


def _with_a_latecomer(state: m.State, added: tuple[Food, ...], hand: tuple[Food, ...]) -> m.State:
    if len(state.travellers) == m.MOST_SEATS:
        raise ValueError("there is no seat left")
    deck = tuple(card for card in state.deck + added if card not in hand)
    return replace(state, deck=deck, travellers=(*state.travellers, m.Traveller(hand)))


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


# The diaries. All that goes into them is public.


def _with_entries_for(state: m.State, event: m.Event) -> m.State:
    """The state before an event, with that event written into the diaries."""
    turn, own = state.turn, state.walker.diary
    match event:
        case m.TurnBegan(seat):
            state = _add_one(state, seat, "turns")
            return _append(state, seat, "lives", state.travellers[seat].life)
        case m.Walked(path) if not tiles(state.road)[path[-1]].ahead:
            arrived = [each for each in state.travellers if each.diary.came]
            return _write(state, turn, came=len(arrived) + 1)
        case m.LifeChanged(seat, by, reason) if by < 0:
            if reason == "fight" and seat != turn:
                state = _note_robbery(state, seat)
            loser = state.travellers[seat]
            return _write(state, seat, lowest=min(loser.diary.lowest, loser.life + by))
        case m.Met("dog", tale_id=tale_id):
            dog = m.DogMet(tale_id, state.walker.means, hungry_days=own.hungry)
            return _append(state, turn, "dogs", dog)
        case m.Met(key) if own.ahead:
            return _write(state, turn, ahead=tuple(x for x in own.ahead if x.card != key))
        case m.Resolved(seat=seat):
            return _note_an_outcome(state, turn if seat is None else seat, event)
        case m.OffersShown(()):
            for answer in state.answers:
                state = _append(state, answer.seat, "refused", turn)
            return state
        case m.OffersShown(offers):
            for seat, _ in offers:
                state = _add_one(state, seat, "offered")
            return _append(state, turn, "offered_by", tuple(seat for seat, _ in offers))
        case m.Donated(donor):
            state = _add_one(_add_one(state, donor, "gave"), turn, "was_given")
            return _append(_append(state, donor, "fed", turn), turn, "fed_by", donor)
        case m.WentHungry():
            return _add_one(state, turn, "hungry")
        case m.RolledOff("challenge", ((_, attack), (rival, defence))) if defence > attack:
            return _append(state, rival, "fought_off", turn)
        case m.Stole(victim):
            return _note_robbery(state, victim)
        case _:
            return state


def _note_an_outcome(state: m.State, seat: int, event: m.Resolved) -> m.State:
    card, traveller = state.card, state.travellers[seat]
    outcome = card.outcomes[card.number_of(event.outcome)]
    if card.key == "dog":
        *earlier, dog = traveller.diary.dogs
        state = _write(state, seat, dogs=(*earlier, replace(dog, outcome=outcome.key)))
    if later := outcome.friend or outcome.enemy:
        state = _append(state, seat, "ahead", m.Acquaintance(later, traveller.means.steps))
    if outcome.epilogue and event.was_a_choice:
        state = _append(state, seat, "memories", card.epilogue_of(outcome))
    gist = "" if card.by_die or len(card.outcomes) == 1 else _gist(outcome, traveller)
    deed = m.Deed(card.key, outcome.key, bool(card.source), event.was_a_choice, gist)
    return _append(state, seat, "done", deed)


def _gist(choice: Outcome, chooser: m.Traveller) -> m.Gist:
    if choice.lose and choice.life > 0 and chooser.cards:
        return "gift"
    if choice.lose or choice.life > 0:
        return "favour"
    return "taking" if choice.draw or choice.fill else ""


def _write(state: m.State, seat: int, **entries: Any) -> m.State:
    return state.with_traveller(seat, diary=replace(state.travellers[seat].diary, **entries))


def _add_one(state: m.State, seat: int, entry: str) -> m.State:
    return _write(state, seat, **{entry: getattr(state.travellers[seat].diary, entry) + 1})


def _append(state: m.State, seat: int, entry: str, item: object) -> m.State:
    return _write(state, seat, **{entry: (*getattr(state.travellers[seat].diary, entry), item)})


def _note_robbery(state: m.State, victim: int) -> m.State:
    return _append(_append(state, state.turn, "robbed", victim), victim, "robbed_by", state.turn)
