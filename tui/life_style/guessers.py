"""Those whom the candidate may call on."""

from math import ceil

from textual.geometry import Region

from gamenight.engine.life_style.screen.parts import Guessers
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.parts.cards import marker
from gamenight.tui.terminal.canvas import Canvas, column
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted

_KEY, _ORDER, _GAP = 2, 5, 2
_SHORTEST_NAME = 6


class GuessersView(Painted[Drawn[Guessers]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Guessers]) -> None:
        guessers, roster = drawn.part.each, drawn.roster
        roomy = _KEY + roster.widest + _ORDER + _GAP
        fitting = min(box.width // roomy, ceil(len(guessers) / 5))
        across = max(1, fitting, ceil(len(guessers) / box.height))
        slot, rows = min(roomy, box.width // across), ceil(len(guessers) / across)
        box = column(box, slot * across, rows)
        with_orders = slot >= min(roomy, _KEY + _SHORTEST_NAME + _ORDER + _GAP)
        name = slot - _KEY - (_ORDER + _GAP if with_orders else 1)
        for number, guesser in enumerate(guessers):
            x, y = box.x + number // rows * slot, box.y + number % rows
            text, ink = roster.name(guesser.seat)
            canvas.text(x, y, guesser.control.key, WARM.accent)
            ink = WARM.chosen if drawn.is_lit(guesser.control) else ink
            canvas.text(x + _KEY, y, text, ink, name)
            if with_orders:
                canvas.spans(x + _KEY + name + 1, y, (marker(each, each) for each in guesser.order))
            canvas.clickable(Region(x, y, slot, 1), guesser.control.key)
