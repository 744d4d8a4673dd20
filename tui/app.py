"""The Textual app around a shell. All that leans on Textual's private parts is here.

The app has one screen and no other widget, which keeps a player to a fraction of a megabyte.
"""

import asyncio
import sys
from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise
from operator import ne
from typing import Any

from rich.color import ColorSystem
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

from gamenight.engine import faults
from gamenight.tui.display import Display, escaped, strip
from gamenight.tui.shell import Shell
from gamenight.tui.widgets.canvas import Cell

_WORTH_A_JUMP = 6
_KEY_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace"}


class Stage(Screen[None]):
    """Textual paints it whole after a resize. In between it sends only the cells that changed."""

    ALLOW_SELECT = False

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._rows: Sequence[Sequence[Cell]] = ()
        self._drawn_for = Display()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._redraw()
        rows = self._rows[crop.y : crop.bottom]
        return [strip(tuple(row[crop.x : crop.right]), self._drawn_for) for row in rows]

    def changes(self) -> str:
        """The escape codes that turn the last frame into the present one."""
        before, drawn_for = self._rows, self._drawn_for
        if not before:
            return ""
        self._redraw()
        same_size = (len(before), len(before[0])) == (len(self._rows), len(self._rows[0]))
        if not same_size or drawn_for != self._drawn_for:
            self.refresh()
            return ""
        return "".join(
            f"\x1b[{y + 1};{start + 1}H{escaped(tuple(new[start:end]), drawn_for)}"
            for y, (old, new) in enumerate(zip(before, self._rows, strict=True))
            if old != new
            for start, end in _differences(old, new)
        )

    def _redraw(self) -> None:
        self._rows = self._shell.draw(*self.app.size).rows
        self._drawn_for = self._shell.display


def _differences(old: Sequence[Cell], new: Sequence[Cell]) -> Iterator[tuple[int, int]]:
    """The stretches of a row that changed, widened to whole glyphs."""
    changed = list(compress(count(), map(ne, old, new)))
    start = changed[0]
    for last, following in pairwise((*changed, sys.maxsize)):
        if following - last > _WORTH_A_JUMP:
            end = last + 1
            yield start - (not new[start][0]), end + (end < len(new) and not new[end][0])
            start = following


class GameNightApp(App[None], inherit_bindings=False):
    """It has no bindings, so no palette, screenshot or suspend can act on the host's machine."""

    ENABLE_COMMAND_PALETTE = False

    class Repaint(Message):
        """The only way in which one player's move reaches another's app."""

    def __init__(self, shell: Shell, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        self.shell = shell
        self.crashed = False
        self._repaint_due = False
        self._stage = Stage(shell)
        # The strips are already right for this player. The process's own terminal has no say.
        self.console._color_system = ColorSystem.TRUECOLOR
        # Textual redirects these while an app runs, and apps that end out of order lose them.
        untouched: tuple[Any, Any] = sys.stdout, sys.stderr
        self._capture_stdout, self._capture_stderr = untouched

    def get_default_screen(self) -> Screen[None]:
        return self._stage

    def on_load(self) -> None:
        # From Python 3.12 Textual makes the whole loop's tasks eager, the SSH server's too.
        asyncio.get_running_loop().set_task_factory(None)
        self.shell.window = self

    def repaint(self) -> None:
        if not self._repaint_due:
            self._repaint_due = self.post_message(self.Repaint())

    def repaint_all(self) -> None:
        self.call_later(self._stage.refresh)

    def close(self) -> None:
        self.exit()

    def on_game_night_app_repaint(self) -> None:
        self._repaint_due = False
        if self._driver and not self._exit and (changes := self._stage.changes()):
            self._driver.write(changes)
            self._driver.flush()

    async def on_event(self, event: events.Event) -> None:
        match event:
            case events.Key(key=name, character=character):
                printable = character if event.is_printable else None
                self.shell.press(printable or _KEY_ALIASES.get(name, name))
            case events.Paste(text=text):
                self.shell.paste(text)
            case events.MouseDown(button=1):
                self.shell.click(event.x, event.y)
            case events.MouseScrollUp():
                self.shell.press("up")
            case events.MouseScrollDown():
                self.shell.press("down")
            case events.InputEvent() | events.AppFocus() | events.AppBlur():
                return
            case _:
                await super().on_event(event)
                return
        self.repaint()

    def _set_pointer_shape(self, shape: str) -> None:
        """Terminals that do not know this code may print it."""

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own report prints local variables, which can hold a hidden placement.
        faults.report("A screen", error)
        self.crashed = True
        self.panic()
