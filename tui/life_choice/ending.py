"""The end of the road: one traveller in the spotlight, and under them those who came before."""

from collections.abc import Sequence

from textual.geometry import Region

from gamenight.engine.life_choice.screen.parts import Ending, Epilogue, Homecoming, Lives
from gamenight.engine.words.message import NameOf, say
from gamenight.tui.frame.sizes import NARROW
from gamenight.tui.frame.theme import BAD, colour_of
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.terminal.canvas import Canvas, Ink, Span, column, wrap
from gamenight.tui.widgets.banner import LARGE_ROWS, draw_large, fits_large
from gamenight.tui.widgets.blocks import bars
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

_WIDEST, _TALLEST_SPOTLIGHT, _MOST_ROWS_EACH = 132, 16, 6
_ROWS_FOR_LARGE_LETTERS = 13


class EndingView(Painted[Drawn[Ending | Homecoming]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Ending | Homecoming]) -> None:
        """The rows are shared out for the whole table, so that nothing jumps as they fill."""
        part, roster, _ = drawn
        box, (first, *others) = column(box, _WIDEST), part.epilogues
        entries = len(roster) - 1
        pitch = max(1, min(_MOST_ROWS_EACH, (box.height + 1) // 2 // entries))
        entry_rows = pitch - 1 if pitch > 3 else pitch
        rows = min(_TALLEST_SPOTLIGHT, box.height - pitch * entries - 1)
        top = box.y + (box.height - rows - 1 - pitch * entries) // 2
        self._draw_spotlight(canvas, Region(box.x, top, box.width, rows), drawn, first)
        for place, epilogue in enumerate(others):
            entry = Region(box.x, top + rows + 1 + place * pitch, box.width, entry_rows)
            _draw_entry(canvas, entry, epilogue, part.lives, roster)

    def _draw_spotlight(
        self, canvas: Canvas, box: Region, drawn: Drawn[Ending | Homecoming], first: Epilogue
    ) -> None:
        part, roster, _ = drawn
        canvas.fill(box, ASH.panel)
        if box.width >= NARROW - 2:
            picture, box = box.split_vertical(min(box.height * 5 // 2, box.width // 4 + 4))
            canvas.picture(picture, part.art)
        box = box.shrink((int(box.height > 9), 1, 0, 2 if box.width > NARROW else 1))
        title = part.winners.words if isinstance(part, Ending) else NameOf(first.seat)
        heading = [*_marks(first, roster), *roster.spans(title, ASH.accent)]
        may_be_large = (
            box.height >= _ROWS_FOR_LARGE_LETTERS and not self.app.display_kind.ascii_only
        )
        if may_be_large and fits_large(roster.text(title), box.width):
            draw_large(canvas, box.x, box.y, roster.spans(title, ASH.accent))
            box = box.shrink((LARGE_ROWS, 0, 0, 0))
        below = box.shrink((canvas.paragraph(box, heading) - box.y, 0, 0, 0))
        _draw_story(canvas, below, [], first, roster)


def _marks(each: Epilogue, roster: Roster) -> list[Span]:
    star = "★ " if each.won else ""
    return [roster.figure(each.seat), (f" ♥{each.life} ", BAD), (star, ASH.accent)]


def _draw_entry(canvas: Canvas, box: Region, each: Epilogue, lives: Lives, roster: Roster) -> None:
    """Beside a chart of their Life Points, day by day."""
    plot = max(1, min(2 * lives.days, box.width // 7))
    (chart, words), own = box.split_vertical(plot), lives.each[each.seat]
    shown = [own[day] for x in range(plot) if (day := x * lives.days // plot) < len(own)]
    shown[-1] = each.life
    _draw_bars(canvas, chart, shown, lives.highest, Ink(colour_of(each.seat)))
    _draw_story(canvas, words.shrink((0, 0, 0, 2)), _marks(each, roster), each, roster)


def _draw_story(
    canvas: Canvas, box: Region, lead: Sequence[Span], each: Epilogue, roster: Roster
) -> None:
    """As much of it as fits, in whole sentences. At the least, it names them."""
    tellings = (*each.tellings, say("{who} is home.", who=NameOf(each.seat)))
    stories = [(*lead, *roster.spans(telling, ASH.text)) for telling in tellings]
    fitting = (story for story in stories if len(wrap(story, box.width)) <= box.height)
    canvas.paragraph(box, next(fitting, stories[-1]))


def _draw_bars(canvas: Canvas, box: Region, values: Sequence[int], highest: int, ink: Ink) -> None:
    canvas.fill(box, ASH.panel)
    eighths = [round(value * box.height * 8 / highest) for value in values]
    for row, y in enumerate(reversed(box.line_range)):
        canvas.text(box.x, y, bars(eighths, row), ink)
