"""A picture with words beside it: a spotlight, or the winners."""

from textual.geometry import Region

from gamenight.engine.art.art import Art, picture
from gamenight.engine.game.parts import Spotlight, Winners
from gamenight.engine.words.message import Words
from gamenight.tui.frame.theme import Palette
from gamenight.tui.parts.choices import ChoiceLine, choice_lines, draw_choices
from gamenight.tui.terminal.canvas import Canvas, column, width_of, wrap
from gamenight.tui.widgets.board import Drawn

PICTURE_ROWS = 16
STACKED = 60
"""In fewer columns, things go one above the other."""
_TROPHY = picture("stage", "🏆")


def draw_spotlight(
    canvas: Canvas, box: Region, drawn: Drawn[Spotlight], palette: Palette, margin: int = 0
) -> None:
    """Where room is short, the choices come first, then the text, and then the picture.

    `margin` keeps so many columns on the right free.
    """
    spotlight, roster, lit = drawn
    narrow, text = box.width < STACKED, tuple(roster.spans(spotlight.text, palette.text))
    rows = 5 if narrow else max(box.width // 7, (box.width - 46) // 2)
    rows = min(box.height, PICTURE_ROWS, rows if spotlight.choices.each else box.width // 5)

    def beside(rows: int) -> int:
        return box.width - margin - (rows * 2 + 2 if rows else 0)

    def choices_beside(rows: int) -> list[ChoiceLine]:
        width = box.width if narrow else beside(rows) + (2 if margin else 0)
        return list(choice_lines(Drawn(spotlight.choices, roster, lit), width, palette))

    telling = 1 + len(wrap(text, beside(rows)))
    if (max(rows, telling) if narrow else telling) + len(choices_beside(rows)) > box.height:
        rows = 0
    choices = choices_beside(rows)
    words = draw_beside(canvas, box, spotlight.art, rows) if rows else box
    words = words.shrink((0, margin, 0, 0))
    y = canvas.paragraph(words, roster.spans(spotlight.title, palette.accent))
    y += 1 if not choices and telling < box.height - 1 else 0
    y = canvas.paragraph(words.shrink((y - words.y, 0, len(choices), 0)), text)
    if narrow:
        words, y = box, max(y, box.y + rows)
    top = max(box.y + 1, min(y + 1, box.bottom - len(choices)))
    draw_choices(canvas, words.shrink((top - words.y, 0, 0, 0)), choices, lit)


def draw_beside(canvas: Canvas, box: Region, art: Art, rows: int) -> Region:
    """Draw a square picture on the left of a box, and return the room beside it."""
    canvas.picture(Region(box.x, box.y, rows * 2, rows), art)
    return box.shrink((0, 0, 0, rows * 2 + 2))


def draw_winners(
    canvas: Canvas, box: Region, drawn: Drawn[Winners], palette: Palette, note: Words | None = None
) -> None:
    """With more than one row they get a trophy, and the note."""
    words = drawn.roster.spans(drawn.part.words, palette.strong)
    if box.height <= 1:
        canvas.paragraph(box, words, centre=True)
        return
    box = column(box, box.height * 2 + 2 + max(16, width_of(words)))
    box = draw_beside(canvas, box, _TROPHY, box.height).shrink(((box.height - 2) // 2, 0, 0, 0))
    canvas.text(box.x, canvas.paragraph(box, words), drawn.roster.text(note), palette.dim)
