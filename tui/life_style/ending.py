"""The end of the game: who won, and who knows whom."""

from statistics import fmean

from textual.geometry import Region

from gamenight.engine.life_style.insight import findings, readings
from gamenight.engine.life_style.view import View
from gamenight.tui.dialogs import column
from gamenight.tui.life_style.track import draw_track, track_rows
from gamenight.tui.widgets.canvas import Canvas, Ink, wrap
from gamenight.tui.widgets.cast import Cast
from gamenight.tui.widgets.theme import DARK, WARM

_HEAT = (
    Ink(0xB0A094, 0x382E29),
    Ink(0xFFF0DC, 0x6A4A30),
    Ink(DARK, 0xD7875F),
    Ink(DARK, 0xFFAF5F),
    Ink(DARK, 0xFFE787, bold=True),
)


def draw_ending(canvas: Canvas, box: Region, view: View, cast: Cast) -> None:
    players = len(cast)
    box = column(box, 96, players + 15)
    found = [tuple(cast.say(line, WARM.text)) for line in findings(view)]
    spare = box.height - players - 3 - sum(len(wrap(line, box.width)) for line in found)
    y = box.y
    if spare > track_rows(players):
        top = y + (spare > track_rows(players) + 3)
        track = Region(box.x, top, box.width, track_rows(players))
        draw_track(canvas, track, cast, view.figures, view.finish)
        y = track.bottom + (spare > track_rows(players) + 1)
    y = _draw_grid(canvas, box.shrink((y - box.y, 0, 0, 0)), view, cast) + 1
    for line in found:
        y = canvas.paragraph(box.shrink((y - box.y, 0, 0, 0)), line, centre=True)


def _draw_grid(canvas: Canvas, box: Region, view: View, cast: Cast) -> int:
    """The standings, and beside each player how well they read each of the others."""
    ranked = sorted(range(len(cast)), key=lambda seat: -view.figures[seat])
    cell = 5 if box.width >= cast.widest + 11 + 5 * len(cast) else 2
    name = min(cast.widest + 2, box.width - 8 - cell * len(cast))
    left = box.x + (box.width - name - 8 - cell * len(cast)) // 2
    grid, read = left + name + 8, readings(view)
    key = "Who knows whom: " * (box.width > 70) + "markers right a round, out of 4"
    canvas.centred(box, box.y, [(key, WARM.accent)])
    canvas.text(left + 2, box.y + 1, "read…".rjust(name + 5), WARM.dim)
    for row, seat in enumerate(ranked):
        y = box.y + 2 + row
        canvas.text(grid + row * cell + (cell - 2) // 2, box.y + 1, *cast.figure(seat))
        canvas.text(left, y, "★" if view.figures[seat] == max(view.figures) else "", WARM.accent)
        canvas.spans(left + 2, y, cast.badge(seat), name)
        canvas.text(grid - 5, y, f"{view.figures[seat]:>3}", WARM.strong)
        for place, candidate in enumerate(ranked):
            text, ink = "·", WARM.dim
            if matches := read.get((seat, candidate)):
                mean = fmean(matches)
                text, ink = f"{mean:.{int(cell > 2)}f}", _HEAT[round(mean)]
            canvas.text(grid + place * cell, y, text.center(cell - 1), ink)
    return box.y + 2 + len(cast)
