"""The end of the road: each traveller's story, and their Life Points day by day."""

from collections.abc import Sequence

from textual.geometry import Region

from gamenight.engine.life_choice.parts import Ending
from gamenight.engine.words.message import say
from gamenight.tui.frame.sizes import WIDE
from gamenight.tui.frame.theme import ASH, BAD, FIGURES
from gamenight.tui.terminal.canvas import Canvas, Ink, column, wrap
from gamenight.tui.widgets.blocks import bars
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted


class EndingView(Painted[Drawn[Ending]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Ending]) -> None:
        epilogues, lives, roster = drawn.part.epilogues, drawn.part.lives, drawn.roster
        rows = max(2, min(7, (box.height - 1) // len(roster)))
        box = column(box, 116, rows * len(roster) + 1)
        plot = max(1, min(lives.days * (2 if box.width >= WIDE else 1), box.width // 6))
        title = say("♥ by day, 0 to {highest}", highest=lives.highest)
        canvas.text(box.x, box.y, roster.text(title), ASH.dim)
        for place, each in enumerate(epilogues):
            entry = Region(
                box.x, box.y + 1 + place * rows, box.width, rows - 1 if rows > 4 else rows
            )
            (chart, words), own = entry.split_vertical(plot), lives.each[each.seat]
            shown = [own[day] for x in range(plot) if (day := x * lives.days // plot) < len(own)]
            shown[-1] = each.life
            chart, ink = chart.shrink((0, 0, rows in (3, 4), 0)), Ink(FIGURES[each.seat])
            _draw_bars(canvas, chart, shown, lives.highest, ink)
            star = ("★ " if each.won else "", ASH.accent)
            heading = [roster.figure(each.seat), (f" ♥{each.life} ", BAD), star]
            words = words.shrink((0, 0, 0, 2))
            stories = [(*heading, *roster.spans(telling, ASH.text)) for telling in each.tellings]
            fitting = (story for story in stories if len(wrap(story, words.width)) <= words.height)
            canvas.paragraph(words, next(fitting, stories[-1]))


def _draw_bars(canvas: Canvas, box: Region, values: Sequence[int], highest: int, ink: Ink) -> None:
    canvas.fill(box, ASH.panel)
    eighths = [round(value * box.height * 8 / highest) for value in values]
    for row, y in enumerate(reversed(box.line_range)):
        canvas.text(box.x, y, bars(eighths, row), ink)
