"""All that the screens take from Textual's private parts, and why.

Textual expects one app in a process, on that process's own terminal. Here there are hundreds, each
on somebody else's. This file is why Textual is pinned to one minor version.
"""

import asyncio
import sys
from importlib import import_module
from typing import Any, ClassVar

import rich.cells
from rich.color import ColorSystem
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.command import CommandPalette
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from gamenight.engine import faults
from gamenight.engine.words.text import cells_of

__all__ = ["GuestApp", "KeepsItsLines", "LaidOutOnce", "XTermParser", "parse_own_terminal_with"]

_SPINS = 200

# Textual lays all text out by Rich's widths, which have no setting for this.
vars(rich.cells)["get_character_cell_size"] = cells_of
rich.cells.cached_cell_len.cache_clear()


def parse_own_terminal_with(parser: type) -> None:
    """Textual's drivers make their own parser, and offer no way to give them another."""
    name = "win32" if sys.platform == "win32" else "linux_driver"
    vars(import_module(f"textual.drivers.{name}"))["XTermParser"] = parser


class SharedStylesheet(Stylesheet):
    """Parsing takes longer than all else in an app's start, so each theme's rules are shared."""

    _parsed: ClassVar[dict[object, list[RuleSet]]] = {}

    def _parse_rules(self, *source: Any, **options: Any) -> list[RuleSet]:
        if (key := (self._variables["theme"], *source, *options.items())) not in self._parsed:
            self._parsed[key] = super()._parse_rules(*source, **options)
        return self._parsed[key]

    def reparse(self) -> None:
        self.parse()


class KeepsItsLines(Widget):
    """Each frame asks every widget for its lines. Textual has those of an unchanged widget in a
    cache, but works out all its colours and its geometry again before it looks there.
    """

    _kept: tuple[Region, list[Strip]] | None = None

    def render_lines(self, crop: Region) -> list[Strip]:
        cache = self._styles_cache
        if not self._kept or self._kept[0] != crop or cache._dirty_lines or not cache._cache:
            self._kept = crop, super().render_lines(crop)
        return self._kept[1]


class LaidOutOnce(Screen[Any]):
    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        """A changed widget that is not yet in sight would make Textual lay all out twice."""
        if not scroll:
            self._dirty_widgets.intersection_update(self._compositor.visible_widgets)
        super()._refresh_layout(size, scroll)


class GuestApp(App[None], inherit_bindings=False):
    """An app that leaves the process, and the machine that it runs on, alone."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, driver_class: type[Driver] | None) -> None:
        super().__init__(driver_class)
        self.crashed = False
        self.stylesheet = SharedStylesheet(variables=self.get_css_variables())
        # Styles cache their escape codes, so all are made in true colour and reduced later.
        self.console._color_system = ColorSystem.TRUECOLOR
        self._filters.clear()
        # Each screen would mount a widget for these, and toasts parse markup.
        self._disable_tooltips = self._disable_notifications = True
        # Textual redirects these while an app runs, and apps that end out of order lose them.
        untouched: tuple[Any, Any] = sys.stdout, sys.stderr
        self._capture_stdout, self._capture_stderr = untouched

    def on_load(self) -> None:
        # From Python 3.12 Textual makes the whole loop's tasks eager, the SSH server's too.
        asyncio.get_running_loop().set_task_factory(None)

    @property
    def is_ending(self) -> bool:
        """From here Textual still delivers messages, but mounts nothing."""
        return self._exit or self._closing

    def write_to_terminal(self, codes: str) -> None:
        """Past the compositor, and past what reduces its frames."""
        driver: Any = self._driver
        if codes and driver and self._running:
            driver.write_as_it_is(codes)

    async def at_rest(self) -> None:
        """Return once no message is waiting or being handled, anywhere in this app."""
        spins = 0
        while self.is_running and not all(map(_is_idle, (self, *self._registry))):
            await asyncio.sleep(0 if (spins := spins + 1) < _SPINS else 0.005)

    async def draw_now(self) -> None:
        """Textual would leave the frame to a timer, behind whatever else the loop has to do."""
        if self.screen_stack:
            self.screen.call_later(self.screen._on_timer_update)
            await self.at_rest()

    async def searched(self) -> None:
        """Return once the command palette lists what has been typed into it."""
        group = CommandPalette._GATHER_COMMANDS_GROUP
        while any(each.group == group and not each.is_finished for each in self.workers):
            await asyncio.sleep(0.005)

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual holds frames back on a timer of its own when the palette closes."""

    def _set_pointer_shape(self, shape: str) -> None:
        """Terminals that do not know this code may print it."""

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own report prints local variables, which can hold a hidden placement.
        faults.report("A screen", error)
        self.crashed = True
        self.panic()


def _is_idle(node: MessagePump) -> bool:
    queue: Any = node._message_queue
    return node._closed or (queue.empty() and bool(queue.ready_event._waiters))
