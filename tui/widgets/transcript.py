"""Lines to scroll through: chat, a game's log, the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.segment import Segment, Segments
from textual import events, getters
from textual.geometry import Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widgets import RichLog

from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.terminal.canvas import Ink, Span, width_of, wrap
from gamenight.tui.terminal.display import style_of
from gamenight.tui.terminal.internals import KeepsItsLines


class Paragraph(NamedTuple):
    spans: tuple[Span, ...]
    bullet: Span = ("", Ink(0))


class Transcript(RichLog, KeepsItsLines, can_focus=False):
    """Unlike its base it wraps again when resized, and stays where its reader scrolled to."""

    app = getters.app(PlayerApp)
    virtual_size = Reactive(Size(0, 0))
    """A new line does not lay the whole screen out again."""

    def __init__(self, *, following: bool = True, id: str | None = None) -> None:
        super().__init__(min_width=1, auto_scroll=False, id=id)
        self._following = following
        self._wanted: Sequence[Paragraph] = ()
        self._written: Sequence[Paragraph] = ()
        self._width = self._room = 0
        self._fitted, self._scrolled_back = Size(0, 0), False

    def show(self, paragraphs: Sequence[Paragraph]) -> None:
        self._wanted = paragraphs
        if self.display:
            self._catch_up()

    def scroll_by(self, lines: int) -> None:
        self.scroll_to(y=self.scroll_y + lines, animate=False, force=True)

    def turn(self, pages: int) -> None:
        self.scroll_by(pages * max(1, self.size.height - 1))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._scrolled_back = new_value < self.max_scroll_y

    def render_line(self, y: int) -> Strip:
        """Its base would work out its colours and its geometry again for each line."""
        number, paper = round(self.scroll_y) + y, style_of(0, self.app.palette.paper, False)
        line = self.lines[number] if number < len(self.lines) else Strip([])
        return line.extend_cell_length(self._width).apply_style(paper)

    def on_mount(self) -> None:
        # Textual can leave out the Resize of a widget that was hidden, but not this signal.
        self.screen.screen_layout_refresh_signal.subscribe(self, self._fit)

    def _fit(self, _: object) -> None:
        if not self.display or (size := self.outer_size) == self._fitted or not size.width:
            return
        self._fitted, self._room = size, self.scrollable_content_region.width
        self.on_resize(events.Resize(size, size))  # Until then its base puts off all writing.
        self._catch_up()
        self.scroll_by(len(self.lines) if self._following and not self._scrolled_back else 0)
        self.app.changed()

    def _catch_up(self) -> None:
        width, wanted = self._room, self._wanted
        if width < 3 or (width, wanted) == (self._width, self._written):
            return
        kept = len(self._written)
        afresh = len(wanted) < kept
        at_the_end = self._following and (afresh or not self._scrolled_back)
        if width != self._width or wanted[:kept] != self._written:
            self.clear()
            kept = 0
        self._width, self._written = width, wanted
        if segments := [each for new in wanted[kept:] for each in _segments(new, width)]:
            self.write(Segments(segments), width=width)
        y = self.max_scroll_y if at_the_end else self.scroll_y
        self.scroll_to(y=y, animate=False, force=True)
        self._scrolled_back = self._scrolled_back and not at_the_end
        if self.styles.scrollbar_size_vertical:
            self.vertical_scrollbar.window_virtual_size = len(self.lines)
        self.refresh(layout=self.styles.auto_dimensions)


def _segments(paragraph: Paragraph, width: int) -> list[Segment]:
    indent, segments = width_of([paragraph.bullet]), []
    for number, line in enumerate(wrap(paragraph.spans, width - indent - 1) or [()]):
        lead = (" " * indent, paragraph.bullet[1]) if number else paragraph.bullet
        segments += [Segment(text, style_of(*ink)) for text, ink in (lead, *line) if text]
        segments.append(Segment.line())
    return segments
