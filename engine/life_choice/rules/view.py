"""All that a seat may know. The secrets are the faces in other hands, and unshown answers.

Programs read a view too, so its words are plain English text.
"""

import re
from functools import lru_cache

from msgspec import Struct

from gamenight.engine.art.art import Scene
from gamenight.engine.game.story import Told
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import Effects, Encounter
from gamenight.engine.life_choice.rules.food import Food
from gamenight.engine.life_choice.rules.road import Road
from gamenight.engine.words.language import ENGLISH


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
    walked: int = 0
    """How many steps they are from the start."""

    @property
    def means(self) -> m.Means:
        return m.Means(self.cards + 1 if self.half_eaten else self.cards, self.life, self.walked)


class OutcomeText(Effects, frozen=True):
    label: str
    told: str
    """What follows the traveller's name, and their roll, in the story."""


class EncounterText(Struct, frozen=True):
    key: str
    title: str
    told: str
    art: Scene
    outcomes: tuple[OutcomeText, ...]

    @property
    def by_die(self) -> bool:
        return bool(self.outcomes[0].faces)


class MomentText(Told, frozen=True, omit_defaults=True):
    seat: int
    dice: tuple[tuple[int, int], ...] = ()
    path: tuple[int, ...] = ()
    encounter: m.Facing | None = None
    outcome: int | None = None
    life: int = 0
    food: tuple[tuple[int, int], ...] = ()
    new_turn: bool = False
    arrival: str = ""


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
    encounter: EncounterText | None
    story: tuple[MomentText, ...]
    open_hands: bool = False
    fight: m.Defending | None = None
    """To a program it is one more `Rolling` phase, which all have always known."""
    gentle: bool = False
    wordings: m.Wordings | None = None
    hard_choices: bool = False
    alone: tuple[int, ...] = ()
    """The seats that walk home by themselves."""


def view(state: m.State, seat: int | None) -> View:
    phase = state.phase
    fight = phase if isinstance(phase, m.Defending) else None
    met = state.met if isinstance(phase, m.Facing | m.Paying) else None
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
                t.hand if state.open_hands else (),
                t.means.steps,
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
        encounter=_encounter_text(met) if met else None,
        story=_story_text(state.story),
        open_hands=state.open_hands,
        gentle=state.gentle,
        wordings=state.wordings,
        hard_choices=state.hard_choices,
        alone=state.alone,
    )


@lru_cache(maxsize=64)
def _encounter_text(encounter: Encounter) -> EncounterText:
    def predicate(told: str) -> str:
        return re.sub(r"^{who}( rolls {face} and)? |\.$", "", told)

    outcomes = tuple(
        OutcomeText(
            each.label,
            predicate(each.told),
            **{name: getattr(each, name) for name in Effects.__struct_fields__},
        )
        for each in encounter.outcomes
    )
    told = predicate(encounter.told)
    return EncounterText(encounter.key, encounter.title, told, encounter.art, outcomes)


@lru_cache(maxsize=1024)
def _story_text(story: tuple[m.StoryLine, ...]) -> tuple[MomentText, ...]:
    return tuple(map(_moment_text, story))


@lru_cache(maxsize=8192)
def _moment_text(moment: m.StoryLine) -> MomentText:
    return MomentText(
        moment.number,
        ENGLISH.line(moment.words),
        moment.seat,
        moment.dice,
        moment.path,
        moment.encounter,
        moment.outcome,
        moment.life,
        moment.food,
        moment.new_turn,
        ENGLISH.text(moment.arrival),
    )
