"""All that a seat may know. The secrets are the faces in other hands, and unshown offers."""

from msgspec import Struct

from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.encounters import ENCOUNTERS, Encounter
from gamenight.engine.life_choice.food import Food
from gamenight.engine.life_choice.road import Road


class Figure(Struct, frozen=True):
    """A traveller, as everyone sees them."""

    tile: int
    life: int
    cards: int
    """How many are in the hand. Half-eaten food lies beside it."""
    half_eaten: Food | None
    forced: tuple[tuple[int, m.Way], ...]
    diary: m.Diary
    hand: tuple[Food, ...] = ()
    """Empty unless the table plays with open hands."""


class View(Struct, frozen=True):
    seat: int | None
    road: Road
    challenges: bool
    travellers: tuple[Figure, ...]
    hand: tuple[Food, ...]
    deck: int
    discards: tuple[Food, ...]
    turn: int
    hungry: bool
    phase: m.Phase
    encounter: Encounter | None
    story: tuple[m.Moment, ...]
    open_hands: bool = False
    fight: m.Defending | None = None
    """To a program it is one more `Rolling` phase, which all have always known."""


def view(state: m.State, seat: int | None) -> View:
    phase = state.phase
    fight = phase if isinstance(phase, m.Defending) else None
    return View(
        seat=seat,
        road=state.road,
        challenges=state.challenges,
        travellers=tuple(
            Figure(
                t.tile,
                t.life,
                len(t.hand),
                t.half_eaten,
                t.forced,
                t.diary,
                t.hand * state.open_hands,
            )
            for t in state.travellers
        ),
        hand=() if seat is None else state.travellers[seat].hand,
        deck=len(state.deck),
        discards=state.discards,
        turn=state.turn,
        hungry=state.hungry,
        phase=m.Rolling() if fight else phase,
        fight=fight,
        encounter=ENCOUNTERS[phase.encounter] if isinstance(phase, m.Facing | m.Paying) else None,
        story=state.story,
        open_hands=state.open_hands,
    )
