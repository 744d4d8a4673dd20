"""The moments that take the stage: an encounter, a fork, a roll-off, a challenge."""

from collections.abc import Iterator

from textual.geometry import Region

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Control
from gamenight.engine.life_choice.screen import parts
from gamenight.tui.frame.theme import BAD, GOOD
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.life_choice.pieces import DIE_COLUMNS, DIE_ROWS, draw_die
from gamenight.tui.life_choice.scenery import TILES
from gamenight.tui.terminal.canvas import Canvas, Span, width_of, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.roster import Roster

_PICTURE_ROWS = 16
_A_RIVALS_COLUMNS = 39
_STACKED = 60
"""On a narrower stage, a scene's parts go one above the other."""
_INDENT = ("    ", ASH.dim)

_OutcomeLine = tuple[list[Span], Control | None]


def draw_meeting(canvas: Canvas, box: Region, drawn: Drawn[parts.Meeting]) -> None:
    """Where room is short, the stakes come first, then the tale, and then the picture."""
    meeting, roster, _ = drawn
    narrow, tale = box.width < _STACKED, tuple(roster.spans(meeting.tale, ASH.text))
    rows = (
        5 if narrow else min(box.height, _PICTURE_ROWS, max(box.width // 7, (box.width - 46) // 2))
    )
    die = DIE_COLUMNS + 2 if meeting.dice and not narrow else 0

    def stakes_beside(rows: int) -> list[_OutcomeLine]:
        beside = box.width - (rows * 2 + 2 if rows and not narrow else 0)
        return list(_outcome_lines(drawn, beside - die + (2 if die else 0), narrow=narrow))

    def needed(rows: int) -> int:
        telling = 1 + len(wrap(tale, box.width - die - (rows * 2 + 2 if rows else 0)))
        return (max(rows, telling) if narrow else telling) + len(stakes_beside(rows))

    rows = rows if needed(rows) <= box.height else 0
    stakes, words = stakes_beside(rows), _beside(canvas, box, meeting.art, rows) if rows else box
    if dice := meeting.dice if die else None:
        draw_die(canvas, box.right - DIE_COLUMNS - 1, box.y + 1, dice.face, dice.tumble)
        canvas.clickable(Region(box.right - DIE_COLUMNS, box.y, DIE_COLUMNS, DIE_ROWS + 1), "space")
        words = words.shrink((0, die, 0, 0))
    canvas.text(words.x, words.y, roster.text(meeting.title), ASH.accent)
    y = canvas.paragraph(words.shrink((1, 0, len(stakes), 0)), tale)
    if narrow:
        words, y = box, max(y, box.y + rows)
    for row, (spans, control) in enumerate(stakes, min(y + 1, box.bottom - len(stakes))):
        canvas.spans(words.x, row, spans)
        if control:
            canvas.clickable(Region(words.x, row, words.width, 1), control.key)


def _outcome_lines(
    drawn: Drawn[parts.Meeting], width: int, *, narrow: bool
) -> Iterator[_OutcomeLine]:
    """A price that does not fit beside its label goes under it."""
    for row in drawn.part.outcomes:
        label = _outcome_label(row, drawn, narrow=narrow)
        ink = ASH.text if row.is_mixed else BAD if row.harmful else GOOD
        price = (drawn.roster.text(row.price), ink)
        if width_of([*label, price]) <= width:
            yield [*label, price], row.control
            continue
        yield label, row.control
        for line in wrap((price,), width - len(_INDENT[0])):
            yield [_INDENT, *line], row.control


def _outcome_label(
    row: parts.OutcomeRow, drawn: Drawn[parts.Meeting], *, narrow: bool
) -> list[Span]:
    text, pointer = drawn.roster.text, "▸" if row.fate == "happened" else " "
    ink = {"open": ASH.strong, "happened": ASH.chosen, "passed": ASH.dim}[row.fate]
    lead = [(f"{pointer}{text(row.faces):<4}" if row.faces else f" {pointer} ", ASH.accent)]
    if row.control:
        lead = [(f" {row.control.key} ", ASH.chosen)]
    elif row.chosen_by:
        lead = [(" " * (3 - len(row.chosen_by)), ASH.dim), *map(drawn.roster.figure, row.chosen_by)]
    label = "" if narrow and row.faces else f" {text(row.label)} "
    return [*lead, (label, ASH.chosen if drawn.is_lit(row.control) else ink), (" ", ASH.dim)]


def draw_arrival(canvas: Canvas, box: Region, arrival: parts.Arrival, roster: Roster) -> None:
    words = _beside(canvas, box, arrival.art, min(box.height, _PICTURE_ROWS, box.width // 5))
    y = canvas.paragraph(words, roster.spans(arrival.title, ASH.accent))
    canvas.paragraph(
        words.shrink((y + 1 - words.y, 0, 0, 0)), roster.spans(arrival.sight, ASH.text)
    )


def draw_fork(canvas: Canvas, box: Region, drawn: Drawn[parts.Fork]) -> None:
    stacked = box.width < _STACKED
    half = box.height // 2 if stacked else box.width // 2
    panels = box.split_horizontal(half) if stacked else box.split_vertical(half)
    for way, panel in zip(drawn.part.ways, panels, strict=True):
        lit = drawn.is_lit(way.control)
        if not stacked:
            panel = Region(panel.x, panel.y, panel.width - 1, min(8, panel.height))
            canvas.frame(panel, ASH.accent if lit else ASH.dim)
            panel = panel.shrink((1, 2, 1, 2))
        lines = _way_lines(way, drawn.roster, panel.width, lit=lit)
        for spared in (2, 2, 3):  # The arrow, the mix of tiles, the meals.
            if len(lines) > (half if stacked else panel.height):
                del lines[spared]
        for y, line in zip(panel.line_range, lines, strict=False):
            canvas.spans(panel.x, y, line, panel.width)
        if way.control:
            canvas.clickable(panel, way.control.key)


def _way_lines(way: parts.Way, roster: Roster, width: int, *, lit: bool) -> list[list[Span]]:
    reached, ink = min(way.steps, len(way.tiles)), ASH.accent if lit else ASH.strong
    first = max(0, reached - (tiles := width // 3))
    arrow = "↑" if way.steps == reached else ""
    key = [(f" {way.control.key} ", ASH.chosen), (" ", ink)] if way.control else []
    title = [*key, (roster.text(way.name), ink), (f", {roster.text(way.length)}", ASH.dim)]
    return [
        title if width_of(title) <= width else title[:-1],  # The tiles show its length too.
        [TILES[kind] for kind in way.tiles[first : first + tiles]],
        [(" " * (3 * (reached - 1 - first) + 1) + arrow, ASH.strong)],
        roster.spans(way.mix, ASH.dim),
        [TILES[way.lands_on], (f" {roster.text(way.landing)}", ASH.strong)],
        roster.spans(way.meals, ASH.text),
    ]


def draw_roll_off(canvas: Canvas, box: Region, dice: parts.Dice, roster: Roster) -> None:
    slot = DIE_COLUMNS + 3
    across = max(1, box.width // slot)
    if len(dice.throws) > across * (box.height // (DIE_ROWS + 1)):
        faces = ([*roster.badge(seat), (f" {face}   ", ASH.strong)] for seat, face in dice.throws)
        canvas.paragraph(box, [] if dice.tumble else [span for each in faces for span in each])
        return
    for number, (seat, face) in enumerate(dice.throws):
        row, place = divmod(number, across)
        area = Region(box.x + place * slot, box.y + row * (DIE_ROWS + 1), DIE_COLUMNS, DIE_ROWS + 1)
        if area.bottom <= box.bottom:
            draw_die(canvas, area.x, area.y, face, dice.tumble + number if dice.tumble else 0)
            canvas.centred(area.grow((0, 1, 0, 1)), area.bottom - 1, [roster.name(seat)])


def draw_challenges(canvas: Canvas, box: Region, drawn: Drawn[parts.Challenges]) -> None:
    part, roster, _ = drawn
    crowded = len(part.rivals) >= box.height
    if box.width >= _STACKED and not crowded:
        box = _beside(canvas, box, part.art, min(box.height, _PICTURE_ROWS))
    terms = [(f"{roster.text(part.title)} ", ASH.accent), (roster.text(part.terms), ASH.text)]
    top = canvas.paragraph(box, terms) + (1 if box.height > len(part.rivals) + 2 else 0)
    across = max(1, box.width // _A_RIVALS_COLUMNS) if crowded else 1
    # If they still do not all fit, the arrow keys scroll them.
    room = across * max(1, box.bottom - top)
    lit = (n for n, x in enumerate(part.rivals) if drawn.lit in (x.for_food, x.for_life))
    first = max(0, (next(lit, 0) if drawn.lit else 0) - room + 1)
    for number, rival in enumerate(part.rivals[first : first + room]):
        row, place = divmod(number, across)
        _draw_rival(canvas, box.x + place * _A_RIVALS_COLUMNS, top + row, rival, drawn)


def _draw_rival(
    canvas: Canvas, left: int, y: int, rival: parts.Rival, drawn: Drawn[parts.Challenges]
) -> None:
    roster, end = drawn.roster, 0
    canvas.spans(left, y, roster.badge(rival.seat))
    for offset, control in ((3, rival.for_food), (16, rival.for_life)):
        if control:
            x = max(end, left + roster.widest + offset)
            ink = ASH.chosen if drawn.is_lit(control) else ASH.text
            label = f" {roster.text(control.label)} "
            end = canvas.spans(x, y, [(f" {control.key} ", ASH.chosen), (label, ink)])
            canvas.clickable(Region(x, y, end - x, 1), control.key)


def _beside(canvas: Canvas, box: Region, art: Art, rows: int) -> Region:
    """Draw a square picture on the left of a box, and return the room beside it."""
    canvas.picture(Region(box.x, box.y, rows * 2, rows), art)
    return box.shrink((0, 0, 0, rows * 2 + 2))
