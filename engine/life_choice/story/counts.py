"""What is true of a traveller: each number in an epilogue, and each condition of a sentence.

A count is what a reader of the log would count. Where two readers could differ, as on whether a
toll is a gift, the count is disputed, and its number is never told.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gamenight.engine.life_choice.rules.model import STARTING_LIFE, Deed, Diary, DogMet, Gist
from gamenight.engine.life_choice.rules.view import View


class Count(NamedTuple):
    times: int
    whom: tuple[int, ...] = ()
    """The other traveller, for each time that there was one."""
    is_disputed: bool = False


def counts_of(view: View, seat: int) -> dict[str, Count]:
    diary = view.travellers[seat].diary
    others = enumerate(each.diary for each in view.travellers)
    beaten_off_by = tuple(other for other, x in others for each in x.fought_off if each == seat)
    # A road's own cards may say anything, so they put in dispute whatever a card can add to.
    own_cards = [each for each in diary.done if not each.is_built_in]

    def at(card: str, *outcomes: str) -> list[Deed]:
        built_in = (each for each in diary.done if each.is_built_in)
        return [each for each in built_in if each.card == card and each.outcome in outcomes]

    def deeds(gist: Gist) -> list[Deed]:
        return [each for each in diary.done if each.gist == gist]

    def count(
        whom: tuple[int, ...] = (), cards: Sequence[Deed] = (), perhaps: Sequence[object] = ()
    ) -> Count:
        return Count(len(whom) + len(cards), whom, bool(perhaps or own_cards))

    pilfered = (*deeds("taking"), *at("grand-house", "pantry"))
    won, lost = (*diary.robbed, *diary.fought_off), (*diary.robbed_by, *beaten_off_by)
    return {
        "days": Count(diary.turns),
        "hungry": Count(diary.hungry),
        "found the pack empty": Count(diary.hungry, is_disputed=bool(diary.fed_by)),
        "fed": Count(len(diary.fed), diary.fed),
        "gave food away": count(diary.fed, deeds("gift"), perhaps=deeds("favour")),
        "was fed": count(diary.fed_by, perhaps=deeds("taking")),
        "robbed": count(diary.robbed, perhaps=(*diary.fought_off, *pilfered)),
        "was robbed": count(diary.robbed_by, at("thief", "robbed"), perhaps=beaten_off_by),
        "won a challenge": Count(len(won), won),
        "lost a challenge": Count(len(lost), lost),
        "met the cannibals": count(cards=at("cannibals", "killed", "escaped")),
        "killed": count(cards=at("cannibals", "killed")),
        "killed anything": count(cards=at("cannibals", "killed") + at("dog", "eaten")),
        "ate the dog": count(cards=at("dog", "eaten")),
        "fed the dog": count(cards=at("dog", "fed")),
        "left the dog": count(cards=at("dog", "left")),
        "shared": count(cards=at("old-guy", "shared")),
        "walked past": count(cards=at("old-guy", "walked-past")),
    }


# The conditions. `epilogues.toml` names one as `only_if`.

Condition = Callable[[View, int], bool]
"""Whether it is true of that seat, in that finished game."""

CONDITIONS: dict[str, Condition] = {}

_NAMED_DOG, _TIED_DOG = "ab392b2172", "7666d34e88"
"""The ids of the tales in which the dog has a name tag, and is tied to a rail."""


def _named(condition: Condition) -> Condition:
    CONDITIONS[condition.__name__] = condition
    return condition


@_named
def several_waited(view: View, seat: int) -> bool:
    return len(view.travellers) > 2


@_named
def every_offer_was_taken(view: View, seat: int) -> bool:
    diary = _diary(view, seat)
    return diary.offered == len(diary.fed)


@_named
def never_refused_those_they_fed(view: View, seat: int) -> bool:
    diary = _diary(view, seat)
    return set(diary.fed).isdisjoint(diary.refused)


@_named
def ate_a_dog_that_came_to_them(view: View, seat: int) -> bool:
    return any(dog.tale_id != _TIED_DOG for dog in _dogs(view, seat, "eaten"))


@_named
def never_read_the_dogs_name(view: View, seat: int) -> bool:
    return all(dog.tale_id != _NAMED_DOG for dog in _dogs(view, seat, "eaten"))


@_named
def fed_the_last_dog(view: View, seat: int) -> bool:
    return _diary(view, seat).dogs[-1].outcome == "fed"


@_named
def went_short_for_a_dog(view: View, seat: int) -> bool:
    """It got their last card, or a Life Point, or they went hungry afterwards."""
    hungry = _diary(view, seat).hungry
    return any(x.means.cards <= 1 or x.hungry_days < hungry for x in _dogs(view, seat, "fed"))


@_named
def could_have_fed_a_dog(view: View, seat: int) -> bool:
    return any(dog.means.cards or dog.means.life for dog in _dogs(view, seat, "left"))


@_named
def only_their_donors_offered(view: View, seat: int) -> bool:
    diary = _diary(view, seat)
    return all(set(offering) <= set(diary.fed_by) for offering in diary.offered_by)


@_named
def once_only_their_donors_offered(view: View, seat: int) -> bool:
    diary = _diary(view, seat)
    return any(set(offering) <= set(diary.fed_by) for offering in diary.offered_by)


@_named
def are_the_poorer_for_their_robbers(view: View, seat: int) -> bool:
    """They lost more fights to them than they won, and did not lose all that they had anyway."""
    diary = _diary(view, seat)
    robbers = set(diary.robbed_by)
    lost = len(diary.robbed_by) + sum(_diary(view, x).fought_off.count(seat) for x in robbers)
    won = [rival for rival in (*diary.robbed, *diary.fought_off) if rival in robbers]
    return lost > len(won) and diary.lowest > 0


@_named
def won_alone(view: View, seat: int) -> bool:
    lives = [each.life for each in view.travellers]
    return lives.count(lives[seat]) == 1


@_named
def have_more_life_than_at_the_start(view: View, seat: int) -> bool:
    return view.travellers[seat].life > STARTING_LIFE


@_named
def have_no_food(view: View, seat: int) -> bool:
    return not (view.travellers[seat].cards or view.travellers[seat].half_eaten)


def _diary(view: View, seat: int) -> Diary:
    return view.travellers[seat].diary


def _dogs(view: View, seat: int, outcome: str) -> list[DogMet]:
    return [dog for dog in _diary(view, seat).dogs if dog.outcome == outcome]
