"""The end of the road: each traveller's story, and their Life Points day by day."""

from collections.abc import Sequence
from functools import cache, partial

from textual.geometry import Region

from gamenight.engine.life_choice.epilogues import epilogues
from gamenight.engine.life_choice.view import View
from gamenight.engine.life_choice.wording import lives_by_day
from gamenight.tui.frame.sizes import WIDE
from gamenight.tui.frame.theme import ASH, BAD, FIGURES
from gamenight.tui.terminal.canvas import Canvas, Ink, column, wrap
from gamenight.tui.widgets.blocks import bars
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

_MOST_FACTS = 4


class Ending(Painted[tuple[View, Roster]]):
    def paint(self, canvas: Canvas, box: Region, subject: tuple[View, Roster]) -> None:
        _draw_ending(canvas, box, *subject)


def _draw_ending(canvas: Canvas, box: Region, view: View, roster: Roster) -> None:
    rows = max(2, min(7, (box.height - 1) // len(roster)))
    box = column(box, 116, rows * len(roster) + 1)
    lives, told_with = lives_by_day(view), cache(partial(epilogues, view))
    highest, days = max(1, *map(max, lives)), max(map(len, lives))
    plot = max(1, min(days * (2 if box.width >= WIDE else 1), box.width // 6))
    canvas.text(box.x, box.y, f"♥ by day, 0 to {highest}", ASH.dim)
    best = max(each.life for each in view.travellers)
    ranked = sorted(enumerate(view.travellers), key=lambda each: -each[1].life)
    for place, (seat, traveller) in enumerate(ranked):
        entry = Region(box.x, box.y + 1 + place * rows, box.width, rows - (rows > 4))
        chart, words = entry.split_vertical(plot)
        shown = [
            lives[seat][day] for x in range(plot) if (day := x * days // plot) < len(lives[seat])
        ]
        shown[-1] = traveller.life
        _draw_bars(
            canvas, chart.shrink((0, 0, rows in (3, 4), 0)), shown, highest, Ink(FIGURES[seat])
        )
        heading = [
            roster.figure(seat),
            (f" ♥{traveller.life} ", BAD),
            ("★ " if traveller.life == best else "", ASH.accent),
        ]
        words = words.shrink((0, 0, 0, 2))
        for facts in range(_MOST_FACTS, -1, -1):
            story = (*heading, *roster.say(told_with(facts)[place][1], ASH.text))
            if len(wrap(story, words.width)) <= words.height:
                break
        canvas.paragraph(words, story)


def _draw_bars(canvas: Canvas, box: Region, values: Sequence[int], highest: int, ink: Ink) -> None:
    canvas.fill(box, ASH.panel)
    eighths = [round(value * box.height * 8 / highest) for value in values]
    for row, y in enumerate(reversed(box.line_range)):
        canvas.text(box.x, y, bars(eighths, row), ink)
