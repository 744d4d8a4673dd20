"""One line of typing."""

from rich.cells import cell_len
from textual.geometry import Region

from gamenight.engine.text import printable
from gamenight.tui.theme import Palette
from gamenight.tui.widgets.canvas import Canvas, Ink


class Editor:
    """Its cursor does not blink, so that an idle screen sends nothing."""

    def __init__(self, cells: int, text: str = "", placeholder: str = "") -> None:
        self._cells, self._placeholder = cells, placeholder
        self._before, self._after = text, ""
        self._suggested = bool(text)
        """Whether the text is only a suggestion, which typing replaces."""

    @property
    def text(self) -> str:
        return self._before + self._after

    def insert(self, text: str) -> bool:
        """Returns whether all of it fitted."""
        if self._suggested:
            self._before, self._suggested = "", False
        for character in text[: self._cells * 4]:
            longer = printable(self._before + character)
            if cell_len(longer + self._after) > self._cells:
                return False
            self._before = longer
        return len(text) <= self._cells * 4

    def edit(self, key: str) -> bool:
        """Returns whether this was an editing key."""
        before, after = self._before, self._after
        edits = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", before + after),
            "end": (before + after, ""),
            "ctrl+u": ("", after),
            "ctrl+w": (before[: before.rstrip().rfind(" ") + 1], after),
        }
        if key in edits:
            (self._before, self._after), self._suggested = edits[key], False
        return key in edits

    def draw(self, canvas: Canvas, box: Region, theme: Palette) -> None:
        canvas.fill(box, theme.panel)
        before = self._before
        while before and cell_len(before) > box.width - 3:
            before = before[1:]
        rest = (self._after[1:], theme.text) if self.text else (self._placeholder, theme.dim)
        cursor = (self._after[:1] or " ", Ink(theme.paper, theme.text.colour))
        typed = (before, theme.chosen if self._suggested else theme.text)
        canvas.spans(box.x + 1, box.y, [typed, cursor, rest], box.width - 1)
