"""One player's screen: a stack of pages, and the header and footer around the top one."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from textual.geometry import Region

from gamenight.engine import faults
from gamenight.engine.art import Art
from gamenight.engine.game import Refusal
from gamenight.engine.play.connection import Connection
from gamenight.engine.table.clock import Timer
from gamenight.engine.table.invitation import Invitation
from gamenight.tui.display import Depth, Display
from gamenight.tui.local_controls import LocalControls
from gamenight.tui.pictures.gallery import LARGEST, Gallery
from gamenight.tui.screens.page import Page
from gamenight.tui.theme import BAD, EVENING, Palette
from gamenight.tui.widgets.canvas import Canvas, Cells, Ink, Span, width_of, wrap
from gamenight.tui.widgets.keys import draw_keys

SMALLEST = (44, 20)
NARROW = 76
"""Below this many columns, pages stack what they would put side by side."""
_LATE, _BACKING_OFF, _SLOWEST_FRAME = 0.004, 40, 0.5


class Window(Protocol):
    """What shows a shell."""

    def repaint(self) -> None: ...

    def bell(self) -> None: ...

    def close(self) -> None: ...


class Shell:
    def __init__(
        self,
        connection: Connection,
        gallery: Gallery,
        depth: Depth,
        local: LocalControls | None = None,
    ) -> None:
        self.connection, self.local = connection, local
        self.clock = connection.clock
        self.pages: list[Page] = []
        self.window: Window | None = None
        self.on_interrupt: Callable[[], None] = self.quit
        self._gallery, self._depth = gallery, depth
        self._notice: Span | None = None
        self._canvas = Canvas(0, 0, 0)
        self._too_small = False
        self._alarm: Timer | None = None
        self._wake_in: float | None = None
        self._lateness = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        connection.subscribe(self.repaint, self._dismissed)

    @property
    def theme(self) -> Palette:
        return self.pages[-1].theme if self.pages else EVENING

    @property
    def invitation(self) -> Invitation | None:
        return self.connection.invitation

    @property
    def display(self) -> Display:
        profile = self.connection.profile
        depth = self._depth if profile.colours == "auto" else profile.colours
        return Display(depth, profile.ascii_only)

    # For pages

    def push(self, page: Page) -> None:
        self.pages.append(page)

    def close(self, page: Page) -> None:
        """Close a page and all that lie on it."""
        if page in self.pages:
            del self.pages[self.pages.index(page) :]

    def tell(self, text: str, ink: Ink | None = None) -> None:
        """Show a line until the next key."""
        self._notice = (text, ink or self.theme.accent)

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            self.tell(str(refusal), BAD)

    def run(self, job: Callable[[], Awaitable[None]]) -> None:
        """Do something slow without holding up the screen."""

        async def attempt() -> None:
            try:
                await job()
            except Refusal as refusal:
                self.tell(str(refusal), BAD)
            except Exception as error:
                faults.report("A screen's task", error)
                self.tell("That did not work, because of a bug.", BAD)
            self.repaint()

        self._tasks.add(task := asyncio.create_task(attempt()))
        task.add_done_callback(self._tasks.discard)

    def become(self, connection: Connection) -> None:
        """Move to another lobby."""
        self.connection.disconnect()
        self.connection = connection
        connection.subscribe(self.repaint, self._dismissed)

    def wake_in(self, seconds: float | None) -> None:
        """Ask, while drawing, for another frame."""
        if seconds is not None:
            self._wake_in = min(seconds, self._wake_in or seconds)

    def picture(self, canvas: Canvas, box: Region, art: Art) -> None:
        columns, rows = min(box.width, LARGEST[0]), min(box.height, LARGEST[1])
        if columns < 1 or rows < 1:
            return
        cells: Cells | None = self._gallery.get(art, columns, rows, self.display, self.repaint)
        if cells is None:
            canvas.fill(box, self.theme.panel)
        else:
            canvas.blit(box.x + (box.width - columns) // 2, box.y, cells)

    def repaint(self) -> None:
        if self.window:
            self.window.repaint()

    def ring(self) -> None:
        if self.window and self.connection.profile.bell:
            self.window.bell()

    def quit(self) -> None:
        if self.window:
            self.window.close()

    # For the window

    def press(self, key: str) -> None:
        self._notice = None
        self._catch_up()
        if key == "ctrl+c":
            self.on_interrupt()
        elif not self._too_small:
            self.attempt(lambda: self._press(key))

    def paste(self, text: str) -> None:
        self._catch_up()
        if (editor := self.pages[-1].editor()) and not editor.insert(text):
            self.tell("That is as much as fits here.", BAD)

    def click(self, x: int, y: int) -> None:
        # The frame on screen may be a moment old, and its targets with it.
        target = self.draw(self._canvas.width, self._canvas.height).target_at(x, y)
        if callable(target):
            self._notice = None
            self.attempt(target)
        else:
            self.press(target or "click")

    def draw(self, width: int, height: int) -> Canvas:
        self._wake_in = None
        self._gallery.forget(self.repaint)
        self._catch_up()
        self._canvas = canvas = Canvas(width, height, self.theme.paper)
        self._too_small = width < SMALLEST[0] or height < SMALLEST[1]
        if self._too_small:
            advice = f"Too small: {width}x{height}. Make this window at least {SMALLEST[0]}x"
            advice += f"{SMALLEST[1]}, or press Ctrl+C twice to leave."
            canvas.paragraph(Region(0, 0, width, height), [(advice, self.theme.text)])
        else:
            self._draw_page(canvas, self.pages[-1])
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None if self._wake_in is None else self._set_alarm(self._wake_in)
        return canvas

    def release(self) -> None:
        """The window is gone."""
        self.window = None
        self._gallery.forget(self.repaint)
        for pending in (*self._tasks, self._alarm):
            if pending:
                pending.cancel()
        self.connection.disconnect()

    def _dismissed(self, why: str) -> None:
        self.tell(why, BAD)

    def _set_alarm(self, seconds: float) -> Timer:
        """On a busy server animations skip frames, so that key presses are answered first."""
        now = self.clock.now()
        if self._lateness > _LATE:
            seconds = max(seconds, min(_SLOWEST_FRAME, self._lateness * _BACKING_OFF))
        return self.clock.later(seconds, partial(self._wake, now + seconds))

    def _wake(self, due: float) -> None:
        self._lateness = self.clock.now() - due
        self.repaint()

    def _catch_up(self) -> None:
        for page in self.pages:  # A page may add or close those above it as this goes.
            page.catch_up()

    def _press(self, key: str) -> None:
        page = self.pages[-1]
        if editor := page.editor():
            if len(key) == 1:
                self.paste(key)
                return
            if editor.edit(key):
                return
        if not page.intercept(key):
            offered = page.keys()
            if found := next((each for each in offered if each.name == key.lower()), None):
                found.do()

    def _draw_page(self, canvas: Canvas, page: Page) -> None:
        width, height, theme = canvas.width, canvas.height, page.theme
        lines = 2 if width < NARROW else 1
        keys = Region(0, height - lines, width, lines)
        notes = page.footnote_rows(height)
        footnote = Region(1, keys.y - notes, width - 2, notes)
        prompt = Region(1, footnote.y - lines, width - 2, lines)
        page.draw(canvas, Region(0, 1, width, prompt.y - 1))

        canvas.fill(Region(0, 0, width, 1), theme.panel)
        status = [(page.status(), theme.dim)]
        end = canvas.text(1, 0, page.title, theme.accent, width - 2)
        canvas.spans(max(end + 2, width - 1 - width_of(status)), 0, status)
        canvas.paragraph(prompt, page.prompt())
        page.draw_footnote(canvas, footnote)
        draw_keys(canvas, keys, page.keys(), theme)
        if self._notice:
            rows = len(wrap((self._notice,), width - 2, 4))
            bottom = keys.y - (page.editor() is not None)
            canvas.fill(Region(0, bottom - rows, width, rows), theme.paper)
            canvas.paragraph(Region(1, bottom - rows, width - 2, rows), [self._notice])
