"""Words on screen. They reach Textual as `Content` made from plain text, which nothing parses."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.color import Color
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from gamenight.engine.words.text import drawable
from gamenight.tui.terminal.canvas import Ink, Span
from gamenight.tui.terminal.nearest_colour import channels

_NEW_LINE: Span = ("\n", Ink(0))


def content(spans: Iterable[Span]) -> Content:
    parts = ("\n" if span is _NEW_LINE else (drawable(span[0]), _style(span[1])) for span in spans)
    return Content.assemble(*parts)


@lru_cache(maxsize=256)
def _style(ink: Ink) -> Style:
    paper = None if ink.paper is None else Color(*channels(ink.paper))
    return Style(paper, Color(*channels(ink.colour)), bold=ink.bold or None)


class Text(Static):
    """It is refreshed only when its words change, and laid out again only if they can move it."""

    def __init__(
        self, spans: Sequence[Span] = (), *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(content(spans), markup=False, id=id, classes=classes)
        self.auto_links = False
        self._spans = list(spans)

    def show(self, spans: Sequence[Span], *, hide_if_empty: bool = False) -> None:
        if list(spans) != self._spans:
            self._spans = list(spans)
            self.update(content(spans), layout=self.styles.auto_dimensions)
        if hide_if_empty:
            self.display = bool(spans)

    def show_lines(self, lines: Iterable[Sequence[Span]]) -> None:
        self.show([span for line in lines for span in (*line, _NEW_LINE)][:-1])
