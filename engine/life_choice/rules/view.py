"""All that a seat may know. The secrets are the faces in other hands, and unshown answers."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import Encounter
from gamenight.engine.life_choice.rules.food import Food, Menu
from gamenight.engine.life_choice.rules.road import Road


class Figure(Struct, frozen=True):
    """A traveller, as everyone sees them."""

    tile: int
    life: int
    cards: int
    """How many are in the hand. Half-eaten food lies beside it."""
    half_eaten: Food | None
    forced: tuple[m.ForcedWay, ...]
    diary: m.Diary
    hand: tuple[Food, ...] = ()
    """Empty unless the table plays with open hands."""
    walked: int = 0
    """How many steps they are from the start."""

    @property
    def means(self) -> m.Means:
        return m.Means(self.cards + 1 if self.half_eaten else self.cards, self.life, self.walked)


class View(Struct, frozen=True):
    seat: int | None
    menu: Menu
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
    story: tuple[m.StoryLine, ...]
    open_hands: bool = False
    fight: m.Defending | None = None
    """The phase, while it is that of a challenge."""
    gentle: bool = False
    wordings: m.Wordings | None = None
    hard_choices: bool = False
    alone: tuple[int, ...] = ()
    """The seats that walk home by themselves."""

    not_in_json: ClassVar = ("menu", "wordings")


def view(state: m.State, seat: int | None) -> View:
    """In a replay, a latecomer is a watcher until they are admitted."""
    if seat not in range(len(state.travellers)):
        seat = None

    figures = [
        Figure(
            each.tile,
            each.life,
            len(each.hand),
            each.half_eaten,
            each.forced,
            each.diary,
            each.hand if state.open_hands else (),
            each.walked,
        )
        for each in state.travellers
    ]
    phase = state.phase
    return View(
        seat=seat,
        menu=state.menu,
        road=state.road,
        challenges=state.challenges,
        travellers=tuple(figures),
        hand=() if seat is None else state.travellers[seat].hand,
        deck=len(state.deck),
        discards=state.discards,
        turn=state.turn,
        hungry=state.hungry,
        phase=phase,
        fight=phase if isinstance(phase, m.Defending) else None,
        encounter=state.met if isinstance(phase, (m.Facing, m.Paying)) else None,
        story=state.story,
        open_hands=state.open_hands,
        gentle=state.gentle,
        wordings=state.wordings,
        hard_choices=state.hard_choices,
        alone=state.alone,
    )


def for_programs(view: View) -> View:
    """Each list of what has been, in a diary, is cut to its latest entry."""

    def latest(diary: m.Diary) -> m.Diary:
        lists = {name: x[-1:] for name, x in asdict(diary).items() if isinstance(x, tuple)}
        return replace(diary, **lists | {"ahead": diary.ahead})

    travellers = tuple(replace(each, diary=latest(each.diary)) for each in view.travellers)
    return replace(view, travellers=travellers)
