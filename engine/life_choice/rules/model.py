"""The options, actions, events and state of Life Choice. Options and events are stored."""

from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from gamenight.engine.game import story
from gamenight.engine.game.codec import Tagged
from gamenight.engine.game.settings import Audience
from gamenight.engine.life_choice.rules.encounters import Encounter, Outcome, OwnCards
from gamenight.engine.life_choice.rules.food import Food, Menu
from gamenight.engine.life_choice.rules.road import Road
from gamenight.engine.words.message import Printed, Words, say

MOST_SEATS = 8
STARTING_FOOD = 3
STARTING_LIFE = 3
CHALLENGE_REACH = 2

Seat = Annotated[int, Meta(ge=0, le=MOST_SEATS - 1)]
Face = Annotated[int, Meta(ge=1, le=6)]
Way = Literal["long", "short"]
Stake = Literal["food", "life"]
Prize = Literal["first", "donation", "challenge"]
Reason = Literal["tainted", "kindness", "hunger", "no-food", "fight", "encounter"]
Wordings = tuple[tuple[str, int], ...]
"""For each kind of sentence that this table's epilogues have had, the number of the next.

After those come the ids of the cards' own sentences that were told lately.
"""
WAYS: tuple[Way, Way] = ("long", "short")


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    challenges: bool = True
    road: str | None = None
    open_hands: bool = False
    audience: Audience = "everyone"
    encounters: Literal["printed", "hard-choices"] = "printed"


# Actions. A card is named by its id.


class Eat(Tagged, frozen=True):
    """Eat a card, and roll to move."""

    card: int


class Roll(Tagged, frozen=True): ...


class Offer(Tagged, frozen=True):
    card: int


class Pass(Tagged, frozen=True):
    """Offer nothing, or challenge nobody."""


class Take(Tagged, frozen=True):
    way: Way


class Choose(Tagged, frozen=True):
    """Pick one of an encounter's outcomes, numbered from 0."""

    outcome: int


class GiveUp(Tagged, frozen=True):
    card: int


class Challenge(Tagged, frozen=True):
    seat: int
    stake: Stake


Action = Eat | Roll | Offer | Pass | Take | Choose | GiveUp | Challenge


# Phases: what the game waits for. They hold no secret.


class Eating(Tagged, frozen=True): ...


class Asking(Tagged, frozen=True):
    asked: tuple[Seat, ...]


class Rolling(Tagged, frozen=True): ...


class Forking(Tagged, frozen=True):
    steps: Face


class Facing(Tagged, frozen=True, omit_defaults=True):
    encounter: str
    tale: str
    tale_id: str
    other: Seat | None = None
    """On a card for two, the traveller who chooses as well."""


class Paying(Tagged, frozen=True):
    encounter: str
    cards: int
    reward: int


class Challenging(Tagged, frozen=True): ...


class Defending(Tagged, frozen=True):
    """The challenger has rolled `face`, and the seat that they challenged is to roll."""

    seat: Seat
    stake: Stake
    face: Face


class Over(Tagged, frozen=True):
    winners: Annotated[tuple[Seat, ...], Meta(min_length=1)]


Phase = Eating | Asking | Rolling | Forking | Facing | Paying | Challenging | Defending | Over


# Events. Those with no seat concern the traveller whose turn it is.


class Started(Tagged, frozen=True):
    challenges: bool
    road: Road
    deck: tuple[Food, ...]
    hands: Annotated[tuple[tuple[Food, ...], ...], Meta(min_length=2, max_length=MOST_SEATS)]
    open_hands: bool = False
    gentle: bool = False
    wordings: Wordings | None = None
    """Releases up to 1.1.0 had none."""
    hard_choices: bool = False
    own_cards: OwnCards | None = None


class RolledOff(Tagged, frozen=True):
    prize: Prize
    rolls: Annotated[tuple[tuple[Seat, Face], ...], Meta(min_length=2)]


class TurnBegan(Tagged, frozen=True):
    seat: Seat


class Ate(Tagged, frozen=True):
    card: Food
    finished: bool


class Answered(Tagged, frozen=True):
    seat: Seat
    offer: Food | None


class OffersShown(Tagged, frozen=True):
    offers: tuple[tuple[Seat, Food], ...]


class Donated(Tagged, frozen=True):
    donor: Seat
    card: Food


class WentHungry(Tagged, frozen=True): ...


class Rolled(Tagged, frozen=True):
    face: Face
    steps: int


class Took(Tagged, frozen=True):
    way: Way
    forced: bool


class Walked(Tagged, frozen=True):
    path: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=1)]


