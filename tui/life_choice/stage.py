"""The stage under the road: an encounter, a fork, a roll-off or a challenge."""

from typing import NamedTuple

from msgspec.structs import replace
from textual.geometry import Region, Size

from gamenight.engine.game.parts import ChoiceList, Spotlight
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.words.message import Verbatim, say
from gamenight.tui.frame.sizes import NARROW, TALL, WIDE
from gamenight.tui.life_choice.camp import DIE_COLUMNS, DIE_ROWS, draw_camp, draw_die
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.life_choice.scenery import TILES
from gamenight.tui.parts.spotlight import PICTURE_ROWS, STACKED, draw_beside, draw_spotlight
from gamenight.tui.terminal.canvas import Canvas, Span, width_of
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

_CARDS_BESIDE_THE_LOG = 4
_WIDEST = WIDE
_ROWS_FOR_A_SCENE_AND_THE_ROAD, _ROWS_FOR_A_DILEMMA_AND_THE_ROAD = 24, 34
_ROWS_FOR_EACH_HAND_LINE = (8, 11)
"""From these heights a scene has the hand on one line below it, and on two."""
_A_RIVALS_COLUMNS = 39


class OnStage(NamedTuple):
    stage: parts.Stage
    hand: parts.Hand | None

    def leaves_room_for_the_road(self, screen: Size) -> bool:
        is_long = isinstance(self.stage, parts.Meeting) and any(
            x.tone == "plain" for x in self.stage.spotlight.choices.each
        )
        needed = _ROWS_FOR_A_DILEMMA_AND_THE_ROAD if is_long else _ROWS_FOR_A_SCENE_AND_THE_ROAD
        small = screen.width < NARROW and screen.height < needed
        return not small or isinstance(self.stage, parts.Camp)

    def leaves_room_for_the_log(self, screen: Size) -> bool:
        if screen.width >= WIDE or not isinstance(self.stage, parts.Camp):
            return screen.width >= WIDE
        if screen.width < NARROW:
            return screen.height >= TALL
        hand = self.hand
        return not (hand and hand.choosing and len(hand.cards) > _CARDS_BESIDE_THE_LOG)


class StageView(Painted[Drawn[OnStage]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[OnStage]) -> None:
        (stage, hand), roster, lit = drawn
        box = Region(max(0, box.width - _WIDEST), 0, min(box.width, _WIDEST), box.height)
        spare = sum(box.height >= least for least in _ROWS_FOR_EACH_HAND_LINE)
        above, below = box.split_horizontal(box.height - spare)
        match stage:
            case parts.Fork():
                _draw_fork(canvas, box, Drawn(stage, roster, lit))
            case parts.Challenges():
                _draw_challenges(canvas, above, Drawn(stage, roster, lit))
            case parts.Meeting():
                _draw_meeting(canvas, above, Drawn(stage, roster, lit))
            case Spotlight():
                draw_spotlight(canvas, box, Drawn(stage, roster), ASH)
            case parts.RollOff():
                _draw_roll_off(canvas, box, stage.dice, roster)
            case parts.Camp():
                draw_camp(canvas, box, Drawn(stage, roster, lit), hand)
        if hand and isinstance(stage, parts.Challenges | parts.Meeting):
            food = roster.spans(hand.in_a_line, ASH.text)
            labelled = [(roster.text(say("Your food:")) + " ", ASH.dim), *food]
            canvas.paragraph(below, labelled if width_of(labelled) <= below.area else food)


def _draw_meeting(canvas: Canvas, box: Region, drawn: Drawn[parts.Meeting]) -> None:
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


def _draw_fork(canvas: Canvas, box: Region, drawn: Drawn[parts.Fork]) -> None:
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


def _draw_roll_off(canvas: Canvas, box: Region, dice: parts.Dice, roster: Roster) -> None:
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


def _draw_challenges(canvas: Canvas, box: Region, drawn: Drawn[parts.Challenges]) -> None:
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
