"""A placement in the making, as a row of slots."""

from textual.geometry import Region

from gamenight.engine.life_style.draft import Draft
from gamenight.tui.life_style.cards import ORDINALS, marker
from gamenight.tui.theme import WARM
from gamenight.tui.widgets.canvas import Canvas, Span, width_of


def draw_draft(canvas: Canvas, box: Region, draft: Draft) -> None:
    narrow = box.width < 60
    groups: list[tuple[str, list[Span]]] = []
    for place, ordinal in enumerate(ORDINALS, 1):
        label = (f"{place}" if narrow else f"{ordinal} ", WARM.dim)
        joker = ("★" if draft.joker == place else " ", WARM.accent)
        letter = draft.order[place - 1 : place]
        slot = _slot(letter, next_up=len(draft.order) == place - 1)
        groups.append((str(place), [label, slot, joker, ("" if narrow else "  ", WARM.dim)]))
    if draft.advanced:
        label = (" ♥" if narrow else "♥ your favourite ", WARM.dim)
        groups.append(("", [label, _slot(draft.favourite or "", next_up=draft.ranked)]))
    x = box.x + (box.width - sum(width_of(spans) for _, spans in groups)) // 2
    for key, spans in groups:
        click = key if draft.advanced and key else "backspace"
        canvas.clickable(Region(x, box.y, width_of(spans), 1), click)
        x = canvas.spans(x, box.y, spans)


def _slot(letter: str, *, next_up: bool) -> Span:
    if letter:
        return marker(letter)
    return ("[?]", WARM.accent) if next_up else ("[ ]", WARM.dim)
