"""Everything that is counted of a traveller. Each number in an epilogue comes from here.

A count is what a reader of the log would count. Where two readers could differ, as on whether a
toll is a gift, the count is disputed, and its number is never told.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gamenight.engine.life_choice.rules.model import Deed, Gist
from gamenight.engine.life_choice.rules.view import View


class Count(NamedTuple):
    times: int
    whom: tuple[int, ...] = ()
    """The other traveller, for each time that there was one."""
    is_disputed: bool = False


def ledger(view: View, seat: int) -> dict[str, Count]:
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
