"""A list to pick from. Its rows have keys of their own, and some have a value to step through."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from textual import events, getters
from textual.binding import Binding
from textual.widgets import OptionList

from gamenight.engine.words.message import Words
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.widgets.key_bar import Key, Keyed, key_label, sign_of
from gamenight.tui.widgets.text import content


@dataclass(frozen=True)
class Row:
    """How an entry of a menu is drawn, and what picking it does."""

    label: Words
    do: Callable[[], object] | None = None
    key: str = ""
    value: Words | None = None
    help: Words | None = None
    step: Callable[[int], object] | None = None
    """Changes the value, one choice forward or back."""
    is_chosen: bool = False
    """Whether it is the value that holds now, where a list opens."""


class Menu(Keyed, OptionList):
    """The highlight follows its row when others come and go around it."""

    app = getters.app(PlayerApp)

    BINDINGS: ClassVar = [
        Binding("up", "cursor_up", key_label("move")),
        Binding("down", "cursor_down", key_label("move")),
        Binding("left", "step(-1)", key_label("change")),
        Binding("right", "step(1)", key_label("change")),
        Binding("enter", "select", key_label("choose")),
    ]

    def __init__(self, when_done: Callable[[], None] | None = None) -> None:
        """`when_done` is called when a row was picked, and not refused."""
        super().__init__(markup=False, compact=True)
        self._when_done = when_done
        self._rows: Sequence[Row] = ()
        self._drawn: list[list[Span]] = []
        self._moved = False

    @property
    def current(self) -> Row | None:
        return None if self.highlighted is None else self._rows[self.highlighted]

    @property
    def help(self) -> Words | None:
        return self.current.help if self.current else None

    def show(self, rows: Sequence[Row]) -> None:
        first = next((number for number, row in enumerate(rows) if row.is_chosen), 0)
        at = first if self.highlighted is None else self.highlighted
        names = [row.label for row in rows]
        self._moved = self._moved or at > 0
        if self._moved and (was := self.current) and names.count(was.label) == 1:
            at = names.index(was.label)
        at, self._rows = min(at, len(rows) - 1), rows
        labels = max((cell_len(self.app.text(row.label)) for row in rows if row.value), default=0)
        labels = min(labels, max(self.size.width, 40) * 3 // 5 - 3)
        drawn = [self._spans(row, labels, lit=number == at) for number, row in enumerate(rows)]
        if len(drawn) != len(self._drawn):
            self.set_options(map(content, drawn))
        else:
            for number, (old, new) in enumerate(zip(self._drawn, drawn, strict=True)):
                if old != new:
                    self.replace_option_prompt_at_index(number, content(new))
        self._drawn, self.highlighted = drawn, at if rows else None

    def _spans(self, row: Row, labels: int, *, lit: bool) -> list[Span]:
        palette = self.app.palette
        usual = palette.accent, palette.text, palette.dim
        key, text, dim = (palette.chosen,) * 3 if lit else usual
        lead = (f"{'▸' if lit else ' '}{sign_of(row.key):1} ", key)
        label, value = self.app.text(row.label), self.app.text(row.value)
        if not value:
            return [lead, (label, text)]
        value = f" ‹ {value} ›" if row.step and lit else f"   {value}"
        if row.step and self.size.width:  # A setting's value leaves its column sooner than be cut.
            room = self.size.width - cell_len(lead[0]) - cell_len(value)
            labels = min(labels, max(room, cell_len(label)))
        if cell_len(label) > labels:
            label = set_cell_size(label, labels - 1) + "…"
        return [lead, (set_cell_size(label, labels), text), (value, dim)]

    def watch_has_focus(self, _has_focus: bool) -> None:
        """It looks the same with and without the focus, so its styles stay as they are."""

    def on_resize(self) -> None:
        self.scroll_to_highlight()
        self.app.changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return bool(self.current and self.current.step)
        return self.current is not None

    def footer_keys(self) -> list[Key]:
        unlisted = set() if self.current and self.current.do else {"enter"}
        unlisted |= set() if len(self._rows) > 1 else {"up", "down"}
        return [key for key in super().footer_keys() if key.name not in unlisted]

    def on_key(self, event: events.Key) -> None:
        for row in self._rows:
            if row.key and row.key in (event.key, event.character):
                event.stop()
                self._pick(row)
                return

    def action_step(self, by: int) -> None:
        if self.current and self.current.step:
            self.current.step(by)

    def action_select(self) -> None:
        if self.current:
            self._pick(self.current)

    def _pick(self, row: Row) -> None:
        with self.app.attempt():
            if row.do:
                row.do()
                if self._when_done:
                    self._when_done()
            elif row.step:
                row.step(1)
