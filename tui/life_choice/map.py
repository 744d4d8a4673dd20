"""The whole road, on a screen of its own."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Region, Size

from gamenight.engine.life_choice.road import place_name
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.life_choice.road import Walkers, draw_whole, road_of, whole_rows
from gamenight.tui.life_choice.route import BAND_ROWS
from gamenight.tui.life_choice.scenery import legend
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.text import Text


class WholeMap(Painted[Walkers]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return whole_rows(road_of(self.subject), width, container.height) if self.subject else 0

    def paint(self, canvas: Canvas, box: Region, walkers: Walkers) -> None:
        draw_whole(canvas, box, walkers)
        canvas.clickable(box, "escape")


class MapScreen(Dialog[None]):
    BINDINGS: ClassVar = [
        Binding("up", "scroll(-1)", key_label("scroll")),
        Binding("down", "scroll(1)", key_label("scroll")),
        Binding("m,enter,space", "close", show=False),
    ]

    def __init__(self, walkers: Callable[[], Walkers]) -> None:
        super().__init__(place_name(walkers().part.road))
        self._walkers, self._map = walkers, WholeMap(walkers())
        self._scroller = VerticalScroll(self._map, can_focus=False)

    def body(self) -> ComposeResult:
        yield self._scroller
        yield Text(legend(self.app.connection.language), id="prompt")

    def take_in(self) -> None:
        self._map.show(self._walkers())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "scroll" or self._scroller.max_scroll_y > 0

    def action_scroll(self, bands: int) -> None:
        self._scroller.scroll_relative(y=bands * BAND_ROWS, animate=False, immediate=True)
