"""Everyone's score, in rows."""

from math import ceil

from textual.geometry import Region

from gamenight.engine.game.parts import Standings
from gamenight.tui.frame.theme import GOOD, Palette
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.widgets.board import Drawn

_MARKS = {"thinking": "○", "away": "z", "locked": "✓", "out": "✗"}
_GAPS_AND_MARK = 4


def standings_rows(drawn: Drawn[Standings], width: int) -> int:
    across = max(1, (width - 1) // (drawn.roster.widest_badge + _beside_the_name(drawn.part)))
    return ceil(len(drawn.part.each) / across)


def draw_standings(canvas: Canvas, box: Region, drawn: Drawn[Standings], palette: Palette) -> None:
    (standings, roster, _), beside = drawn, _beside_the_name(drawn.part)
    across = ceil(len(standings.each) / box.height)
    slot = min(box.width // across, roster.widest_badge + beside + 4)
    left = box.x + (box.width - slot * across) // 2 + 1
    for number, each in enumerate(standings.each):
        row, place = divmod(number, across)
        x, y = left + place * slot, box.y + row
        end = canvas.spans(x, y, roster.badge(each.seat), slot - beside + 1)
        end = canvas.text(end + 1, y, str(each.score), palette.text)
        if each.mark:
            ink = GOOD if each.mark == "locked" else palette.dim
            canvas.text(end + 1 if end + 2 < x + slot else end, y, _MARKS[each.mark], ink)


def _beside_the_name(standings: Standings) -> int:
    """It allows for two digits from the start, so that nothing moves as scores grow."""
    return _GAPS_AND_MARK + max([2, *(len(str(each.score)) for each in standings.each)])
