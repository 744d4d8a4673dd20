"""The base of what Textual has no widget for: it is painted on a canvas, and shown by the line."""

from typing import Generic, TypeVar

from textual import events, getters
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from gamenight.engine.art.art import Art
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.terminal.canvas import Canvas, Cells
from gamenight.tui.terminal.display import in_own_colours, strip
from gamenight.tui.terminal.pictures.gallery import Framed, InCells
from gamenight.tui.terminal.recolouring import paper_in

Subject = TypeVar("Subject")


class Painted(Widget, Generic[Subject]):
    """What it shows is a function of its subject and its size. It has no border or padding."""

    app = getters.app(PlayerApp)

    class PicturesReady(Message, bubble=False): ...

    def __init__(self, subject: Subject | None = None) -> None:
        super().__init__()
        self.subject = subject
        self._canvas = Canvas(0, 0, 0)
        self._strips: list[Strip] = []
        self._painted_for: object = None

    def paint(self, canvas: Canvas, box: Region, subject: Subject) -> None:
        raise NotImplementedError

    def show(self, subject: Subject | None) -> None:
        """With no subject it is hidden. Otherwise only the lines that change are refreshed."""
        if self.display != (subject is not None):
            self.display, self._painted_for = subject is not None, None
        if subject is None or (subject == self.subject and self._painted_for == self._conditions):
            return
        earlier, self.subject = self.subject, subject
        if earlier is not None and self.shape(earlier) != self.shape(subject):
            self._painted_for = None
            self.refresh(layout=True)
        else:
            self._refresh_what_changed()

    def shape(self, subject: Subject) -> object:
        """Whatever in a subject its height depends on."""
        return None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted_for != self._conditions:
            self._paint()
        if crop.size == self.outer_size:
            return self._strips
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self._canvas.width)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (key := self._canvas.target_at(event.x, event.y)):
            self.app.press(key)

    def on_painted_pictures_ready(self) -> None:
        self.app.in_turn(self._paint_again_soon, self.outer_size.area)

    def on_unmount(self) -> None:
        self.app.gallery.forget(self._pictures_ready)

    @property
    def _conditions(self) -> object:
        app = self.app
        return self.outer_size, app.palette, app.display_kind, app.pixels.edition, app.language

    def _refresh_what_changed(self) -> None:
        if self._painted_for != self._conditions:
            self.refresh()
        elif changed := self._paint():
            self.refresh(*changed)

    def _paint(self) -> list[Region]:
        """Returns where it differs from before."""
        before, size, self._painted_for = self._canvas, self.outer_size, self._conditions
        self.app.gallery.forget(self._pictures_ready)
        self._canvas = Canvas(*size, self.app.palette.paper, self._picture)
        if self.subject is not None and size.area:
            self.paint(self._canvas, size.region, self.subject)
        rows, changed = self._canvas.rows, self._canvas.rows_unlike(before)
        self._strips = [
            strip(tuple(row)) if y in changed else self._strips[y] for y, row in enumerate(rows)
        ]
        return [Region(0, y, size.width, 1) for y in changed]

    def _picture(self, art: Art, columns: int, rows: int, mat: int | None) -> Cells | None:
        app, display = self.app, self.app.display_kind
        picture = Framed(art, columns, rows, mat and paper_in(display.theme, mat))
        if stand_in := app.pixels.stand_in(picture):
            return stand_in
        cells = app.gallery.get(InCells.of(picture, display), self._pictures_ready)
        return list(map(in_own_colours, cells)) if cells and display.theme != "dark" else cells

    def _pictures_ready(self) -> None:
        self.post_message(self.PicturesReady())

    def _paint_again_soon(self) -> None:
        self.call_later(self._refresh_what_changed)


class Fitted(Painted[Subject]):
    """It is as wide as the screen, and as tall as its subject needs."""

    def rows(self, subject: Subject, screen: Size) -> int:
        raise NotImplementedError

    def shape(self, subject: Subject) -> object:
        return self.rows(subject, self.app.size)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.rows(self.subject, viewport) if self.subject else 0
