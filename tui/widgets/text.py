"""Words on screen. They reach Textual as `Content` made from plain text, which nothing parses."""

from collections.abc import Iterable, Sequence

from textual.color import Color
from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widgets import Static

from gamenight.engine.words.text import drawable
from gamenight.tui.terminal.canvas import Ink, Span, width_of, wrap
from gamenight.tui.terminal.internals import KeepsItsLines
from gamenight.tui.terminal.recolouring import channels

_NEW_LINE: Span = ("\n", Ink(0))


def content(spans: Iterable[Span]) -> Content:
    parts = ("\n" if span is _NEW_LINE else (drawable(span[0]), _style(span[1])) for span in spans)
    return Content.assemble(*parts)


def _style(ink: Ink) -> Style:
    paper = None if ink.paper is None else Color(*channels(ink.paper))
    return Style(paper, Color(*channels(ink.colour)), bold=ink.bold or None)


class Text(Static, KeepsItsLines):
    """It is refreshed only when its words change, and laid out again only if they can move it."""

    def __init__(
        self, spans: Sequence[Span] = (), *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(content(spans), markup=False, id=id, classes=classes)
        self.auto_links = False
        self._spans = self._wrapped = list(spans)

    def show(self, spans: Sequence[Span], *, hide_if_empty: bool = False) -> None:
        if list(spans) != self._spans:
            self._spans = list(spans)
            self._put_in()
        if hide_if_empty:
            self.display = bool(spans)

    def on_resize(self) -> None:
        self._put_in()

    def _put_in(self) -> None:
        """Textual breaks lines only at spaces, of which Chinese has none and French too many."""
        spans, styles = self._spans, self.styles
        if styles.text_wrap == "wrap" and 1 < (width := self.size.width) < width_of(spans):
            rows = [row for line in _lines(spans) for row in wrap(line, width) or [()]]
            spans = _joined(rows if styles.auto_dimensions else _cut(rows, self.size))
        if spans != self._wrapped:
            self._wrapped = spans
            self.update(content(spans), layout=styles.auto_dimensions)

    def show_lines(self, lines: Iterable[Sequence[Span]]) -> None:
        self.show(_joined(lines))


def _cut(rows: Sequence[Sequence[Span]], size: Size) -> Sequence[Sequence[Span]]:
    """Where some do not fit, the last that does ends in an ellipsis."""
    if not 0 < size.height < len(rows):
        return rows
    *whole, last = rows[: size.height]
    shortened = next(iter(wrap(tuple(last), size.width - 1)), ())
    return [*whole, (*shortened, ("…", last[-1][1] if last else Ink(0)))]


def _joined(lines: Iterable[Sequence[Span]]) -> list[Span]:
    return [span for line in lines for span in (*line, _NEW_LINE)][:-1]


def _lines(spans: Iterable[Span]) -> list[tuple[Span, ...]]:
    lines: list[tuple[Span, ...]] = [()]
    for span in spans:
        if span is _NEW_LINE:
            lines.append(())
        else:
            lines[-1] += (span,)
    return lines
