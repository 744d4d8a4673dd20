"""Between encounters: where the traveller is, the die, and the player's own pack."""

from textual.geometry import Region

from gamenight.engine.life_choice.screen.parts import Camp, Hand
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.life_choice.pieces import (
    CARD_COLUMNS,
    DIE_COLUMNS,
    DIE_ROWS,
    draw_die,
    draw_hand,
)
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.roster import Roster

_SCENE_ROWS, _PACK_ROWS = range(6, 17), range(7, 13)
_WORDS_COLUMNS = 20


def draw_camp(canvas: Canvas, box: Region, drawn: Drawn[Camp], hand: Hand | None) -> None:
    """The scene goes above the pack. Where there is room for only one, it is the pack."""
    camp, roster, lit = drawn
    if not hand:
        _draw_scene(canvas, box, camp, roster)
    elif box.height > _SCENE_ROWS[0] + _PACK_ROWS[0]:
        pack_rows = min(_PACK_ROWS[-1], max(_PACK_ROWS[0], box.height // 2))
        scene_rows = min(_SCENE_ROWS[-1], box.height - pack_rows - 1)
        _draw_scene(canvas, Region(box.x, box.y, box.width, scene_rows), camp, roster)
        draw_hand(canvas, box.shrink((scene_rows + 1, 0, 0, 0)), Drawn(hand, roster, lit))
    else:
        beside = box.shrink((0, 0, 0, DIE_COLUMNS + 2))
        if hand.choosing and len(hand.cards) * CARD_COLUMNS > beside.width + 1:
            beside = box
        else:
            _draw_the_die(canvas, box.x, box.y, camp)
        draw_hand(canvas, beside, Drawn(hand, roster, lit))


def _draw_scene(canvas: Canvas, box: Region, camp: Camp, roster: Roster) -> None:
    """A wide picture, the die, and then who is there and how far they have to go."""
    rows = min(box.height, _SCENE_ROWS[-1])
    columns = max(0, min(rows * 4, box.width - DIE_COLUMNS - _WORDS_COLUMNS - 4))
    if columns >= 2 * _SCENE_ROWS[0]:
        canvas.picture(Region(box.x, box.y, columns, rows), camp.art)
        box = box.shrink((0, 0, 0, columns + 2))
    top = box.y + max(0, rows - DIE_ROWS) // 2
    _draw_the_die(canvas, box.x, top, camp)
    words = box.shrink((top - box.y + (rows > DIE_ROWS), 0, 0, DIE_COLUMNS + 2))
    for spans in (
        roster.badge(camp.seat),
        roster.spans(camp.place, ASH.accent),
        roster.spans(camp.to_go, ASH.dim),
        roster.spans(camp.holds, ASH.text),
    ):
        words = words.shrink((canvas.paragraph(words, spans) - words.y, 0, 0, 0))


def _draw_the_die(canvas: Canvas, x: int, y: int, camp: Camp) -> None:
    draw_die(canvas, x, y, camp.dice.face, camp.dice.tumble)
    canvas.clickable(Region(x, y, DIE_COLUMNS, DIE_ROWS), "space")
