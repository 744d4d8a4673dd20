"""A placement in the making. It lives on one screen until it is locked in."""

import re

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.life_style.model import LETTERS, Place

_WRITTEN = re.compile(r"(?P<order>[A-D]{0,4})/(?P<favourite>[A-D]?)/(?P<joker>[1-4]?)")


# Each change says what it wants, so a tap that comes twice changes nothing more.


class Rank(Struct, frozen=True):
    letter: str


class TakeBack(Struct, frozen=True):
    letter: str


class StartAgain(Struct, frozen=True):
    letter: str


class Favour(Struct, frozen=True):
    letter: str | None


class PutJoker(Struct, frozen=True):
    place: int | None


Change = Rank | TakeBack | StartAgain | Favour | PutJoker


class Draft(Struct, frozen=True):
    advanced: bool
    order: str = ""
    favourite: str | None = None
    joker: int | None = None

    @property
    def ranked(self) -> bool:
        return len(self.order) == len(LETTERS)

    @property
    def placement(self) -> Place | None:
        complete = self.ranked and (self.favourite or not self.advanced)
        return Place(self.order, self.favourite, self.joker) if complete else None

    @property
    def written(self) -> str:
        return f"{self.order}/{self.favourite or ''}/{self.joker or ''}"

    def read(self, written: str) -> "Draft":
        """The draft that was written so, or this one if that is no draft."""
        found = _WRITTEN.fullmatch(written)
        if not found or len(set(order := found["order"])) < len(order):
            return self
        if not self.advanced:
            return Draft(False, order)
        return Draft(True, order, found["favourite"] or None, int(found["joker"] or 0) or None)

    def after(self, change: Change) -> "Draft":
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
