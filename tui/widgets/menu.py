"""A list to pick from. Its items have keys of their own, and some have a value to step through."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from textual import events, getters
from textual.binding import Binding
from textual.message import Message
from textual.widgets import OptionList

from gamenight.engine.words.message import Words
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.widgets.key_bar import Key, Keyed, key_label
from gamenight.tui.widgets.text import content


@dataclass(frozen=True)
class Item:
    label: Words
    do: Callable[[], object] | None = None
    key: str = ""
    value: Words | None = None
    help: Words | None = None
    step: Callable[[int], object] | None = None
    """Changes the value, one choice forward or back."""
    id: object = None
    """What tells it from the others, if its label does not."""
    is_chosen: bool = False
    """Whether it is the value that holds now, where a list opens."""


class Menu(Keyed, OptionList):
    """The highlight follows its item when others come and go around it."""

    app = getters.app(PlayerApp)

    BINDINGS: ClassVar = [
        Binding("up", "cursor_up", key_label("move")),
        Binding("down", "cursor_down", key_label("move")),
        Binding("left", "step(-1)", key_label("change")),
        Binding("right", "step(1)", key_label("change")),
        Binding("enter", "select", key_label("choose")),
    ]

    class Picked(Message):
        """An item was done, and not refused."""

    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)
        self._items: Sequence[Item] = ()
        self._rows: list[list[Span]] = []
        self._moved = False

    @property
    def current(self) -> Item | None:
        return None if self.highlighted is None else self._items[self.highlighted]

    @property
    def help(self) -> Words | None:
        return self.current.help if self.current else None

    def show(self, items: Sequence[Item]) -> None:
        first = next((number for number, item in enumerate(items) if item.is_chosen), 0)
        at = first if self.highlighted is None else self.highlighted
        names = [item.id or item.label for item in items]
        self._moved = self._moved or at > 0
        if self._moved and (was := self.current) and (was.id or was.label) in names:
            at = names.index(was.id or was.label)
        at, self._items = min(at, len(items) - 1), items
        labels = max(
            (cell_len(self.app.text(item.label)) for item in items if item.value), default=0
        )
        labels = min(labels, max(self.size.width, 40) * 3 // 5 - 3)
        rows = [self._row(item, labels, lit=number == at) for number, item in enumerate(items)]
        if len(rows) != len(self._rows):
            self.set_options(map(content, rows))
        else:
            for number, (old, new) in enumerate(zip(self._rows, rows, strict=True)):
                if old != new:
                    self.replace_option_prompt_at_index(number, content(new))
        self._rows, self.highlighted = rows, at if items else None

    def _row(self, item: Item, labels: int, *, lit: bool) -> list[Span]:
        palette = self.app.palette
        key, text, dim = (
            (palette.chosen,) * 3 if lit else (palette.accent, palette.text, palette.dim)
        )
        lead = (f"{'▸' if lit else ' '}{item.key:1} ", key)
        label, value = self.app.text(item.label), self.app.text(item.value)
        if not value:
            return [lead, (label, text)]
        value = f" ‹ {value} ›" if item.step and lit else f"   {value}"
        if item.step and self.size.width:  # A setting's value leaves its column sooner than be cut.
            room = self.size.width - cell_len(lead[0]) - cell_len(value)
            labels = min(labels, max(room, cell_len(label)))
        if cell_len(label) > labels:
            label = set_cell_size(label, labels - 1) + "…"
        return [lead, (set_cell_size(label, labels), text), (value, dim)]

    def on_resize(self) -> None:
        self.scroll_to_highlight()
        self.app.changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return bool(self.current and self.current.step)
        return self.current is not None

    def footer_keys(self) -> list[Key]:
        unlisted = set() if self.current and self.current.do else {"enter"}
        unlisted |= set() if len(self._items) > 1 else {"up", "down"}
        return [key for key in super().footer_keys() if key.name not in unlisted]

    def on_key(self, event: events.Key) -> None:
        for item in self._items:
            if item.key and item.key in (event.key, event.character):
                event.stop()
                self._pick(item)
                return

    def action_step(self, by: int) -> None:
        if self.current and self.current.step:
            self.current.step(by)

    def action_select(self) -> None:
        if self.current:
            self._pick(self.current)

    def _pick(self, item: Item) -> None:
        with self.app.attempt():
            if item.do:
                item.do()
                self.post_message(self.Picked())
            elif item.step:
                item.step(1)
