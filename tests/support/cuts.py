"""Finding the words that a terminal's screen has no room for."""

from unittest.mock import patch

from rich.cells import cell_len

from gamenight.tui.terminal.canvas import Canvas, width_of, wrap
from gamenight.tui.widgets.menu import Menu
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.text import Text, _lines


async def cuts(screen):
    """By the kind of widget, each text that it shortens or leaves out."""
    await screen.rest()
    found = {}
    for widget in screen.app.screen.query("*"):
        if widget.size.area and all(each.display for each in widget.ancestors_with_self):
            name = widget.id or type(widget).__name__
            found.setdefault(name, []).extend(filter(str.strip, _cuts_in(widget)))
    return {name: texts for name, texts in found.items() if texts}


def _cuts_in(widget):
    width, height = widget.size
    if isinstance(widget, Painted):
        return _painting(widget)
    if isinstance(widget, Menu):
        return [_text(row) for row in widget._drawn if width_of(row) > width or "… " in _text(row)]
    if not isinstance(widget, Text):
        return []
    lines = _lines(widget._spans)
    if widget.styles.text_wrap == "nowrap":
        return [_text(line) for line in lines if width_of(line) > width]
    rows = sum(len(wrap(line, width)) for line in lines)
    return [_text(widget._spans)] if rows > height else []


def _painting(widget):
    found, write = [], Canvas.text

    def text(canvas, x, y, text, ink, width=None):
        room = canvas.width - x if width is None else width
        if any(map(str.isalpha, text)) and cell_len(text.rstrip()) > room:
            found.append(text)
        return write(canvas, x, y, text, ink, width)

    with patch.object(Canvas, "text", text):
        widget._paint()
    return found


def _text(spans):
    return "".join(text for text, _ in spans)
