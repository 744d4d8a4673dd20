"""The end of the game: who won, and who knows whom. A crowd is put in columns."""

from math import ceil
from typing import ClassVar, NamedTuple

from textual import getters
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Region, Size

from gamenight.engine.life_style.screen.parts import Ending, Track
from gamenight.engine.words.message import say
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.sizes import NARROW
from gamenight.tui.life_style.palette import HEAT, WARM
from gamenight.tui.life_style.track import draw_track, track_rows
from gamenight.tui.parts.cards import Face, draw_cards
from gamenight.tui.parts.spotlight import draw_winners
from gamenight.tui.terminal.canvas import Canvas, Span, column, width_of, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.key_bar import Keyed, key_label
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

_GALLERY_ROWS = 9
_MARKS, _FIELD = 3, 3
_WIDEST = 130


class EndingView(Painted[Drawn[tuple[Ending, Track]]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[tuple[Ending, Track]]) -> None:
        _draw_ending(canvas, box, *drawn.part, drawn.roster)

    def shape(self, drawn: Drawn[tuple[Ending, Track]]) -> object:
        return drawn

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if not self.subject:
            return 0
        (ending, _), roster, _ = self.subject
        return max(container.height, _needed(min(_WIDEST, width - 2), ending, roster))


class EndingPane(Keyed, VerticalScroll):
    """An ending that is taller than the window is scrolled, and never cut."""

    app = getters.app(PlayerApp)

    BINDINGS: ClassVar = [
        Binding("up", "by(-1)", key_label("scroll")),
        Binding("down", "by(1)", key_label("scroll")),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.show_vertical_scrollbar

    def watch_show_vertical_scrollbar(self) -> None:
        self.app.changed()  # The footer has the keys only while there is something to scroll.

    def action_by(self, lines: int) -> None:
        self.scroll_relative(y=lines, animate=False)


def _findings(width: int, ending: Ending, roster: Roster) -> list[tuple[Span, ...]]:
    found = (tuple(roster.spans(each, WARM.text)) for each in ending.findings)
    return [line for spans in found for line in wrap(spans, width)]


def _needed(width: int, ending: Ending, roster: Roster) -> int:
    """The rows of the standings and the findings, and one more."""
    crowd = CrowdLayout.of(width, ending, roster)
    return (crowd.height if crowd else len(roster) + 2) + 1 + len(_findings(width, ending, roster))


def _draw_ending(
    canvas: Canvas, box: Region, ending: Ending, figures: Track, roster: Roster
) -> None:
    """The grid and the findings always. The podium, the track and the pictures if they fit."""
    box = column(box, _WIDEST)
    found, crowd = _findings(box.width, ending, roster), CrowdLayout.of(box.width, ending, roster)
    needed = _needed(box.width, ending, roster)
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
        canvas.centred(box, y, line)
        y += 1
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
    """In entries, across and down."""
    readers: list[list[tuple[Span, ...]]]
    """The lines of each column."""

    @property
    def height(self) -> int:
        return self.standings.height + 1 + max(map(len, self.readers))

    @classmethod
    def of(cls, width: int, ending: Ending, roster: Roster) -> "CrowdLayout | None":
        """As many columns as cut no name and no line."""
        if ending.best_readers is None:
            return None
        across = min(5, max(1, width // (_MARKS + roster.widest_badge + _FIELD)))
        entries = [
            (roster.name(seat), (": ", WARM.dim), *roster.spans(words, WARM.dim))
            for seat, words in ending.best_readers
        ]
        pairs = 2 if 2 * max(map(width_of, entries), default=0) + 1 < width else 1
        lines = [line for each in entries for line in wrap(each, width - 1)]
        down = ceil(len(lines) / pairs)
        readers = [lines[number * down :][:down] for number in range(pairs)]
        return cls(Size(across, ceil(len(ending.standings) / across)), readers)


def _draw_crowd(
    canvas: Canvas, box: Region, layout: CrowdLayout, ending: Ending, roster: Roster
) -> int:
    """Returns the row below."""
    across, down = layout.standings
    slot = min(box.width // across, _MARKS + roster.widest_badge + _FIELD + 3)
    left = column(box.grow((0, 1, 0, 1)), slot * across).x
    for number, each in enumerate(ending.standings):
        x, y = left + number // down * slot, box.y + number % down
        marks = f"{'★' if each.won else ''}{'▸' if each.is_own else ' '}".rjust(_MARKS)
        canvas.text(x, y, marks, WARM.accent)
        canvas.spans(x + _MARKS, y, roster.badge(each.seat))
        canvas.text(x + _MARKS + roster.widest_badge, y, f"{each.field:>3}", WARM.strong)

    if lines := [line for each in layout.readers for line in each]:
        top, across = box.y + down, len(layout.readers)
        canvas.centred(box, top, roster.spans(say("Who knew each candidate best"), WARM.accent))
        slot = min(box.width // across, max(map(width_of, lines)) + 3)
        left = column(box, slot * across).x
        for number, readers in enumerate(layout.readers):
            for y, line in enumerate(readers, top + 1):
                canvas.spans(left + number * slot, y, line)
    return box.y + layout.height
