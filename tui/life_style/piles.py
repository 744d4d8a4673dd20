"""The two piles of question cards."""

from textual.geometry import Region

from gamenight.engine.life_style.screen.parts import Piles
from gamenight.engine.words.message import say
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.terminal.canvas import Canvas, Ink, column
from gamenight.tui.widgets.blocks import lettering
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted

_BACKS = (0x87402F, 0x2F5F70)


class PilesView(Painted[Drawn[Piles]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Piles]) -> None:
        piles, roster = drawn.part.each, drawn.roster
        box = column(box, 76, 15 if any(pile.face_up for pile in piles) else 8)
        for pile, colour, half in zip(
            piles, _BACKS, box.split_vertical(box.width // 2), strict=True
        ):
            back = column(Region(half.x, half.y + 1, half.width, 7), 20)
            canvas.fill(back.translate((1, 0)), WARM.panel)
            canvas.fill(back, colour)
            canvas.frame(back, Ink(0xFFD7AF))
            for y, row in enumerate(lettering(str(pile.number)), back.y + 1):
                canvas.centred(back, y, [(row, WARM.strong)])
            left = say("Pile {pile}: {cards} left", pile=pile.number, cards=pile.left)
            canvas.centred(back, back.y + 5, roster.spans(left, WARM.text))
            canvas.clickable(back, str(pile.number))
            canvas.paragraph(
                half.shrink((9, 1, 0, 1)), roster.spans(pile.face_up, WARM.dim), centre=True
            )
