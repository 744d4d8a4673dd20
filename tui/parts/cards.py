"""Cards with pictures: in one row or two, or as a list where those would be too small."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Control
from gamenight.engine.game.parts import Card, Cards
from gamenight.tui.frame.theme import DARK, Palette
from gamenight.tui.terminal.canvas import Canvas, Ink, Span, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

MARKERS = {"A": 0xFFAFAF, "B": 0xAFD7FF, "C": 0xFFE787, "D": 0xAFE7AF}
_SMALLEST_ROWS = 3
_LARGE_ROWS = 9
"""Cards this tall stay together in the middle, and smaller ones spread to fill the width."""
_GAP = 2
_BACK = 0x9C4118
_PLAIN_MARKER = 0xFFF0DC


class Face(NamedTuple):
    """A card in one language."""

    art: Art | None
    """With none, it lies face down."""
    caption: str
    symbol: str
    label: Span
    note: str
    lit: bool
    key: str

    @classmethod
    def of(cls, card: Card, roster: Roster, lit: Control | None = None) -> "Face":
        caption, note = roster.text(card.caption if card.art else None), roster.text(card.note)
        is_lit, key = (card.control == lit, card.control.key) if card.control else (False, "")
        label = marker(card.label or key) if card.label or key else ("", Ink(0))
        return cls(card.art, caption, card.symbol, label, note, is_lit, key)


class CardsLayout(NamedTuple):
    """The better of two layouts is the greater."""

    readable: bool
    """Whether the pictures are large enough, and no word of a caption is broken."""
    picture_rows: int
    across: int
    caption_rows: int

    @classmethod
    def of(cls, size: Size, cards: Sequence[Face]) -> "CardsLayout":
        """In one row or two, whichever gives larger pictures."""
        return max(cls._with(size, cards, ceil(len(cards) / rows)) for rows in (1, 2))

    @classmethod
    def _with(cls, size: Size, cards: Sequence[Face], across: int) -> "CardsLayout":
        width, captions = size.width // across - _GAP, [card.caption for card in cards]
        caption_rows = max(2, *(len(wrap(((each, Ink(0)),), width)) for each in captions))
        rows = min(width // 2, size.height // ceil(len(cards) / across) - caption_rows)
        # It counts letters and not cells, since Chinese may be broken anywhere.
        longest = max((len(word) for each in captions for word in each.split()), default=0)
        return cls(rows >= _SMALLEST_ROWS and longest <= width, rows, across, caption_rows)


class CardsView(Painted[Drawn[Cards]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Cards]) -> None:
        cards = [Face.of(card, drawn.roster, drawn.lit) for card in drawn.part.each]
        draw_cards(canvas, box, cards, self.app.palette)


def marker(letter: str, text: str | None = None) -> Span:
    return text or f" {letter} ", Ink(DARK, MARKERS.get(letter, _PLAIN_MARKER), bold=True)


def draw_legibly(canvas: Canvas, box: Region, cards: Sequence[Face], palette: Palette) -> None:
    """As a list, sooner than with a word of a caption broken."""
    fits_as_a_list = len(cards) <= 2 * box.height
    is_a_list = fits_as_a_list and not CardsLayout.of(box.size, cards).readable
    (_draw_list if is_a_list else draw_cards)(canvas, box, cards, palette)


def draw_cards(canvas: Canvas, box: Region, cards: Sequence[Face], palette: Palette) -> None:
    _, rows, across, caption_rows = CardsLayout.of(box.size, cards)
    if rows < _SMALLEST_ROWS:
        _draw_list(canvas, box, cards, palette)
        return
    slot, height = box.width // across, rows + caption_rows
    slot = min(slot, rows * 3 + _GAP) if rows >= _LARGE_ROWS else slot
    top = box.y + (box.height - ceil(len(cards) / across) * height) // 2
    for number, card in enumerate(cards):
        row, place = divmod(number, across)
        x = box.x + (box.width - slot * min(across, len(cards) - row * across) + _GAP) // 2
        whole = Region(x + place * slot, top + row * height, slot - _GAP, height)
        draw_card(canvas, whole, rows, card, palette)


def draw_card(canvas: Canvas, whole: Region, rows: int, card: Face, palette: Palette) -> None:
    width = min(whole.width, rows * 3)
    picture = Region(whole.x + (whole.width - width) // 2, whole.y, width, rows)
    if card.art:
        canvas.picture(picture, card.art)
    else:
        canvas.fill(picture, _BACK)
        canvas.frame(picture, palette.text)
        canvas.centred(picture, picture.y + rows // 2, [("?", palette.strong)])
    canvas.text(picture.x, picture.y, *card.label)
    if card.symbol:
        ink = Ink(palette.accent.colour, palette.paper)
        canvas.text(picture.right - 2, picture.bottom - 1, f" {card.symbol}", ink)
    if card.note:
        note = f" {card.note} "
        canvas.text(picture.right - cell_len(note), picture.y, note, palette.chosen)
    caption = whole.shrink((rows, 0, 0, 0))
    if card.lit:
        canvas.fill(caption, palette.accent.colour)
    words = [(card.caption, palette.chosen if card.lit else palette.text)]
    canvas.paragraph(caption, words, centre=True)
    canvas.clickable(whole, card.key)


def _draw_list(canvas: Canvas, box: Region, cards: Sequence[Face], palette: Palette) -> None:
    """If they do not all fit, the arrow keys turn its pages."""
    across = 2 if box.height < len(cards) else 1
    width, room = (box.width - 2) // across, max(1, across * box.height)
    first = next((n for n, card in enumerate(cards) if card.lit), 0) // room * room
    for number, card in enumerate(cards[first : first + room]):
        row, place = divmod(number, across)
        line = Region(box.x + 1 + place * width, box.y + row, width, 1)
        ink = palette.chosen if card.lit else palette.text
        caption = (f" {card.caption if card.art else '?'} ", ink)
        canvas.spans(line.x, line.y, [card.label, caption, (card.note, palette.accent)], width)
        canvas.clickable(line, card.key)
