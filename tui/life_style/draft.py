"""A placement in the making, as a row of slots."""

from textual.geometry import Region

from gamenight.engine.life_style.screen.parts import Slots
from gamenight.engine.life_style.story.wording import ORDINALS
from gamenight.engine.words.message import say
from gamenight.tui.frame.sizes import NARROW
from gamenight.tui.frame.theme import WARM
from gamenight.tui.parts.cards import marker
from gamenight.tui.terminal.canvas import Canvas, Span, width_of
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted


class DraftRow(Painted[Drawn[Slots | None]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Slots | None]) -> None:
        if not (slots := drawn.part):
            return
        text = drawn.roster.text
        narrow = box.width < NARROW
        groups: list[tuple[str, list[Span]]] = []
        for place, ordinal in enumerate(ORDINALS, 1):
            label = (f"{place}" if narrow else f"{text(ordinal)} ", WARM.dim)
            joker = ("★" if slots.joker == place else " ", WARM.accent)
            slot = _slot(slots.order[place - 1 : place], next_up=len(slots.order) == place - 1)
            key = slots.jokers[place - 1].key if slots.jokers else "backspace"
            groups.append((key, [label, slot, joker, (" " if narrow else "  ", WARM.dim)]))
        if slots.jokers:
            label = (" ♥" if narrow else text(say("♥ your favourite")) + " ", WARM.dim)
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
