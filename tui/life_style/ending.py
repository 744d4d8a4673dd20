"""The end of the game: who won, and who knows whom."""

from statistics import fmean

from textual.geometry import Region

from gamenight.engine.art import scene
from gamenight.engine.life_style.insight import average, findings, ranking, readings
from gamenight.engine.life_style.view import Over, View
from gamenight.engine.story import victory
from gamenight.tui.frame.sizes import NARROW
from gamenight.tui.frame.theme import DARK, WARM
from gamenight.tui.life_style.cards import Card, draw_cards
from gamenight.tui.life_style.track import Standing, draw_track, track_rows
from gamenight.tui.terminal.canvas import Canvas, Ink, Span, column, width_of, wrap
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

_HEAT = (
    Ink(0xB0A094, 0x382E29),
    Ink(0xFFF0DC, 0x54463E),
    Ink(DARK, 0xD7875F),
    Ink(DARK, 0xFFAF5F),
    Ink(DARK, 0xFFE787, bold=True),
)
_TROPHY = scene("stage", "🏆")
_GALLERY_ROWS = 9


class Ending(Painted[tuple[View, Roster]]):
    def paint(self, canvas: Canvas, box: Region, subject: tuple[View, Roster]) -> None:
        _draw_ending(canvas, box, *subject)


def _draw_ending(canvas: Canvas, box: Region, view: View, roster: Roster) -> None:
    """The grid and the findings always. The podium, the track and the pictures if they fit."""
    box = column(box, 130)
    found = [tuple(roster.say(line, WARM.text)) for line in findings(view)]
    needed = len(roster) + 3 + sum(len(wrap(line, box.width)) for line in found)
    spare = box.height - needed
    podium = min(7, spare - 1) if spare > 5 else int(spare > 0)
    spare -= podium + 1
    track = track_rows(len(roster)) + 1 if spare > track_rows(len(roster)) else 0
    gallery = min(spare - track, 16) if spare - track >= _GALLERY_ROWS and view.results else 0
    box = column(box.grow((0, 1, 0, 1)), box.width, needed + podium + 1 + track + gallery)

    _draw_podium(canvas, Region(box.x, box.y, box.width, podium), view, roster)
    y = box.y + podium + (spare >= 0)
    if track:
        draw_track(
            canvas,
            Region(box.x, y, box.width, track - 1),
            Standing(roster, view.figures, view.finish, view.track),
        )
    y = _draw_grid(canvas, box.shrink((y + track - box.y, 0, 0, 0)), view, roster) + 1
    for line in found:
        y = canvas.paragraph(box.shrink((y - box.y, 0, 0, 0)), line, centre=True)
    if gallery:
        canvas.centred(box, y + 1, [("What each candidate put first", WARM.accent)])
        latest = view.results[-max(1, box.width // 20) :]
        cards = [Card(each.ranked[0], _tag(roster, each.answer.seat)) for each in latest]
        draw_cards(canvas, Region(box.x, y + 2, box.width, gallery - 2), cards)


def _winners(view: View) -> tuple[int, ...]:
    assert isinstance(view.phase, Over)
    return view.phase.winners


def _tag(roster: Roster, seat: int) -> Span:
    return f" {roster.names[seat]} ", roster.figure(seat)[1]


def _draw_podium(canvas: Canvas, box: Region, view: View, roster: Roster) -> None:
    words = roster.say(victory(_winners(view)), WARM.strong)
    if box.height > 1:
        box = column(box, box.height * 2 + 2 + max(16, width_of(words)))
        picture, box = box.split_vertical(box.height * 2)
        canvas.picture(picture, _TROPHY)
        box = box.shrink(((box.height - 2) // 2, 0, 0, 2))
        y = canvas.paragraph(box, words)
        canvas.text(box.x, y, f"on field {max(view.figures)}", WARM.dim)
    else:
        canvas.paragraph(box, words, centre=True)


def _draw_grid(canvas: Canvas, box: Region, view: View, roster: Roster) -> int:
    """The standings, and beside each player how well they read each of the others."""
    ranked = ranking(view)
    cell = 5 if box.width >= roster.widest + 11 + 5 * len(roster) else 2
    name = min(roster.widest + 2, box.width - 8 - cell * len(roster))
    left = box.x + (box.width - name - 8 - cell * len(roster)) // 2
    grid, read = left + name + 8, readings(view)
    key = "Who knows whom: " * (box.width >= NARROW - 2) + "markers right a round, out of 4"
    canvas.centred(box, box.y, [(key, WARM.accent)])
    canvas.text(left + 2, box.y + 1, "read…".rjust(name + 5), WARM.dim)
    for row, seat in enumerate(ranked):
        y = box.y + 2 + row
        canvas.text(grid + row * cell + (cell - 2) // 2, box.y + 1, *roster.figure(seat))
        canvas.text(left, y, "★" if seat in _winners(view) else "", WARM.accent)
        canvas.spans(left + 2, y, roster.badge(seat), name)
        canvas.text(grid - 5, y, f"{view.figures[seat]:>3}", WARM.strong)
        for place, candidate in enumerate(ranked):
            text, ink = "·", WARM.dim
            if matches := read.get((seat, candidate)):
                mean = fmean(matches)
                text, ink = average(matches) if cell > 2 else str(round(mean)), _HEAT[round(mean)]
            canvas.text(grid + place * cell, y, text.center(cell - 1), ink)
    return box.y + 2 + len(roster)
