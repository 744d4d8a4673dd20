"""The two piles of question cards."""

from textual.geometry import Region

from gamenight.engine.life_style.view import Choosing
from gamenight.tui.frame.theme import WARM
from gamenight.tui.terminal.canvas import Canvas, Ink, column
from gamenight.tui.widgets.blocks import lettering
from gamenight.tui.widgets.painted import Painted

_BACKS = (0x87402F, 0x2F5F70)


class Piles(Painted[Choosing]):
    def paint(self, canvas: Canvas, box: Region, piles: Choosing) -> None:
        box = column(box, 76, 15 if any(piles.face_up) else 8)
        for pile, half in enumerate(box.split_vertical(box.width // 2)):
            back = column(Region(half.x, half.y + 1, half.width, 7), 20)
            canvas.fill(back.translate((1, 0)), WARM.panel)
            canvas.fill(back, _BACKS[pile])
            canvas.frame(back, Ink(0xFFD7AF))
            for y, row in enumerate(lettering(str(pile + 1)), back.y + 1):
                canvas.centred(back, y, [(row, WARM.strong)])
            canvas.centred(
                back, back.y + 5, [(f"Pile {pile + 1}: {piles.piles[pile]} left", WARM.text)]
            )
            canvas.clickable(back, str(pile + 1))
            if last := piles.face_up[pile]:
                words = [(f"{last.category.symbol} {last.text}", WARM.dim)]
                canvas.paragraph(half.shrink((9, 1, 0, 1)), words, centre=True)