class WentBack(Tagged, frozen=True):
    steps: Annotated[int, Meta(ge=1)]


class Met(Tagged, frozen=True):
    encounter: str
    tale: str
    tale_id: str
    card: Encounter
    other: Seat | None = None


class Picked(Tagged, frozen=True):
    """A secret choice on a card for two."""

    seat: Seat
    outcome: str
    was_a_choice: bool


class Resolved(Tagged, frozen=True):
    encounter: str
    outcome: str
    """Its key."""
    face: Face | None
    seat: Seat | None = None
    was_a_choice: bool = False
    """Whether its player picked it, from two or more. Releases up to 1.1.0 did not note that."""


class Risked(Tagged, frozen=True):
    face: Face


class Reshuffled(Tagged, frozen=True): ...


class Drew(Tagged, frozen=True):
    cards: tuple[Food, ...]
    seat: Seat | None = None


class KeptDog(Tagged, frozen=True): ...


class GaveUp(Tagged, frozen=True):
    card: Food


class LifeChanged(Tagged, frozen=True):
    seat: Seat
    by: Annotated[int, Meta(ge=-9, le=9)]
    reason: Reason


class Challenged(Tagged, frozen=True):
    seat: Seat
    stake: Stake


class Stole(Tagged, frozen=True):
    victim: Seat
    card: Food


class Skipped(Tagged, frozen=True):
    seat: Seat


class LeftAlone(Tagged, frozen=True):
    """A traveller does the plain thing from now on, or their player takes over again."""

    seat: Seat
    alone: bool


class Admitted(Tagged, frozen=True):
    """A latecomer takes a new last seat. Their hand is dealt once the deck has grown."""

    added: tuple[Food, ...]
    hand: tuple[Food, ...]


class Awaited(Tagged, frozen=True):
    phase: Phase


Event = (
    Started | RolledOff | TurnBegan | Ate | Answered | OffersShown | Donated | WentHungry | Rolled
    | Took | Walked | WentBack | Met | Resolved | Reshuffled | Drew | KeptDog | GaveUp
    | LifeChanged | Challenged | Stole | Skipped | Awaited | Picked | Risked | LeftAlone
    | Admitted
)  # fmt: skip


# The state


class Means(Struct, frozen=True):
    """All that an encounter can take from a traveller."""

    cards: int
    life: int
    steps: int
    """How far they have come from the start."""

    def can_give(self, cards: int) -> bool:
        """A Life Point can be given in place of each card."""
        return cards <= self.cards + self.life

    def terms(self, card: Encounter, outcome: Outcome) -> Outcome:
        """A card for everyone asks no more than they have, so that every answer is open."""
        if not card.is_for_everyone:
            return outcome
        return replace(outcome, lose=min(outcome.lose, self.cards + self.life))


class Change(Struct, frozen=True):
    """A gain or a loss, with its reason."""

    seat: int
    words: Words
    is_a_gain: bool
    life: int = 0
    food: int = 0
    is_a_meal: bool = False
    reason: Words | None = None
    spoken: Words | None = None
    """For the ear, if its words have a mark in them."""


class OpenPack(Struct, frozen=True):
    """The cards of a pack that everyone can see."""

    half_eaten: Food | None
    hand: tuple[Food, ...]
    """Empty unless the table plays with open hands."""


class Throw(NamedTuple):
    seat: int
    face: int


class FoodChange(NamedTuple):
    seat: int
    by: int
    """How many cards they gained, or below 0, lost."""


class StoryLine(story.StoryLine, frozen=True, omit_defaults=True):
    """A line with what a screen needs to act it out."""

    seat: int
    dice: tuple[Throw, ...] = ()
    path: tuple[int, ...] = ()
    """The tile that the figure left, and each that it stepped on."""
    encounter: Facing | None = None
    met: Encounter | None = None
    outcome: int | None = None
    was_a_choice: bool = False
    life: int = 0
    food: tuple[FoodChange, ...] = ()
    new_turn: bool = False
    arrival: Words | None = None
    """How the coast looks to a traveller who has just reached it."""
    brief: Words | None = None
    """For a narrow log, if the words hold a tale or the coast."""
    card: Food | None = None
    """The one that was eaten, given or given up, in everyone's sight."""
    packs: tuple[OpenPack, ...] = ()
    """Those of the seats in `food`, as they were before."""
    means: Means | None = None
    """What the traveller had, as they met an encounter."""
    day: int = 0
    """The day of their journey on which they met it."""
    changes: tuple[Change, ...] = ()
    sets_off: bool = False
    """Whether it is the day's roll to move."""
    skipped: bool = False
    is_minor: bool = False
    """Whether the other travellers can follow the game without it."""
    first_of_day: int | None = None
    """The day's number, if nobody had begun that day before."""

    in_json: ClassVar = (
        *story.StoryLine.in_json,
        *("seat", "dice", "path", "encounter", "outcome", "life", "food", "new_turn"),
    )

    @property
    def landmark(self) -> Words | None:
        return say("Day {day}", day=self.first_of_day) if self.first_of_day else None


