"""A QR code in half blocks. It is dark on light whatever the theme."""

from itertools import zip_longest

from textual.geometry import Region, Size

from gamenight.engine.art.qr import qr_code
from gamenight.engine.words.message import Words, say
from gamenight.tui.terminal.canvas import Canvas, Cell
from gamenight.tui.terminal.display import in_own_colours
from gamenight.tui.widgets.painted import Painted

_SCAN_TO_JOIN = say("Scan to join")
_MARGIN = 2
_BLACK, _WHITE = 0x000000, 0xFFFFFF
_CELLS: dict[tuple[int, int], Cell] = {
    (0, 0): (" ", _BLACK, _WHITE, False),
    (1, 0): ("▀", _BLACK, _WHITE, False),
    (0, 1): ("▄", _BLACK, _WHITE, False),
    (1, 1): (" ", _BLACK, _BLACK, False),
}


def size_for(link: str) -> Size:
    side = len(qr_code(link).matrix) + 2 * _MARGIN
    return Size(side, (side + 1) // 2)


class QrCodeView(Painted[str]):
    def __init__(self, link: str | None = None, caption: Words = _SCAN_TO_JOIN) -> None:
        super().__init__(link)
        self._caption = caption

    def shape(self, link: str) -> object:
        return size_for(link)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return size_for(self.subject).width if self.subject else 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return size_for(self.subject).height + 1 if self.subject else 0

    def paint(self, canvas: Canvas, box: Region, link: str) -> None:
        rows = list(map(tuple, qr_code(link).matrix_iter(border=_MARGIN)))
        left = (box.width - size_for(link).width) // 2
        for y, (upper, lower) in enumerate(zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])):
            cells = (_CELLS[pair] for pair in zip(upper, lower, strict=True))
            canvas.put(left, y, in_own_colours(cells))
        words = [(self.app.text(self._caption), self.app.palette.accent)]
        canvas.centred(box, size_for(link).height, words)
