"""A placement in the making. It lives on one screen until it is locked in."""

from dataclasses import dataclass

from textual.geometry import Region

from gamenight.engine.life_style.model import LETTERS, Place
from gamenight.tui.life_style.spread import ORDINALS, marker
from gamenight.tui.widgets.canvas import Canvas, Span, width_of
from gamenight.tui.widgets.theme import WARM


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

    def note(self, letter: str) -> str:
        return ORDINALS[self.order.index(letter)] if letter in self.order else ""

    def draw(self, canvas: Canvas, box: Region) -> None:
        narrow = box.width < 60
        groups: list[tuple[str, list[Span]]] = []
        for place, ordinal in enumerate(ORDINALS, 1):
            label = (f"{place}" if narrow else f"{ordinal} ", WARM.dim)
            joker = ("★" if self.joker == place else " ", WARM.accent)
            letter = self.order[place - 1 : place]
            slot = _slot(letter, next_up=len(self.order) == place - 1)
            groups.append((str(place), [label, slot, joker, ("" if narrow else "  ", WARM.dim)]))
        if self.advanced:
            label = (" ♥" if narrow else "♥ your favourite ", WARM.dim)
            groups.append(("", [label, _slot(self.favourite or "", next_up=self.ranked)]))
        x = box.x + (box.width - sum(width_of(spans) for _, spans in groups)) // 2
        for key, spans in groups:
            click = key if self.advanced and key else "backspace"
            canvas.clickable(Region(x, box.y, width_of(spans), 1), click)
            x = canvas.spans(x, box.y, spans)


def _slot(letter: str, *, next_up: bool) -> Span:
    if letter:
        return marker(letter)
    return ("[?]", WARM.accent) if next_up else ("[ ]", WARM.dim)
