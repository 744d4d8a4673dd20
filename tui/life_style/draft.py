"""A placement in the making, as a row of slots."""

from typing import NamedTuple

from textual.geometry import Region

from gamenight.tui.frame.sizes import NARROW
from gamenight.tui.frame.theme import WARM
from gamenight.tui.life_style.cards import ORDINALS, marker
from gamenight.tui.terminal.canvas import Canvas, Span, width_of
from gamenight.tui.widgets.painted import Painted


class Slots(NamedTuple):
    advanced: bool
    order: str
    favourite: str | None
    joker: int | None
    open: bool
    """Until then the row is empty but keeps its place, so that the pictures do not move."""


class DraftRow(Painted[Slots]):
    def paint(self, canvas: Canvas, box: Region, slots: Slots) -> None:
        if not slots.open:
            return
        narrow = box.width < NARROW
        groups: list[tuple[str, list[Span]]] = []
        for place, ordinal in enumerate(ORDINALS, 1):
            label = (f"{place}" if narrow else f"{ordinal} ", WARM.dim)
            joker = ("★" if slots.joker == place else " ", WARM.accent)
            slot = _slot(slots.order[place - 1 : place], next_up=len(slots.order) == place - 1)
            key = str(place) if slots.advanced else "backspace"
            groups.append((key, [label, slot, joker, (" " if narrow else "  ", WARM.dim)]))
        if slots.advanced:
            label = (" ♥" if narrow else "♥ your favourite ", WARM.dim)
            slot = _slot(slots.favourite or "", next_up=len(slots.order) == len(ORDINALS))
            groups.append(("backspace", [label, slot]))
        x = (box.width - sum(width_of(spans) for _, spans in groups)) // 2
        for key, spans in groups:
            canvas.clickable(Region(x, 0, width_of(spans), 1), key)
            x = canvas.spans(x, 0, spans)


def _slot(letter: str, *, next_up: bool) -> Span:
    if letter:
        return marker(letter)
    return ("[?]", WARM.accent) if next_up else ("[ ]", WARM.dim)
