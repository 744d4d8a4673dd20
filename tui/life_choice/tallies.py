"""Everyone's Life Points and food."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.tui.frame.theme import ASH, BAD, GOOD
from gamenight.tui.terminal.canvas import Canvas, Cells, width_of
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

_TALLY = 12
"""The columns of a tally, apart from the name."""
_MOST_ROWS = 3


class Counts(NamedTuple):
    roster: Roster
    each: tuple[tuple[int, int, bool], ...]
    """Life Points, cards, and whether one of those is half-eaten."""
    turn: int


def tally_rows(roster: Roster, width: int) -> int:
    return min(_MOST_ROWS, ceil(len(roster) / max(1, width // (roster.widest + _TALLY))))


class Tallies(Painted[Counts]):
    def shape(self, counts: Counts) -> object:
        return counts.roster.widest, len(counts.roster)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return tally_rows(self.subject.roster, width) if self.subject else 0

    def paint(self, canvas: Canvas, box: Region, counts: Counts) -> None:
        canvas.blit(0, 0, _tallies(box.size, counts))


@lru_cache(maxsize=256)
def _tallies(size: Size, counts: Counts) -> Cells:
    canvas, roster = Canvas(*size, ASH.panel), counts.roster
    across = ceil(len(roster) / size.height)
    slot = size.width // across
    for seat, (life, cards, half_eaten) in enumerate(counts.each):
        y, place = divmod(seat, across)
        food = f"{cards - 1 or ''}½" if half_eaten and cards else cards
        tally = [
            (f" ♥{life}", BAD),
            (f" ♦{food}", GOOD if cards else ASH.dim),
            (" z" * roster.is_away(seat), ASH.dim),
        ]
        pointer = ("▸" if seat == counts.turn else " ", ASH.strong)
        x = canvas.spans(place * slot, y, [pointer, *roster.badge(seat)], slot - width_of(tally))
        canvas.spans(x, y, tally)
    return canvas.rows
