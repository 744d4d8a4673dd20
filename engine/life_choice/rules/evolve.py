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
    """The state after an event, with its story left untold. The commonest events come first.

    All that goes into a diary is public.
    """
    turn = state.turn
    match event:
        case m.Awaited():
            return replace(state, phase=event.phase)
        case m.Rolled():
            return state
        case m.Walked():
            return _walk(state, event.path)
        case m.TurnBegan():
            return _begin_turn(state, event.seat)
        case m.Ate() if not event.finished:
            return _without(state, turn, event.card).with_traveller(turn, half_eaten=event.card)
        case m.Ate() | m.GaveUp():
            discards = state.discards if event.card.id == DOG.id else (*state.discards, event.card)
            return replace(_without(state, turn, event.card), discards=discards)
        case m.LifeChanged():
            return _change_life(state, event)
        case m.Met():
            return _meet(state, event)
        case m.Resolved():
            return _resolve(state, event)
        case m.Answered():
            return replace(state, answers=(*state.answers, event))
        case m.Drew(cards, seat):
            drawn, seat = {card.id for card in cards}, turn if seat is None else seat
            deck = tuple([card for card in state.deck if card.id not in drawn])
            hand = state.travellers[seat].hand + cards
            return replace(state.with_traveller(seat, hand=hand), deck=deck)
        case m.OffersShown(()):
            for answer in state.answers:
                state = _append(state, answer.seat, "refused", turn)
            return replace(state, answers=())
        case m.OffersShown(offers):
            for seat, _ in offers:
                state = _add_one(state, seat, "offered")
            state = _append(state, turn, "offered_by", tuple(seat for seat, _ in offers))
            return replace(state, answers=())
        case m.Donated(donor, card):
            state = _add_one(_add_one(state, donor, "gave"), turn, "was_given")
            state = _append(_append(state, donor, "fed", turn), turn, "fed_by", donor)
            return _hand_over(state, donor, card)
        case m.WentHungry():
            return replace(_add_one(state, turn, "hungry"), hungry=True)
        case m.WentBack(steps):
            return _retrace(state, steps)
        case m.RolledOff("challenge", ((_, attack), (rival, defence))) if defence > attack:
            return _append(state, rival, "fought_off", turn)
        case m.Stole(victim, card):
            return _hand_over(_note_robbery(state, victim), victim, card)
        case m.Picked():
            return replace(state, picks=(*state.picks, event))
        case m.KeptDog():
            kept = SAUSAGES if state.gentle else DOG
            return state.with_traveller(turn, hand=(*state.walker.hand, kept))
        case m.Reshuffled():
            return replace(state, deck=state.deck + state.discards, discards=())
        case m.LeftAlone(seat, alone):
            others = tuple(each for each in state.alone if each != seat)
            return replace(state, alone=(*others, seat) if alone else others)
        case m.Admitted(added, hand):
            return _with_a_latecomer(state, added, hand)
        case _:
            return state


def _begin_turn(state: m.State, seat: int) -> m.State:
    traveller = state.travellers[seat]
    diary = traveller.diary
    diary = replace(diary, turns=diary.turns + 1, lives=(*diary.lives, traveller.life))
    return replace(state.with_traveller(seat, diary=diary), turn=seat, hungry=False)


def _change_life(state: m.State, change: m.LifeChanged) -> m.State:
    seat = change.seat
    if change.reason == "fight" and change.by < 0 and seat != state.turn:
        state = _note_robbery(state, seat)
    life, diary = state.travellers[seat].life + change.by, state.travellers[seat].diary
    if life < diary.lowest:
        diary = replace(diary, lowest=life)
    return state.with_traveller(seat, life=life, diary=diary)


def _meet(state: m.State, met: m.Met) -> m.State:
    walker = state.walker
    if met.encounter == "dog":
        dog = m.DogMet(met.tale_id, walker.means, hungry_days=walker.diary.hungry)
        state = _append(state, state.turn, "dogs", dog)
    elif ahead := walker.diary.ahead:
        state = _write(state, state.turn, ahead=tuple(x for x in ahead if x.card != met.encounter))
    return replace(state, met=met.card, tales_told=state.tales_told | {met.tale_id})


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
    walker, end = state.walker, len(tiles(state.road)) - 1
    if max(path) > end:
        raise ValueError("this path leaves the road")
    if path[-1] == end:
        arrived = [each for each in state.travellers if each.diary.came]
        state = _write(state, state.turn, came=len(arrived) + 1)
    if forced := walker.forced:
        forced = tuple(each for each in forced if each.tile not in (walker.tile, *path[:-1]))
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


def _resolve(state: m.State, event: m.Resolved) -> m.State:
    seat = state.turn if event.seat is None else event.seat
    card, traveller = state.card, state.travellers[seat]
    outcome, diary = card.outcomes[card.number_of(event.outcome)], traveller.diary
    if card.key == "dog":
        *earlier, dog = diary.dogs
        diary = replace(diary, dogs=(*earlier, replace(dog, outcome=outcome.key)))
    if later := outcome.friend or outcome.enemy:
        diary = replace(diary, ahead=(*diary.ahead, m.Acquaintance(later, traveller.walked)))
    if outcome.epilogue and event.was_a_choice:
        diary = replace(diary, memories=(*diary.memories, card.epilogue_of(outcome)))
    gist = "" if card.by_die or len(card.outcomes) == 1 else _gist(outcome, traveller)
    deed = m.Deed(card.key, outcome.key, bool(card.source), event.was_a_choice, gist)
    diary = replace(diary, done=(*diary.done, deed))
    return replace(state.with_traveller(seat, diary=diary), picks=())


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
