"""Keeping each traveller's diary. All that goes into it is public."""

from typing import Any

from msgspec.structs import replace

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import Outcome
from gamenight.engine.life_choice.rules.road import tiles


def with_entries_for(state: m.State, event: m.Event) -> m.State:
    """The state before an event, with that event written into the diaries."""
    turn, own = state.turn, state.walker.diary
    match event:
        case m.TurnBegan(seat):
            return _append(
                _add_one(state, seat, "turns"), seat, "lives", state.travellers[seat].life
            )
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
