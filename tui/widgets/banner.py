"""For a watcher's screen, which may be across the room: whose moment it is, in large letters."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from gamenight.engine.words.message import NameOf, Words
from gamenight.tui.frame.sizes import ROOMY
from gamenight.tui.terminal.canvas import Canvas, Span
from gamenight.tui.widgets.painted import Fitted
from gamenight.tui.widgets.roster import Roster

LARGE_ROWS, _COLUMNS = 5, 6
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


@lru_cache(maxsize=64)
def large(text: str) -> list[str]:
    """In Pillow's own small font, which has Latin-1."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("1", (_COLUMNS * len(text), 2 * LARGE_ROWS))
    ImageDraw.Draw(image).text((0, -1), text, 1, ImageFont.load_default_imagefont())

    def glyph(x: int, row: int) -> str:
        upper, lower = (bool(image.getpixel((x, y))) for y in (2 * row, 2 * row + 1))
        return _HALVES[upper, lower]

    return ["".join(glyph(x, row) for x in range(image.width)) for row in range(LARGE_ROWS)]


def fits_large(text: str, width: int) -> bool:
    return _COLUMNS * len(text) <= width and max(text, default="") <= "ÿ"


def draw_large(canvas: Canvas, x: int, y: int, spans: Sequence[Span]) -> None:
    for row in range(LARGE_ROWS):
        canvas.spans(x, y + row, [(large(text)[row], ink) for text, ink in spans if text])


class Banner(Fitted[tuple[Roster, Words]]):
    def rows(self, subject: tuple[Roster, Words], screen: Size) -> int:
        return 1 + LARGE_ROWS if self._large_part(*subject) else 1

    def paint(self, canvas: Canvas, box: Region, subject: tuple[Roster, Words]) -> None:
        (roster, line), ink = subject, self.app.palette.strong
        if not (big := self._large_part(roster, line)):
            canvas.centred(box, 0, roster.spans(line, ink))
            return
        left = (box.width - _COLUMNS * len(roster.text(big))) // 2
        draw_large(canvas, left, 0, roster.spans(big, ink))
        canvas.centred(box, LARGE_ROWS, roster.spans(line, self.app.palette.dim))

    def _large_part(self, roster: Roster, line: Words) -> Words | None:
        """All of it, or its first name, or nothing."""
        size = self.app.size
        if size.height < ROOMY or self.app.display_kind.ascii_only:
            return None
        names = [NameOf(each) for each in roster.language.line(line) if isinstance(each, int)]
        for part in (line, *names[:1]):
            if fits_large(roster.text(part), size.width):
                return part
        return None
