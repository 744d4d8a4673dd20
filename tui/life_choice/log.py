"""The latest lines of the story, the newest at the bottom."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from gamenight.engine.life_choice.model import Moment
from gamenight.engine.life_choice.wording import in_brief
from gamenight.engine.story import Line
from gamenight.tui.theme import ASH
from gamenight.tui.widgets.canvas import Canvas, Cells, wrap
from gamenight.tui.widgets.roster import Roster


def draw_log(canvas: Canvas, box: Region, roster: Roster, told: Sequence[Moment]) -> None:
    latest = [each for each in told if not each.new_turn][-max(1, box.height) :]
    canvas.blit(box.x, box.y, _log(box.size, roster, tuple(map(in_brief, latest))))


@lru_cache(maxsize=256)
def _log(size: Size, roster: Roster, lines: tuple[Line, ...]) -> Cells:
    canvas, y = Canvas(*size, ASH.paper), size.height
    for age, line in enumerate(reversed(lines)):
        rows = wrap(tuple(roster.say(line, ASH.dim if age else ASH.text)), size.width)
        if (y := y - len(rows)) < 0:
            break
        for row, spans in enumerate(rows, y):
            canvas.spans(0, row, spans)
    return canvas.rows
