"""A placement in the making. It lives on one screen until it is locked in."""

import re

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.life_style.rules.model import LETTERS, Place

_WRITTEN = re.compile(r"(?P<order>[A-D]{0,4})/(?P<favourite>[A-D]?)/(?P<joker>[1-4]?)")
_MOST_UNDONE = 12


# Each change says what it wants, so a tap that comes twice changes nothing more.


class Rank(Struct, frozen=True):
    letter: str


class TakeBack(Struct, frozen=True):
    letter: str


class StartAgain(Struct, frozen=True):
    letter: str


class Favour(Struct, frozen=True):
    letter: str


class PutJoker(Struct, frozen=True):
    place: int | None


class GoBackTo(Struct, frozen=True):
    draft: "Draft"


Change = Rank | TakeBack | StartAgain | Favour | PutJoker | GoBackTo


class Draft(Struct, frozen=True):
    advanced: bool
    order: str = ""
    favourite: str | None = None
    joker: int | None = None
    earlier: tuple["Draft", ...] = ()
    """What undoing goes back through, once the steps have left their usual order."""

    @property
    def ranked(self) -> bool:
        return len(self.order) == len(LETTERS)

    @property
    def last_letter(self) -> str | None:
        """The one that is left, once the others are ranked."""
        left = [each for each in LETTERS if each not in self.order]
        return left[0] if len(left) == 1 else None

    @property
    def completed(self) -> "Draft":
        return self.after(Rank(self.last_letter)) if self.last_letter else self

    @property
    def placement(self) -> Place | None:
        complete = self.ranked and (self.favourite or not self.advanced)
        return Place(self.order, self.favourite, self.joker) if complete else None

    @property
    def is_blank(self) -> bool:
        return not (self.order or self.favourite or self.joker)

    @property
    def undone(self) -> "Draft | None":
        """As it was before its last change. The usual order is the ranking, favourite and joker."""
        if self.earlier:
            return replace(self.earlier[-1], earlier=self.earlier[:-1])
        if self.joker:
            return replace(self, joker=None)
        if self.favourite:
            return replace(self, favourite=None)
        return replace(self, order=self.order[:-1]) if self.order else None

    @property
    def written(self) -> str:
        drafts = (*self.earlier, self)
        return " ".join(f"{x.order}/{x.favourite or ''}/{x.joker or ''}" for x in drafts)

    def read(self, written: str) -> "Draft":
        """The draft that was written so, or this one if that is no draft."""
        drafts = []
        for each in written.split(" ")[-_MOST_UNDONE - 1 :]:
            found = _WRITTEN.fullmatch(each)
            if not found or len(set(order := found["order"])) < len(order):
                return self
            extras = found["favourite"] or None, int(found["joker"] or 0) or None
            drafts.append(Draft(True, order, *extras) if self.advanced else Draft(False, order))
        return replace(drafts[-1], earlier=tuple(drafts[:-1]))

    def after(self, change: Change) -> "Draft":
        if (changed := self._changed(change)) == self:
            return self
        if isinstance(change, GoBackTo) or changed.undone == self:
            return changed
        return replace(changed, earlier=(*self.earlier, replace(self, earlier=()))[-_MOST_UNDONE:])

    def _changed(self, change: Change) -> "Draft":
        match change:
            case Rank(letter):
                return self if letter in self.order else replace(self, order=self.order + letter)
            case TakeBack(letter):
                return replace(self, order=self.order.replace(letter, ""))
            case StartAgain(letter):
                return replace(self, order=letter)
            case Favour(letter):
                return replace(self, favourite=letter)
            case PutJoker(place):
                return replace(self, joker=place)
            case GoBackTo(draft):
                return draft
