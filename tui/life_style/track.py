"""The track and its figures, and the roll of players under it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil

from textual.geometry import Region, Size

from gamenight.tui.theme import WARM
from gamenight.tui.widgets.canvas import Canvas, Cells, Ink, Span
from gamenight.tui.widgets.roster import Roster

_FIELD = Ink(0x7A6A60)
_ENTRY = 7
"""The columns of a roll entry, apart from the name."""


def track_rows(players: int) -> int:
    return 2 if players <= 5 else 3


def draw_track(
    canvas: Canvas, box: Region, roster: Roster, figures: Sequence[int], finish: int
) -> None:
    canvas.blit(box.x, box.y, _track(box.size, roster, tuple(figures), finish))


@lru_cache(maxsize=256)
def _track(size: Size, roster: Roster, figures: tuple[int, ...], finish: int) -> Cells:
    """Figures on one field stack, and then stand as close to it as they can."""
    canvas, box = Canvas(*size, WARM.paper), size.region
    left, span, road = box.x + 2, box.width - 6, box.bottom - 1

    def x_of(field: int) -> int:
        return left + min(span + 2, round(field * span / finish))

    line = ["─"] * (span + 1)
    for field in range(finish + 1) if span >= 2 * finish else ():
        line[x_of(field) - left] = "┴"
    canvas.text(left, road, "".join(line), _FIELD)
    for field in range(0, finish - 2, 5 if span > finish else 10):
        canvas.text(x_of(field), road, str(field), WARM.dim)
    canvas.text(x_of(finish), road, f"{finish}★", WARM.accent)

    taken: set[tuple[int, int]] = set()
    for seat, field in enumerate(figures):
        shifts = sorted(range(-10, 11), key=lambda shift: (abs(shift), -shift))
        spots = ((x_of(field) + n, y) for n in shifts for y in range(road - 1, box.y - 1, -1))
        spot = next(each for each in spots if each not in taken and 0 < each[0] < box.right)
        taken.add(spot)
        canvas.text(*spot, *roster.figure(seat))
    return canvas.rows


def roll_rows(roster: Roster, width: int) -> int:
    return ceil(len(roster) / _across(roster, width))


def _across(roster: Roster, width: int) -> int:
    roomy = max(1, (width - 1) // (roster.widest + _ENTRY + 1))
    most_rows = 2 if width >= 76 else 4
    rows = min(most_rows, ceil(len(roster) / roomy))
    return ceil(len(roster) / rows)


def draw_roll(
    canvas: Canvas, box: Region, roster: Roster, figures: Sequence[int], marks: Mapping[int, Span]
) -> None:
    across = _across(roster, box.width)
    slot = min(box.width // across, roster.widest + _ENTRY + 5)
    left = box.x + (box.width - slot * across) // 2 + 1
    for seat in range(len(roster)):
        row, place = divmod(seat, across)
        x, y = left + place * slot, box.y + row
        end = canvas.spans(x, y, roster.badge(seat), slot - 5)
        mark = ("z", WARM.dim) if roster.is_away(seat) and seat not in marks else marks.get(seat)
        end = canvas.text(end + 1, y, str(figures[seat]), WARM.text)
        if mark:
            canvas.text(end + (end + 2 < x + slot), y, *mark)
