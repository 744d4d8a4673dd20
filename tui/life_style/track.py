"""The track and its figures, and the standings under it."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.engine.life_style.screen.parts import Crowd, Track
from gamenight.tui.frame.sizes import CRAMPED, NARROW
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.parts.standings import draw_standings, standings_rows
from gamenight.tui.terminal.canvas import Canvas, Cells, Ink, Span, column, width_of
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Fitted
from gamenight.tui.widgets.roster import Roster

_FIELD = Ink(0x7A6A60)
_STACK = 3
"""The fewest columns that a stack of figures needs, with a gap."""
_WIDEST = 132
_FEW = 5
"""So many figures stand in one row above the track, and more need two."""


class OnTrack(NamedTuple):
    track: Track
    with_standings: bool
    """During a reveal there are none."""


def track_rows(players: int) -> int:
    return 2 if players <= _FEW else 3


def _heights(screen: Size, drawn: Drawn[OnTrack]) -> tuple[int, int]:
    """The rows of the track and of the standings.

    On the smallest screens a crowd has no track: the standings or reveal show fields.
    """
    (track, with_standings), players = drawn.part, len(drawn.roster)
    no_room = screen.height <= CRAMPED and screen.width < NARROW and players > _FEW
    lane = 0 if no_room else track_rows(players)
    if not with_standings:
        return lane, 0
    if track.crowd:
        return lane, 2
    standings = standings_rows(Drawn(track.standings, drawn.roster), min(_WIDEST, screen.width))
    return lane, min(4 if screen.width < NARROW else 2, standings)


class TrackView(Fitted[Drawn[OnTrack]]):
    def rows(self, drawn: Drawn[OnTrack], screen: Size) -> int:
        return sum(_heights(screen, drawn))

    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[OnTrack]) -> None:
        (track, with_standings), roster = drawn.part, drawn.roster
        lane_rows, _ = _heights(self.app.size, drawn)
        lane, standings = column(box.grow((0, 1, 0, 1)), _WIDEST).split_horizontal(lane_rows)
        if lane.height:
            draw_track(canvas, lane, track, roster)
        if standings.height and track.crowd:
            _draw_leaders(canvas, standings, track.crowd, track.figures, roster)
        elif standings.height and with_standings:
            draw_standings(canvas, standings, Drawn(track.standings, roster), WARM)


def draw_track(canvas: Canvas, box: Region, track: Track, roster: Roster) -> None:
    own = track.crowd.own if track.crowd else None
    cells = _track(box.size, roster, track.figures, own, track.finish, track.length)
    canvas.blit(box.x, box.y, cells)


def _track(
    size: Size, roster: Roster, figures: tuple[int, ...], own: int | None, finish: int, length: int
) -> Cells:
    """Figures stack on their field. Where fields are too close for that, they share a stack."""
    canvas, box = Canvas(*size, WARM.paper), size.region
    left, span, road = box.x + 2, max(1, box.width - 6), box.bottom - 1

    def x_of(field: int) -> int:
        return left + min(span + 2, round(field * span / length))

    line = ["─"] * (span + 1)
    for field in range(length + 1) if span >= 2 * length else ():
        line[x_of(field) - left] = "┴"
    canvas.text(left, road, "".join(line), _FIELD)
    for field in range(0, length - 2, 5 if span > length else 10):
        canvas.text(x_of(field), road, str(field), WARM.dim)
    end = (f"{finish}★", WARM.accent) if length == finish else (f"{length}→", WARM.dim)
    canvas.text(x_of(length), road, *end)

    room = max(_STACK, span // length)
    stacks: dict[int, list[int]] = {}
    for seat in sorted(range(len(figures)), key=lambda seat: (-figures[seat], seat != own)):
        x = x_of(figures[seat])
        stacks.setdefault(next((at for at in stacks if abs(at - x) < room), x), []).append(seat)
    for x, seats in stacks.items():
        for height, row in enumerate(_stacked(seats, roster, room, road), 1):
            start = min(max(0, x - (width_of(row) - 1) // 2), box.right - width_of(row))
            canvas.spans(start, road - height, row)
    return canvas.rows


def _stacked(seats: Sequence[int], roster: Roster, columns: int, rows: int) -> list[list[Span]]:
    """From the road upwards. Those for whom there is no room are counted."""
    for shown in range(len(seats), 0, -1):
        spans = [roster.figure(seat) for seat in seats[:shown]]
        spans += [(f"+{len(seats) - shown}", WARM.dim)] if shown < len(seats) else []
        across = ceil(len(spans) / rows)
        stack = [spans[first : first + across] for first in range(0, len(spans), across)]
        if max(map(width_of, stack)) <= columns:
            return stack
    return [[(f"×{len(seats)}", WARM.dim)]]


def _draw_leaders(
    canvas: Canvas, box: Region, crowd: Crowd, figures: Sequence[int], roster: Roster
) -> None:
    """As many as fit on a line, and always the viewer."""

    def line() -> list[Span]:
        spans: list[Span] = []
        for rank, seat in named:
            lead = (f"▸{rank}. ", WARM.accent) if seat == crowd.own else (f" {rank}. ", WARM.dim)
            spans += [lead, *roster.badge(seat), (f" {figures[seat]} ", WARM.text)]
        return spans

    named = list(crowd.named)
    while len(named) > 1 and width_of(line()) > box.width:
        named.remove([each for each in named if each[1] != crowd.own][-1])
    canvas.centred(box, box.y, line())
    canvas.centred(box, box.y + 1, roster.spans(crowd.locking_in, WARM.dim))
