"""The two piles of questions. Before the first round they come with what the game is about."""

from typing import NamedTuple

from textual.geometry import Region

from gamenight.engine.art.art import picture
from gamenight.engine.game.parts import Card
from gamenight.engine.life_style.screen.parts import Pile, Piles
from gamenight.engine.words.message import NameOf, filled, say
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.parts.cards import CardsLayout, Face, draw_cards
from gamenight.tui.terminal.canvas import Canvas, Ink, column
from gamenight.tui.widgets.blocks import lettering
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

_BACKS = (0x87402F, 0x2F5F70)
_PILE_ROWS, _FACE_UP_ROWS, _MOST_STEP_ROWS = 7, 6, 14
_STEPS = (
    (picture("dusk", "🤔 ^❓"), say("{who} ranks four pictures in secret")),
    (picture("mist", "🔮"), say("The others guess that order")),
    (picture("stage", "🎯"), say("Each match moves you one field")),
)


class OnOffer(NamedTuple):
    piles: Piles
    candidate: int
    is_the_viewer: bool
    is_the_first_round: bool


class PilesView(Painted[Drawn[OnOffer]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[OnOffer]) -> None:
        (piles, candidate, is_the_viewer, is_the_first_round), roster = drawn.part, drawn.roster
        who, is_drawn_from = NameOf(candidate), any(pile.face_up for pile in piles.each)
        steps = [Face.of(Card(art, filled(words, who=who)), roster) for art, words in _STEPS]
        gap = int(box.height > _PILE_ROWS + _MOST_STEP_ROWS)
        above = 1 + gap if box.height > _PILE_ROWS else 0
        room = column(box, 110, min(_MOST_STEP_ROWS, box.height - above - _PILE_ROWS - gap - 1))
        invites = is_the_first_round and not is_drawn_from
        step_rows = room.height if invites and CardsLayout.of(room.size, steps).readable else 0
        pile_rows = _PILE_ROWS + (_FACE_UP_ROWS if is_drawn_from else 0)
        spare = box.height - above - step_rows - gap - pile_rows
        y = max(0, (spare + 1) // 2)
        if above:
            title = say("How well do you know {who}?", who=who)
            title = say("How well do they know you?") if is_the_viewer else title
            canvas.centred(box, y, roster.spans(title, WARM.accent))
        if step_rows:
            draw_cards(canvas, Region(room.x, y + above, room.width, step_rows), steps, WARM)
        below = column(box.shrink((y + above + step_rows + gap, 0, 0, 0)), 64)
        halves = below.split_vertical(below.width // 2)
        for pile, colour, half in zip(piles.each, _BACKS, halves, strict=True):
            _draw_pile(canvas, half, pile, colour, roster)


def _draw_pile(canvas: Canvas, box: Region, pile: Pile, colour: int, roster: Roster) -> None:
    back = column(Region(box.x, box.y, box.width, _PILE_ROWS), 20)
    canvas.fill(back.translate((1, 0)), WARM.panel)
    canvas.fill(back, colour)
    canvas.frame(back, Ink(0xFFD7AF))
    for y, row in enumerate(lettering(str(pile.number)), back.y + 1):
        canvas.centred(back, y, [(row, WARM.strong)])
    left = say("Pile {pile}: {cards} left", pile=pile.number, cards=pile.left)
    canvas.centred(back, back.y + 5, roster.spans(left, WARM.text))
    canvas.clickable(back, str(pile.number))
    face_up = box.shrink((_PILE_ROWS + 1, 1, 0, 1))
    canvas.paragraph(face_up, roster.spans(pile.face_up, WARM.dim), centre=True)
