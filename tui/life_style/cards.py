"""The question and its pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rich.cells import cell_len
from textual.geometry import Region

from gamenight.engine.life_style.cards import Picture, Question
from gamenight.tui.shell import Shell
from gamenight.tui.theme import DARK, WARM
from gamenight.tui.widgets.canvas import Canvas, Ink, Span, Target, wrap

MARKERS = {"A": 0xFFAFAF, "B": 0xAFD7FF, "C": 0xFFE787, "D": 0xAFE7AF}
ORDINALS = ("1st", "2nd", "3rd", "4th")
_SMALLEST_ROWS = 3


@dataclass(frozen=True)
class Card:
    picture: Picture
    label: Span
    note: str = ""
    lit: bool = False
    on_click: Target | None = None


def marker(letter: str, text: str | None = None) -> Span:
    return text or f" {letter} ", Ink(DARK, MARKERS.get(letter, WARM.text.colour), bold=True)


def draw_question(canvas: Canvas, box: Region, question: Question) -> Region:
    """Returns the room that is left below."""
    category = question.category
    words = ((question.text, WARM.strong),)
    heading = (f"{category.symbol} {category.name}", WARM.accent)
    area = box.shrink((box.height > 26, 1, 0, 1))
    if len(wrap(words, area.width)) == 1 or box.height > 22:
        canvas.centred(area, area.y, [heading])
        bottom = canvas.paragraph(area.shrink((1, 0, 0, 0)), words, centre=True)
    else:
        bottom = canvas.paragraph(area, [(f"{category.symbol} ", WARM.accent), *words], centre=True)
    return box.shrink((bottom - box.y + (box.height > 26), 0, 0, 0))


def draw_cards(shell: Shell, canvas: Canvas, box: Region, cards: Sequence[Card]) -> None:
    """In one row or two, whichever gives larger pictures, or as a list if there is no room."""
    _, rows, across, captions = max(_fit(box, cards, ceil(len(cards) / n)) for n in (1, 2))
    if rows < _SMALLEST_ROWS:
        _draw_list(canvas, box, cards)
        return
    slot = min(box.width // across, rows * 3 + 2) if rows > 8 else box.width // across
    gap = 2
    width = min(slot - gap, rows * 3)
    top = box.y + (box.height - ceil(len(cards) / across) * (rows + captions)) // 2
    for number, card in enumerate(cards):
        row, place = divmod(number, across)
        x = box.x + (box.width - slot * min(across, len(cards) - row * across) + gap) // 2
        whole = Region(x + place * slot, top + row * (rows + captions), slot - gap, rows + captions)
        picture = Region(whole.x + (whole.width - width) // 2, whole.y, width, rows)
        shell.picture(canvas, picture, card.picture.art)
        canvas.text(picture.x, picture.y, *card.label)
        if card.note:
            canvas.text(
                picture.right - len(card.note) - 2, picture.y, f" {card.note} ", WARM.chosen
            )
        caption = whole.shrink((rows, 0, 0, 0))
        if card.lit:
            canvas.fill(caption, WARM.accent.colour)
        words = [(card.picture.caption, WARM.chosen if card.lit else WARM.text)]
        canvas.paragraph(caption, words, centre=True)
        if card.on_click:
            canvas.clickable(whole, card.on_click)


def _fit(box: Region, cards: Sequence[Card], across: int) -> tuple[bool, int, int, int]:
    """Whether words stay whole, a picture's rows, the cards across, and a caption's rows."""
    slot = box.width // across
    width = slot - 2
    captions = max(len(wrap(((card.picture.caption, WARM.text),), width)) for card in cards)
    captions = max(captions, 2)
    rows = min(width // 2, box.height // ceil(len(cards) / across) - captions)
    words = (word for card in cards for word in card.picture.caption.split())
    readable = rows >= _SMALLEST_ROWS and max(map(cell_len, words), default=0) <= width
    return readable, rows, across, captions


def _draw_list(canvas: Canvas, box: Region, cards: Sequence[Card]) -> None:
    across = 2 if box.height < len(cards) else 1
    width = (box.width - 2) // across
    for number, card in enumerate(cards):
        row, place = divmod(number, across)
        line = Region(box.x + 1 + place * width, box.y + row, width, 1)
        caption = (f" {card.picture.caption} ", WARM.chosen if card.lit else WARM.text)
        canvas.spans(line.x, line.y, [card.label, caption, (card.note, WARM.accent)], width)
        if card.on_click:
            canvas.clickable(line, card.on_click)
