"""A canvas on standard output, for the commands that draw and exit."""

import sys

from rich.console import Console

from gamenight.server.local import own_depth
from gamenight.tui.widgets.canvas import Canvas
from gamenight.tui.widgets.display import Display, strip


def own_display() -> Display:
    return Display(own_depth() if sys.stdout.isatty() else "none")


def print_canvas(canvas: Canvas) -> None:
    display = own_display()
    if display.colours == "none":
        print(canvas.as_text())
        return
    console = Console(color_system="truecolor")
    for row in canvas.rows:
        print(strip(tuple(row), display).render(console))
