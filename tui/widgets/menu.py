"""A list to pick from, with the keyboard or the mouse."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from rich.cells import cell_len
from textual.geometry import Region

from gamenight.tui.theme import Palette
from gamenight.tui.widgets.canvas import Canvas
from gamenight.tui.widgets.keys import Key

Value = TypeVar("Value")


@dataclass(frozen=True)
class Item:
    label: str
    do: Callable[[], object] | None = None
    key: str = ""
    value: str = ""
    step: Callable[[int], object] | None = None
    """Changes the value, one choice forward or back."""
    help: str = ""
    id: str = ""
    """What tells it from the others, if its label does not."""

    def pick(self) -> None:
        if self.do:
            self.do()
        elif self.step:
            self.step(1)


class Menu:
    """The highlight follows its item when others come and go around it."""

    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        self._items = items
        self._id, self._index = "", 0

    @property
    def current(self) -> Item | None:
        items = self._items()
        return items[self._place(items)] if items else None

    def keys(self) -> list[Key]:
        items = self._items()
        if not items:
            return []
        at = self._place(items)
        keys = [
            Key("up", partial(self._go, items, at - 1), "move" * (len(items) > 1), "↑↓"),
            Key("down", partial(self._go, items, at + 1)),
            *(Key(item.key, item.pick) for item in items if item.key),
        ]
        if step := items[at].step:
            keys += [Key("left", partial(step, -1), "change", "←→"), Key("right", partial(step, 1))]
        return [*keys, Key("enter", items[at].pick, "choose" if items[at].do else "")]

    def draw(self, canvas: Canvas, box: Region, theme: Palette, *, live: bool = True) -> None:
        items = self._items()
        at = self._place(items)
        first = max(0, min(at - box.height // 2, len(items) - box.height))
        labels = max((cell_len(item.label) for item in items if item.value), default=0)
        column = box.x + 4 + min(labels + 2, box.width // 2)
        for y, item in enumerate(items[first : first + box.height], box.y):
            row, lit = Region(box.x, y, box.width, 1), live and item is items[at]
            if lit:
                canvas.fill(row, theme.accent.colour)
            key, text, dim = (theme.chosen,) * 3 if lit else (theme.accent, theme.text, theme.dim)
            canvas.text(box.x, y, f"{'▸' if lit else ' '}{item.key}", key)
            label_end = column - 1 if item.value else box.right
            canvas.text(box.x + 3, y, item.label, text, label_end - box.x - 3)
            value = f"‹ {item.value} ›" if item.step and lit else f"  {item.value}"
            if item.value:
                canvas.text(column - 1, y, value, dim, box.right - column)
            if live:
                canvas.clickable(row, partial(self._click, items, item))
        if first:
            canvas.text(box.right - 1, box.y, "↑", theme.accent)
        if first + box.height < len(items):
            canvas.text(box.right - 1, box.bottom - 1, "↓", theme.accent)

    def _place(self, items: Sequence[Item]) -> int:
        found = (at for at, item in enumerate(items) if (item.id or item.label) == self._id)
        return next(found, min(self._index, len(items) - 1))

    def _go(self, items: Sequence[Item], index: int) -> None:
        self._index = index % len(items)
        self._id = items[self._index].id or items[self._index].label

    def _click(self, items: Sequence[Item], item: Item) -> None:
        self._go(items, items.index(item))
        item.pick()


def stepping(
    label: str,
    labels: Mapping[Value, str],
    current: object,
    pick: Callable[[Value], object],
    help: str = "",
) -> Item:
    """An item that goes round a set of values."""
    values = list(labels)
    at = next((number for number, value in enumerate(values) if value == current), None)

    def step(by: int) -> None:
        pick(values[0 if at is None else (at + by) % len(values)])

    return Item(label, value="Other" if at is None else labels[values[at]], step=step, help=help)
