"""A canvas on standard output, for the commands that draw and exit."""

import sys

from gamenight.server.cli import local
from gamenight.tui.display import Display, escaped
from gamenight.tui.widgets.canvas import Canvas


def own_display() -> Display:
    return local.own_display() if sys.stdout.isatty() else Display("none")


def print_canvas(canvas: Canvas) -> None:
    display = own_display()
    if display.colours == "none":
        print(canvas.as_text())
        return
    for row in canvas.rows:
        print(escaped(row, display))
