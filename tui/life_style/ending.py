"""The end of the game: who won, and who knows whom. A crowd is put in columns."""

from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.engine.life_style.screen.parts import Ending, Track
from gamenight.engine.words.message import say
from gamenight.tui.frame.sizes import NARROW
from gamenight.tui.life_style.palette import HEAT, WARM
from gamenight.tui.life_style.track import draw_track, track_rows
from gamenight.tui.parts.cards import Face, draw_cards
from gamenight.tui.parts.spotlight import draw_winners
from gamenight.tui.terminal.canvas import Canvas, Span, column, width_of, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

_GALLERY_ROWS = 9
_MARKS, _FIELD = 3, 4
_NARROWEST_STANDING, _NARROWEST_READING = 19, 38


class EndingView(Painted[Drawn[tuple[Ending, Track]]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[tuple[Ending, Track]]) -> None:
        _draw_ending(canvas, box, *drawn.part, drawn.roster)


def _draw_ending(
    canvas: Canvas, box: Region, ending: Ending, figures: Track, roster: Roster
) -> None:
    """The grid and the findings always. The podium, the track and the pictures if they fit."""
    box = column(box, 130)
    found = [tuple(roster.spans(line, WARM.text)) for line in ending.findings]
    found_rows = sum(len(wrap(line, box.width)) for line in found)
    crowd = None
    if ending.best_readers is not None:
        crowd = CrowdLayout.of(Size(box.width, box.height - 1), ending, roster)
    needed = (crowd.height if crowd else len(roster) + 2) + 1 + found_rows
    spare = box.height - needed
    podium = min(7, spare - 1) if spare > 5 else int(spare > 0 or crowd is not None)
    spare -= podium + 1
    track = track_rows(len(roster)) + 1 if spare > track_rows(len(roster)) else 0
    gallery = min(spare - track, 16) if spare - track >= _GALLERY_ROWS and ending.firsts else 0
    box = column(box.grow((0, 1, 0, 1)), box.width, needed + podium + 1 + track + gallery)

    top, _ = box.split_horizontal(podium)
    field = say("on field {field}", field=ending.standings[0].field)
    draw_winners(canvas, top, Drawn(ending.winners, roster), WARM, field)
    y = box.y + podium + (1 if spare >= 0 else 0)
    if track:
        draw_track(canvas, Region(box.x, y, box.width, track - 1), figures, roster)
    rest = box.shrink((y + track - box.y, 0, 0, 0))
    if crowd:
        y = _draw_crowd(canvas, rest, crowd, ending, roster) + (1 if spare >= -1 else 0)
    else:
        y = _draw_grid(canvas, rest, ending, roster) + 1
    for line in found:
        if crowd and y + len(wrap(line, box.width)) > canvas.height:
            break
        y = canvas.paragraph(box.shrink((y - box.y, 0, 0, 0)), line, centre=True)
    if gallery:
        canvas.centred(box, y + 1, roster.spans(say("What each candidate put first"), WARM.accent))
        latest = ending.firsts[-max(1, box.width // 20) :]
        cards = [Face.of(card, roster)._replace(label=_tag(roster, seat)) for seat, card in latest]
        draw_cards(canvas, Region(box.x, y + 2, box.width, gallery - 2), cards, WARM)


def _tag(roster: Roster, seat: int) -> Span:
    return f" {roster.names[seat]} ", roster.figure(seat)[1]


def _draw_grid(canvas: Canvas, box: Region, ending: Ending, roster: Roster) -> int:
    """The standings, and beside each player how well they read each of the others."""
    cell = 5 if box.width >= roster.widest + 11 + 5 * len(roster) else 2
    name = min(roster.widest_badge, box.width - 8 - cell * len(roster))
    left = box.x + (box.width - name - 8 - cell * len(roster)) // 2
    grid, key = left + name + 8, say("Who knows whom: markers right a round, out of 4")
    if box.width < NARROW - 2:
        key = say("markers right a round, out of 4")
    canvas.centred(box, box.y, roster.spans(key, WARM.accent))
    read = roster.spans(say("read…"), WARM.dim)
    canvas.spans(grid - 1 - width_of(read), box.y + 1, read)
    for row, standing in enumerate(ending.standings):
        y = box.y + 2 + row
        canvas.text(grid + row * cell + (cell - 2) // 2, box.y + 1, *roster.figure(standing.seat))
        canvas.text(left, y, "★" if standing.won else "", WARM.accent)
        canvas.spans(left + 2, y, roster.badge(standing.seat), name)
        canvas.text(grid - 5, y, f"{standing.field:>3}", WARM.strong)
        for place, reading in enumerate(standing.readings):
            text, ink = "·", WARM.dim
            if reading:
                text = reading.average if cell > 2 else str(reading.rounded)
                ink = HEAT[reading.rounded]
            canvas.text(grid + place * cell, y, text.center(cell - 1), ink)
    return box.y + 2 + len(roster)


class CrowdLayout(NamedTuple):
    standings: Size
    readers: Size
    """Both are in entries, across and down."""

    @property
    def height(self) -> int:
        return self.standings.height + 1 + self.readers.height

    @classmethod
    def of(cls, room: Size, ending: Ending, roster: Roster) -> "CrowdLayout":
        """Where not all fits, the standings keep two thirds of the rows."""
        entry = min(_NARROWEST_STANDING, _MARKS + roster.widest_badge + _FIELD)
        across = min(5, max(1, room.width // entry))
        pairs = 2 if room.width >= 2 * _NARROWEST_READING else 1
        down = min(ceil(len(ending.standings) / across), max(1, room.height * 2 // 3))
        readers = min(ceil(len(ending.best_readers or ()) / pairs), max(0, room.height - down - 1))
        return cls(Size(across, down), Size(pairs, readers))


def _draw_crowd(
    canvas: Canvas, box: Region, layout: CrowdLayout, ending: Ending, roster: Roster
) -> int:
    """Returns the row below. The viewer is in the standings, even if they are cut short."""
    (across, down), shown = layout.standings, list(ending.standings[: layout.standings.area])
    for own in (each for each in ending.standings if each.is_own and each not in shown):
        shown[-1] = own
    slot = min(box.width // across, _MARKS + roster.widest_badge + _FIELD + 2)
    left = column(box, slot * across).x
    for number, each in enumerate(shown):
        x, y = left + number // down * slot, box.y + number % down
        marks = f"{'★' if each.won else ''}{'▸' if each.is_own else ' '}".rjust(_MARKS)
        canvas.text(x, y, marks, WARM.accent)
        name = min(roster.widest_badge, slot - _MARKS - _FIELD + 1)
        canvas.spans(x + _MARKS, y, roster.badge(each.seat), name)
        canvas.text(x + _MARKS + name, y, f"{each.field:>3}", WARM.strong)

    top, (across, down) = box.y + down, layout.readers
    readers = [
        [roster.name(seat), (": ", WARM.dim), *roster.spans(words, WARM.dim)]
        for seat, words in (ending.best_readers or ())[: layout.readers.area]
    ]
    if readers:
        canvas.centred(box, top, roster.spans(say("Who knew each candidate best"), WARM.accent))
        slot = min(box.width // across, max(map(width_of, readers)) + 3)
        left = column(box, slot * across).x + 1
        for number, spans in enumerate(readers):
            canvas.spans(left + number // down * slot, top + 1 + number % down, spans, slot - 1)
    return box.y + layout.height
