"""Pictures, one at a time and as large as they go."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from gamenight.engine.art.art import Art, Photo
from gamenight.engine.words.message import Words
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.terminal.canvas import LARGEST_PICTURE, Canvas, column
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.painted import Painted

Slide = tuple[Art, str]


class SlideView(Painted[Slide]):
    def paint(self, canvas: Canvas, box: Region, slide: Slide) -> None:
        rows = min(box.height - 1, box.width // 2)
        frame = column(box, rows * 5 // 2, rows + 1)
        if isinstance(slide[0], Photo):
            frame = column(box, LARGEST_PICTURE.width, LARGEST_PICTURE.height + 1)
        canvas.picture(frame.shrink((0, 0, 1, 0)), slide[0], self.app.palette.paper)
        canvas.centred(box, frame.bottom - 1, [(slide[1], self.app.palette.strong)])
        canvas.clickable(box, "escape")


class Slides(Dialog):
    BINDINGS: ClassVar = [
        Binding("left", "go(-1)", key_label("other pictures")),
        Binding("right", "go(1)", key_label("other pictures")),
        Binding("z,enter", "close", show=False),
    ]

    def __init__(self, title: Words, slides: Sequence[Slide], at: int) -> None:
        super().__init__(title)
        self._slides, self._at, self._view = slides, at, SlideView()

    def body(self) -> ComposeResult:
        yield self._view

    def take_in(self) -> None:
        self._view.show(self._slides[self._at])

    def action_go(self, by: int) -> None:
        self._at = (self._at + by) % len(self._slides)
