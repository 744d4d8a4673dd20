"""A page's keys. One list both answers the keyboard and fills the footer, so they agree."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from gamenight.tui.theme import Palette
from gamenight.tui.widgets.canvas import Canvas

_SHOWN = {" ": "Space", "escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


class Key(NamedTuple):
    """A printable key is its character. Any other has Textual's name, such as `enter`."""

    name: str
    do: Callable[[], object]
    label: str = ""
    """A key with no label works, but is not in the footer."""
    shown: str = ""
    """What to print for it, if it stands for a group such as `1-5`."""


def draw_keys(canvas: Canvas, box: Region, keys: Sequence[Key], theme: Palette) -> None:
    """If they do not all fit, the first and the last two are the ones that stay."""
    canvas.fill(box, theme.panel)
    listed = [key for key in keys if key.label]
    while (places := _places(box, listed)) and places[-1].y >= box.bottom:
        del listed[max(0, len(listed) - 3)]
    for key, place in zip(listed, places, strict=True):
        canvas.spans(place.x, place.y, [(_name(key), theme.accent), (f" {key.label}", theme.text)])
        if not key.shown:
            canvas.clickable(place, key.name)


def _name(key: Key) -> str:
    return key.shown or _SHOWN.get(key.name, key.name.title() if key.name[1:] else key.name)


def _places(box: Region, keys: Sequence[Key]) -> list[Region]:
    x, y, places = box.x + 1, box.y, []
    for key in keys:
        width = len(_name(key)) + 1 + len(key.label)
        if x + width > box.right:
            x, y = box.x + 1, y + 1
        places.append(Region(x, y, width, 1))
        x += width + 2
    return places
