"""One line of typing."""

from textual import events, getters
from textual.widgets import Input

from gamenight.engine.words.message import say
from gamenight.engine.words.text import STACKED_MARKS, cut, printable, width
from gamenight.tui.frame.player_app import PlayerApp


class TextField(Input):
    """It holds only printable text, up to a width. Enter is left for its screen to bind."""

    app = getters.app(PlayerApp)

    def __init__(self, cells: int, suggestion: str = "") -> None:
        """Typing replaces a suggestion."""
        super().__init__(suggestion, compact=True, select_on_focus=bool(suggestion))
        self.cursor_blink = False  # An idle screen sends nothing.
        self._cells = cells

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit"

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Only its cursor shows the focus, so its styles need not be worked out again."""

    def on_resize(self) -> None:
        """An input method opens at the cursor. A new field can get the focus before its place."""
        if self.has_focus:
            self.app.cursor_position = self.cursor_screen_offset

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable(event.text)  # Else only its first line is taken.

    def replace(self, text: str, start: int, end: int) -> None:
        start, end = sorted((start, end))
        rest, text = self.value[:start] + self.value[end:], printable(text)
        fits = width(self.value[:start] + text + self.value[end:]) <= self._cells
        fitting = text if fits else cut(text, self._cells - width(rest))
        fitting = fitting[: self._cells * STACKED_MARKS - len(rest)]
        if fitting != text:
            self.app.warn(say("That is as much as fits here."))
        super().replace(fitting, start, end)
