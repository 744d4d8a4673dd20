"""The player's own gains and losses, under the tallies."""

from textual.geometry import Region

from gamenight.engine.life_choice.screen.parts import Changes
from gamenight.engine.words.message import say
from gamenight.tui.frame.theme import BAD, GOOD
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.terminal.canvas import Canvas, Span, width_of
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted

_GAP: Span = ("  ", ASH.dim)


class ChangesView(Painted[Drawn[Changes | None]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Changes | None]) -> None:
        changes, roster, _ = drawn
        if not (changes and changes.each):
            return
        box = box.shrink((0, 1, 0, 1))
        you = [roster.figure(changes.seat), (" ", ASH.dim), *roster.spans(say("You:"), ASH.text)]
        for summary in changes.summaries:
            shown = [roster.spans(x.words, GOOD if x.is_a_gain else BAD) for x in summary.each]
            shown += [roster.spans(summary.rest, ASH.dim)] if summary.rest else []
            rows = _wrapped([*you, (" ", ASH.dim)], shown, box.width)
            if len(rows) <= box.height and all(width_of(row) <= box.width for row in rows):
                break
        for y, row in zip(box.line_range, rows, strict=False):
            canvas.spans(box.x, y, row, box.width)


def _wrapped(lead: list[Span], changes: list[list[Span]], width: int) -> list[list[Span]]:
    rows = [[*lead, *changes[0]]]
    for change in changes[1:]:
        if width_of(longer := [*rows[-1], _GAP, *change]) <= width:
            rows[-1] = longer
        else:
            rows.append(change)
    return rows
