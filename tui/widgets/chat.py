"""Table talk."""

from collections.abc import Callable

from textual.geometry import Region

from gamenight.engine.play.view import TableView
from gamenight.engine.table.record import Remark
from gamenight.engine.text import REMARK_CELLS
from gamenight.tui.shell import Shell
from gamenight.tui.theme import FIGURES, Palette
from gamenight.tui.widgets.canvas import Canvas, Ink, Span, wrap
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.keys import Key

_FRESH_SECONDS = 8
_OPEN_ROWS = 8


class Chat:
    def __init__(self, shell: Shell, say: Callable[[str], None]) -> None:
        self._shell, self._say = shell, say
        self.editor: Editor | None = None
        self._newest: tuple[Remark | None, float] = (None, 0)

    def open(self) -> None:
        self.editor = Editor(REMARK_CELLS, placeholder="Say something to the table")

    def keys(self) -> list[Key]:
        return [Key("enter", self._send, "send"), Key("escape", self._close, "close")]

    def is_fresh(self, table: TableView) -> bool:
        """Whether the last remark is new enough to take the place of a hint."""
        now = self._shell.clock.now()
        if table.chat and table.chat[-1] != self._newest[0]:
            self._newest = (table.chat[-1], now + _FRESH_SECONDS)
        left = self._newest[1] - now
        if left > 0:
            self._shell.wake_in(left)
        return left > 0

    def draw(self, canvas: Canvas, box: Region, table: TableView, theme: Palette) -> None:
        lines = [
            line
            for remark in table.chat[max(0, len(table.chat) - box.height) :]
            for line in wrap(_spans(remark, theme), box.width, box.height)
        ]
        for y, line in zip(reversed(box.line_range), reversed(lines), strict=False):
            canvas.spans(box.x, y, line, box.width)

    def draw_open(self, canvas: Canvas, box: Region, table: TableView, theme: Palette) -> None:
        """The line being typed, under the latest remarks in full."""
        assert self.editor
        lines = sum(len(wrap(_spans(remark, theme), box.width)) for remark in table.chat)
        rows = min(_OPEN_ROWS, lines)
        history = Region(box.x, box.bottom - 1 - rows, box.width, rows)
        canvas.fill(history.grow((0, 1, 0, 1)), theme.panel)
        self.draw(canvas, history, table, theme)
        self.editor.draw(canvas, Region(0, box.bottom - 1, canvas.width, 1), theme)

    def _send(self) -> None:
        if self.editor and self.editor.text.strip():
            self._say(self.editor.text)
        self._close()

    def _close(self) -> None:
        self.editor = None


def _spans(remark: Remark, theme: Palette) -> tuple[Span, ...]:
    ink = theme.dim if remark.seat is None else Ink(FIGURES[remark.seat], bold=True)
    return (f"{remark.name}: ", ink), (remark.text, theme.text)
