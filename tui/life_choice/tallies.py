"""Everyone's Life Points and food, and under them the player's own gains and losses."""

from math import ceil

from textual.geometry import Region, Size

from gamenight.engine.life_choice.screen.parts import Changes, Tallies
from gamenight.engine.words.message import say
from gamenight.tui.frame.theme import BAD, GOOD
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.terminal.canvas import Canvas, Span, width_of
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Fitted, Painted
from gamenight.tui.widgets.roster import Roster

_TALLY = 12
"""The columns of a tally, apart from the name."""
_MOST_ROWS = 3
_GAP: Span = ("  ", ASH.dim)


def tally_rows(roster: Roster, width: int) -> int:
    return min(_MOST_ROWS, ceil(len(roster) / max(1, width // (roster.widest + _TALLY))))


class TalliesView(Fitted[Drawn[Tallies]]):
    def rows(self, drawn: Drawn[Tallies], screen: Size) -> int:
        return tally_rows(drawn.roster, screen.width)

    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Tallies]) -> None:
        canvas.fill(box, ASH.panel)
        tallies, roster = drawn.part, drawn.roster
        across = ceil(len(roster) / box.height)
        slot = box.width // across
        for seat, each in enumerate(tallies.each):
            y, place = divmod(seat, across)
            food = f"{each.cards - 1 or ''}½" if each.half_eaten and each.cards else each.cards
            tally = [
                (f" ♥{each.life}", BAD),
                (f" ♦{food}", GOOD if each.cards else ASH.dim),
                (" z" if each.away else "", ASH.dim),
            ]
            pointer = ("▸" if seat == tallies.turn else " ", ASH.strong)
            x = canvas.spans(
                place * slot, y, [pointer, *roster.badge(seat)], slot - width_of(tally)
            )
            canvas.spans(x, y, tally)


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
