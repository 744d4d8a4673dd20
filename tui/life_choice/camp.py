"""Between encounters: where the traveller is, the die, and the player's own pack."""

from textual.geometry import Region

from gamenight.engine.life_choice.screen.parts import Camp, FoodCard, Hand
from gamenight.engine.words.message import say
from gamenight.tui.frame.theme import BAD, DARK, GOOD
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.terminal.canvas import Canvas, Ink
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.roster import Roster

DIE_COLUMNS, DIE_ROWS = 9, 5
CARD_COLUMNS = 11

_PIPS = {
    1: ("   ", " ● ", "   "),
    2: ("●  ", "   ", "  ●"),
    3: ("●  ", " ● ", "  ●"),
    4: ("● ●", "   ", "● ●"),
    5: ("● ●", " ● ", "● ●"),
    6: ("● ●", "● ●", "● ●"),
    0: ("   ", " ? ", "   "),
}
_IVORY = 0xE8E0D0
_INKS = {"single": ASH.dim, "double": GOOD, "tainted": BAD, "half": ASH.accent}
_SCENE_ROWS, _PACK_ROWS = range(6, 17), range(7, 13)
_WORDS_COLUMNS = 20
_NARROWEST_ENTRY, _WIDEST_ENTRY = 21, 26
"""In columns, for a pack that is shown as a list."""


def draw_die(canvas: Canvas, x: int, y: int, face: int, tumble: int = 0) -> None:
    """A face of 0 is a die that waits to be rolled."""
    if tumble:
        face, x = (tumble * 5) % 6 + 1, x + tumble % 2
    edge = Ink(ASH.paper, _IVORY)  # A theme changes ivory ink and ivory paper differently.
    canvas.text(x, y, "▀" * DIE_COLUMNS, edge)
    for row, pips in enumerate(_PIPS[face], y + 1):
        canvas.text(x, row, f"  {' '.join(pips)}  ", Ink(DARK, _IVORY, bold=True))
    canvas.text(x, y + DIE_ROWS - 1, "▄" * DIE_COLUMNS, edge)


def _draw_hand(canvas: Canvas, box: Region, drawn: Drawn[Hand]) -> None:
    """As cards if they fit, and else as a list."""
    cards, text = drawn.part.cards, drawn.roster.text
    if not cards:
        canvas.text(box.x, box.y + min(2, box.height - 1), text(say("Your pack is empty.")), BAD)
        return
    rows = min(box.height - 2, max(5, min(10, (box.width // len(cards) - 1) // 2)))
    slot = max(CARD_COLUMNS, rows * 2 + 1)
    as_cards = len(cards) * slot <= box.width + 1 and rows >= 3
    across = len(cards) if as_cards else max(1, box.width // _NARROWEST_ENTRY)
    lit = next(
        (x for x in cards if x.control and (x.control.chosen or drawn.is_lit(x.control))), None
    )
    first = max(0, (cards.index(lit) if lit else 0) // across - box.height + 1) * across
    for number, card in enumerate(cards[first : first + across * box.height]):
        key, ink = card.control.key if card.control else "", ASH.chosen if card is lit else ASH.text
        note = card.effect if card.effect and drawn.part.choosing else card.worth
        name, worth = (text(card.name), ink), (text(note), _INKS[card.kind])
        if as_cards:
            area = Region(box.x + number * slot, box.y, slot - 1, rows + 2)
            _draw_card(canvas, area, card)
            canvas.text(area.x, area.y, f" {key} " if key else "", ASH.chosen)
            canvas.centred(area, area.bottom - 2, [name])
            canvas.centred(area, area.bottom - 1, [worth])
        else:
            row, place = divmod(number, across)
            entry = min(_WIDEST_ENTRY, box.width // across)
            area = Region(box.x + place * entry, box.y + row, entry - 1, 1)
            line = [(f"{key:1} ", ASH.accent), name, (" ", ink), worth]
            canvas.spans(area.x, area.y, line, area.width + 1)
        if key:
            canvas.clickable(area, key)


def _draw_card(canvas: Canvas, area: Region, card: FoodCard) -> None:
    picture = area.shrink((0, 0, 2, 0))
    canvas.picture(picture, card.art)
    for y in picture.line_range if card.kind == "half" else ():
        bite = picture.width // 2 + y % 2
        canvas.text(picture.x + bite, y, "░" * (picture.width - bite), Ink(ASH.panel, ASH.paper))


def draw_camp(canvas: Canvas, box: Region, drawn: Drawn[Camp], hand: Hand | None) -> None:
    """The scene goes above the pack. Where there is room for only one, it is the pack."""
    camp, roster, lit = drawn
    if not hand:
        _draw_scene(canvas, box, camp, roster)
    elif box.height > _SCENE_ROWS[0] + _PACK_ROWS[0]:
        pack_rows = min(_PACK_ROWS[-1], max(_PACK_ROWS[0], box.height // 2))
        scene_rows = min(_SCENE_ROWS[-1], box.height - pack_rows - 1)
        _draw_scene(canvas, Region(box.x, box.y, box.width, scene_rows), camp, roster)
        _draw_hand(canvas, box.shrink((scene_rows + 1, 0, 0, 0)), Drawn(hand, roster, lit))
    else:
        beside = box.shrink((0, 0, 0, DIE_COLUMNS + 2))
        if hand.choosing and len(hand.cards) * CARD_COLUMNS > beside.width + 1:
            beside = box
        else:
            _draw_the_die(canvas, box.x, box.y, camp)
        _draw_hand(canvas, beside, Drawn(hand, roster, lit))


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
