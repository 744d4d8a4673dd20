"""The whole road, on a screen of its own."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Region, Size

from gamenight.engine.life_choice.rules.road import place_name
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.life_choice.road import Walkers, draw_whole, road_of, whole_rows
from gamenight.tui.life_choice.route import BAND_ROWS
from gamenight.tui.life_choice.scenery import legend
from gamenight.tui.terminal.canvas import Canvas, width_of
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.text import Text

_GAP = 1
"""Between bands, in place of a sky. Here the road matters more than the view."""


class WholeMap(Painted[Walkers]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        road = self.subject and road_of(self.subject)
        return whole_rows(road, width, container.height, _GAP) if road else 0

    def paint(self, canvas: Canvas, box: Region, walkers: Walkers) -> None:
        draw_whole(canvas, box, walkers, _GAP)
        canvas.clickable(box, "escape")


class MapScreen(Dialog):
    BINDINGS: ClassVar = [
        Binding("up", "scroll(-1)", key_label("scroll")),
        Binding("down", "scroll(1)", key_label("scroll")),
        Binding("m,enter,space", "close", show=False),
    ]

    def __init__(self, walkers: Callable[[], Walkers]) -> None:
        super().__init__(place_name(walkers().part.road))
        self._walkers, self._map = walkers, WholeMap(walkers())
        self._key = Text(id="prompt")
        self._scroller = VerticalScroll(self._map, can_focus=False)

    def body(self) -> ComposeResult:
        yield self._scroller
        yield self._key

    def take_in(self) -> None:
        self._map.show(walkers := self._walkers())
        key, roster = legend(walkers.roster.language), walkers.roster
        people = [x for seat in range(len(roster)) for x in (*roster.badge(seat), ("  ", ASH.dim))]
        self._key.show([*key, *people] if width_of(key + people) < self.app.size.width else key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "scroll" or self._scroller.max_scroll_y > 0

    def action_scroll(self, bands: int) -> None:
        self._scroller.scroll_relative(y=bands * BAND_ROWS, animate=False, immediate=True)
