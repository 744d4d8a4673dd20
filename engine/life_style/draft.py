"""A placement in the making. It lives on one front end until it is locked in."""

from dataclasses import dataclass

from gamenight.engine.life_style.model import LETTERS, Place


@dataclass
class Draft:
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

    def pick(self, letter: str) -> None:
        """Give a picture the next place, or take it back, or once all are placed favour it."""
        if self.ranked and self.advanced:
            self.favourite = letter
        elif self.ranked:
            self.order = letter
        elif letter in self.order:
            self.order = self.order.replace(letter, "")
        else:
            self.order += letter

    def toggle_joker(self, place: int) -> None:
        self.joker = None if self.joker == place else place

    def undo(self) -> None:
        if self.favourite:
            self.favourite = None
        else:
            self.order = self.order[:-1]
