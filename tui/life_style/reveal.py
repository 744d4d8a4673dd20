"""Everyone's markers in rows of letters, for where there is no room for their pictures."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region, Size

from gamenight.engine.life_style.screen.parts import Marker, Reveal, Row
from gamenight.engine.life_style.story.wording import ORDINALS
from gamenight.engine.words.message import say
from gamenight.tui.frame.sizes import NARROW, TALL
from gamenight.tui.frame.theme import BAD, DARK, GOOD
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.parts.cards import marker
from gamenight.tui.terminal.canvas import Canvas, Ink, Span, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Fitted
from gamenight.tui.widgets.roster import Roster

FACE_DOWN = Ink(0xB0A094, 0x54463E)
MATCHED = Ink(DARK, GOOD.colour, bold=True)
_PLACES = len(ORDINALS)
IN_WORDS, _BRIEF, _POINTS = 41, 10, 2
"""The columns that a score takes: in words, in brief, and as a bare number."""
_BARE_FIGURE = 3
_OVERHANG = 8
"""The longest reasons run over by this much, so a row is centred as if all did."""
_OTHER_ROWS, _OTHER_ROWS_IF_NARROW = 17, 14
"""What the rest of a screen needs, with pictures, or on a narrow one with a list of them."""


class RowWidths(NamedTuple):
    name: int
    slot: int
    favourite: int
    comment: int

    @property
    def total(self) -> int:
        overhang = _OVERHANG if self.comment == IN_WORDS else 0
        return self.name + _PLACES * self.slot + self.favourite + self.comment + overhang


class RevealLayout(NamedTuple):
    """A table of many players is folded into two columns."""

    columns: int
    rows: int
    widths: RowWidths
    gap: int
    reason_rows: int

    @property
    def height(self) -> int:
        return 1 + self.rows + self.gap + self.reason_rows

    @classmethod
    def of(cls, screen: Size, drawn: Drawn[Reveal]) -> "RevealLayout":
        players, wide = len(drawn.part.rows), screen.width >= NARROW
        room = screen.height - (_OTHER_ROWS if wide else _OTHER_ROWS_IF_NARROW)
        columns = 2 if players > max(4, room) else 1
        widths = row_widths(screen.width // columns - 1, drawn)
        rows, gap = ceil(players / columns), screen.height >= TALL and wide
        spare = max(0, room - rows)
        spoken = max(1, len(reason_lines(drawn, screen.width - 2, spare)))
        return cls(columns, rows, widths, gap, spoken)


def row_widths(width: int, drawn: Drawn[Reveal]) -> RowWidths:
    reveal, roster, _ = drawn
    favourite = 3 if reveal.advanced else 0
    captioned = max(cell_len(roster.text(card.caption)) for card in reveal.cards.each) + 6
    whole_name = roster.widest_badge + 1
    roomiest_first = (
        (whole_name, captioned, IN_WORDS),
        (whole_name, 6, IN_WORDS),
        (whole_name, 4, IN_WORDS),
        (min(whole_name, max(6, width - favourite - 4 * _PLACES - _BRIEF)), 4, _BRIEF),
    )
    fitting = (f for f in roomiest_first if f[0] + _PLACES * f[1] + favourite + f[2] <= width)
    name, slot, comment = next(fitting, (roster.widest_figure + 1, 3, _POINTS))
    return RowWidths(name, slot, favourite, comment)


class RevealView(Fitted[Drawn[Reveal]]):
    def rows(self, drawn: Drawn[Reveal], screen: Size) -> int:
        return RevealLayout.of(screen, drawn).height

    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Reveal]) -> None:
        layout, roster = RevealLayout.of(self.app.size, drawn), drawn.roster
        width = box.width // layout.columns
        margin = max(1, (width - layout.widths.total) // 2)
        for column in range(layout.columns):
            rows = drawn.part.rows[column * layout.rows :][: layout.rows]
            place = Region(column * width + margin, 0, width - margin, 1 + layout.rows)
            draw_rows(canvas, place, rows, layout.widths, roster)
        talk = box.shrink((1 + layout.rows + layout.gap, 1, 0, 1))
        for y, spans in enumerate(reason_lines(drawn, talk.width, layout.reason_rows), talk.y):
            canvas.centred(talk, y, spans)


def draw_rows(
    canvas: Canvas, box: Region, rows: Sequence[Row], widths: RowWidths, roster: Roster
) -> None:
    """Under a line of titles."""
    left = box.x + widths.name
    canvas.text(left, box.y, _titles(widths.slot, roster), WARM.dim)
    for y, row in enumerate(rows, box.y + 1):
        who = roster.badge(row.seat) if widths.name > _BARE_FIGURE else [roster.figure(row.seat)]
        canvas.spans(box.x, y, who, widths.name - 1)
        if row.is_own:
            canvas.text(box.x - 1, y, "▸", WARM.accent)
        end = _draw_markers(canvas, left, y, row, roster, widths.slot) + widths.favourite
        canvas.spans(end, y, comment_on(row, roster, widths.comment), box.right - end)


def reason_lines(drawn: Drawn[Reveal], width: int, rows: int) -> list[tuple[Span, ...]]:
    """The latest reason, and as many before it as fit in these rows."""
    roster, lines = drawn.roster, list[tuple[Span, ...]]()
    for row in (each for each in reversed(drawn.part.rows) if each.why):
        said = wrap((roster.name(row.seat), (f": {roster.text(row.why)}", WARM.text)), width)
        if lines and len(lines) + len(said) > rows:
            break
        lines[:0] = said
    return lines


def _titles(slot: int, roster: Roster) -> str:
    titles = map(roster.text, ORDINALS) if slot > 3 else "1234"
    return "".join(set_cell_size(f"{title:^{min(5, slot - 1)}}", slot) for title in titles)


def _draw_markers(canvas: Canvas, x: int, y: int, row: Row, roster: Roster, slot: int) -> int:
    end = x + _PLACES * slot
    if row.sat_out:
        canvas.text(x, y, roster.text(say("sat out")), WARM.dim)
        return end
    for place, left in enumerate(range(x, end, slot), 1):
        span = ("?".center(slot - 1), FACE_DOWN)
        if place > _PLACES - len(row.markers):
            span = _face_up(row.markers[place - _PLACES - 1], roster, slot - 1)
        canvas.text(left, y, *span, slot - 1)
        if row.joker == place:
            canvas.text(left + slot - 1, y, "★", WARM.accent)
    if row.favourite:
        canvas.text(end, y, f"♥{row.favourite}", WARM.dim if row.favourite_is_alone else BAD)
    return end


def _face_up(shown: Marker, roster: Roster, width: int) -> Span:
    sign = {True: "✓", False: "✗", None: " "}[shown.hit]
    text = f"{shown.letter}{sign}".rjust(min(3, width))
    text = f"{text} {roster.text(shown.caption)}" if width > 5 else text.center(width)
    text = set_cell_size(text, width)
    return (text, WARM.dim) if shown.hit is False else marker(shown.letter, text)


def comment_on(row: Row, roster: Roster, room: int) -> list[Span]:
    in_words = room == IN_WORDS
    if (points := row.points) is not None:
        number = (f"{points:+}", GOOD if points > 0 else BAD) if points else (" 0", WARM.dim)
        why = roster.text(row.points_for if in_words else row.points_in_brief)
        return [number] if room == _POINTS else [number, (f" {why}", WARM.text)]
    if room == _POINTS:
        return []
    if order := " ".join(each.letter for each in row.own_markers):
        text = roster.text(say("you placed {order}", order=order)) if in_words else order
        return [(text, WARM.dim)]
    if row.is_candidate:
        return roster.spans(say("candidate"), WARM.accent)
    return []
