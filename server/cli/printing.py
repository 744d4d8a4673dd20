"""A canvas on standard output, for the commands that draw and exit."""

import sys
from collections.abc import Sequence
from functools import cache

from textual.geometry import Region

from gamenight.engine.art.art import Art
from gamenight.server.cli import local
from gamenight.tui.frame.theme import EVENING, variables_of
from gamenight.tui.terminal.abilities import Abilities
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.terminal.display import Display, escaped, reducing
from gamenight.tui.terminal.internals import GuestApp, parse_own_terminal_with
from gamenight.tui.terminal.key_parser import Answer, KeyParser
from gamenight.tui.terminal.pictures import kitty
from gamenight.tui.terminal.pictures.gallery import Framed, InCells, InPixels

_ANSWER_SECONDS = 1


def output_display() -> Display:
    """That of this terminal, or one with no colours for a file or a pipe."""
    return local.own_display() if sys.stdout.isatty() else Display("none")


def print_canvas(canvas: Canvas, pictures: Sequence[tuple[Region, Art]] = ()) -> None:
    display = output_display()
    sharp = pictures and sys.stdin.isatty() and display.colours != "none" and not display.ascii_only
    graphics = _abilities().graphics("auto") if sharp else None
    for box, art in () if graphics else pictures:
        canvas.blit(box.x, box.y, InCells(Framed(art, *box.size), display).make())
    if display.colours == "none":
        print(canvas.as_text())
        return
    for row in canvas.rows:
        print(escaped(row, display))
    for box, art in pictures if graphics else ():
        assert graphics
        (codes,) = InPixels(Framed(art, *box.size), graphics, ((0, 0, *box.size),)).make()
        if graphics.protocol == "kitty":
            codes = kitty.to_print(codes, *box.size)
        print(f"\x1b7\x1b[{canvas.height - box.y}A\x1b[{box.x + 1}G{codes}\x1b8", end="")


@cache
def _abilities() -> Abilities:
    abilities = Abilities(local.own_display().term)
    abilities.measure(*local.own_cell_size())
    if abilities.questions:
        parse_own_terminal_with(KeyParser)
        _Asking(abilities).run(mouse=False)
    return abilities


class _Asking(GuestApp):
    """Textual's drivers know how to hear a terminal on every system."""

    def __init__(self, abilities: Abilities) -> None:
        super().__init__(None)
        self.driver_class = reducing(self.driver_class, str)
        self._abilities = abilities

    def get_css_variables(self) -> dict[str, str]:
        return variables_of(EVENING)

    def on_mount(self) -> None:
        self.write_to_terminal(self._abilities.questions)
        self.set_timer(_ANSWER_SECONDS, self.exit)

    def on_answer(self, answer: Answer) -> None:
        self.write_to_terminal(question := self._abilities.hear(answer.text))
        if self._abilities.has_answered and not question:
            self.exit()