class DogMet(Struct, frozen=True):
    tale_id: str
    means: Means
    outcome: str = ""
    """Its key, once they have chosen."""
    hungry_days: int = 0
    """How many they had had until then."""


Gist = Literal["", "gift", "favour", "taking"]
"""What a choice came to: food given in kindness, any other payment or good turn, or food got."""


class Deed(Struct, frozen=True):
    """How one encounter went."""

    card: str
    outcome: str
    is_built_in: bool
    was_a_choice: bool = False
    gist: Gist = ""


class Acquaintance(Struct, frozen=True):
    """Someone whom a traveller has helped or wronged, and will meet again."""

    card: str
    steps: int
    """How far the traveller had come from the start."""


class Diary(Struct, frozen=True):
    """A traveller's public story."""

    turns: int = 0
    hungry: int = 0
    gave: int = 0
    was_given: int = 0
    lives: tuple[int, ...] = ()
    """Life Points as each of their turns began."""
    fed: tuple[int, ...] = ()
    fed_by: tuple[int, ...] = ()
    robbed: tuple[int, ...] = ()
    robbed_by: tuple[int, ...] = ()
    """Each of these four has a seat for each time."""
    came: int = 0
    """Their place in the order of arriving, from 1."""
    offered: int = 0
    offered_by: tuple[tuple[int, ...], ...] = ()
    """For each day that they were fed, all who made an offer."""
    refused: tuple[int, ...] = ()
    """Whoever went hungry after asking them, for each time."""
    fought_off: tuple[int, ...] = ()
    """Whoever challenged them and lost, for each time."""
    dogs: tuple[DogMet, ...] = ()
    lowest: int = STARTING_LIFE
    """The fewest Life Points that they have had."""
    done: tuple[Deed, ...] = ()
    ahead: tuple[Acquaintance, ...] = ()
    memories: tuple[Printed, ...] = ()
    """What an epilogue may say of each choice that they made."""


class ForcedWay(NamedTuple):
    """A fork that a traveller backed past, and the road that they must now take there."""

    tile: int
    way: Way


class Traveller(Struct, frozen=True):
    hand: tuple[Food, ...]
    half_eaten: Food | None = None
    life: int = STARTING_LIFE
    trail: tuple[int, ...] = (0,)
    forced: tuple[ForcedWay, ...] = ()
    diary: Diary = Diary()

    @property
    def tile(self) -> int:
        return self.trail[-1]

    @property
    def cards(self) -> tuple[Food, ...]:
        return (self.half_eaten, *self.hand) if self.half_eaten else self.hand

    @property
    def walked(self) -> int:
        """How many steps they are from the start."""
        return len(self.trail) - 1

    @property
    def means(self) -> Means:
        return Means(len(self.cards), self.life, self.walked)


class State(Struct, frozen=True):
    menu: Menu
    challenges: bool
    road: Road
    deck: tuple[Food, ...]
    """In no order: a draw picks at random."""
    travellers: tuple[Traveller, ...]
    discards: tuple[Food, ...] = ()
    turn: int = 0
    hungry: bool = False
    answers: tuple[Answered, ...] = ()
    phase: Phase = Rolling()
    story: tuple[StoryLine, ...] = ()
    open_hands: bool = False
    gentle: bool = False
    """Whether it is told for children. The numbers are the same."""
    wordings: Wordings | None = None
    met: Encounter | None = None
    """The card that was met last."""
    tales_told: frozenset[str] = frozenset()
    picks: tuple[Picked, ...] = ()
    hard_choices: bool = False
    own_cards: OwnCards | None = None
    alone: tuple[int, ...] = ()
    """The seats that walk home by themselves."""

    @property
    def card(self) -> Encounter:
        if self.met is None:
            raise ValueError("no card has been met")
        return self.met

    @property
    def walker(self) -> Traveller:
        """The traveller whose turn it is."""
        return self.travellers[self.turn]

    def with_traveller(self, seat: int, **changes: Any) -> "State":
        travellers = list(self.travellers)
        travellers[seat] = replace(travellers[seat], **changes)
        return replace(self, travellers=tuple(travellers))
