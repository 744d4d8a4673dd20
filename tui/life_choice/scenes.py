"""The moments that take the stage: an encounter, a fork, a roll-off, a challenge."""

from msgspec.structs import replace
from textual.geometry import Region

from gamenight.engine.game.parts import ChoiceList
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.words.message import Verbatim
from gamenight.tui.frame.theme import ASH
from gamenight.tui.life_choice.pieces import DIE_COLUMNS, DIE_ROWS, draw_die
from gamenight.tui.life_choice.scenery import TILES
from gamenight.tui.parts.spotlight import PICTURE_ROWS, STACKED, draw_beside, draw_spotlight
from gamenight.tui.terminal.canvas import Canvas, Span, width_of
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.roster import Roster

_A_RIVALS_COLUMNS = 39


def draw_meeting(canvas: Canvas, box: Region, drawn: Drawn[parts.Meeting]) -> None:
    """On a narrow stage there is no die, and its faces stand for an outcome's name."""
    spotlight, dice, margin = drawn.part.spotlight, drawn.part.dice, 0
    if box.width < STACKED:
        brief = (replace(x, label=Verbatim("")) if x.tag else x for x in spotlight.choices.each)
        spotlight = replace(spotlight, choices=ChoiceList(tuple(brief)))
    elif dice:
        draw_die(canvas, box.right - DIE_COLUMNS - 1, box.y + 1, dice.face, dice.tumble)
        canvas.clickable(Region(box.right - DIE_COLUMNS, box.y, DIE_COLUMNS, DIE_ROWS + 1), "space")
        margin = DIE_COLUMNS + 2
    draw_spotlight(canvas, box, Drawn(spotlight, drawn.roster, drawn.lit), ASH, margin)


def draw_fork(canvas: Canvas, box: Region, drawn: Drawn[parts.Fork]) -> None:
    stacked = box.width < STACKED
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
    (part, roster, _), spotlight = drawn, drawn.part.spotlight
    crowded = len(part.rivals) >= box.height
    if box.width >= STACKED and not crowded:
        box = draw_beside(canvas, box, spotlight.art, min(box.height, PICTURE_ROWS))
    terms = [
        (f"{roster.text(spotlight.title)} ", ASH.accent),
        (roster.text(spotlight.text), ASH.text),
    ]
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
