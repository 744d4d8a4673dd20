"""A page's keys. One list both answers the keyboard and fills the footer, so they agree."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from gamenight.tui.widgets.canvas import Canvas
from gamenight.tui.widgets.theme import Theme

_SHOWN = {" ": "Space", "escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


class Key(NamedTuple):
    """A printable key is its character. Any other has Textual's name, such as `enter`."""

    name: str
    do: Callable[[], object]
    label: str = ""
    """A key with no label works, but is not in the footer."""
    shown: str = ""
    """What to print for it, if it stands for a group such as `1-5`."""


def draw_keys(canvas: Canvas, box: Region, keys: Sequence[Key], theme: Theme) -> None:
    canvas.fill(box, theme.panel)
    x, y = box.x + 1, box.y
    for key in keys:
        if not key.label:
            continue
        name = key.shown or _SHOWN.get(key.name, key.name.title() if key.name[1:] else key.name)
        width = len(name) + 1 + len(key.label)
        if x + width > box.right:
            if y + 1 == box.bottom:
                continue
            x, y = box.x + 1, y + 1
        canvas.spans(x, y, [(name, theme.accent), (f" {key.label}", theme.text)])
        if not key.shown:
            canvas.clickable(Region(x, y, width, 1), key.name)
        x += width + 2
