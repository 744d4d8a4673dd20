"""The pictures on the table."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from gamenight.engine.art.art import Art
from gamenight.engine.life_style.screen import parts
from gamenight.engine.words.message import say
from gamenight.tui.frame.theme import DARK
from gamenight.tui.life_style.palette import WARM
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
_SYMBOL = Ink(WARM.accent.colour, WARM.paper)


class Card(NamedTuple):
    """A card in one language."""

    art: Art | None
    """With none, it lies face down."""
    caption: str
    symbol: str
    label: Span
    note: str = ""
    lit: bool = False
    key: str = ""

    @classmethod
    def of(cls, card: parts.Card, roster: Roster, *, lit: bool = False) -> "Card":
        note, key = (
            say("turned") if card.turned else card.place,
            card.control.key if card.control else "",
        )
        caption = roster.text(card.caption)
        return cls(card.art, caption, card.symbol, marker(card.label), roster.text(note), lit, key)


class CardsLayout(NamedTuple):
    """The better of two layouts is the greater."""

    readable: bool
    """Whether the pictures are large enough, and no word of a caption is broken."""
    picture_rows: int
    across: int
    caption_rows: int

    @classmethod
    def of(cls, size: Size, cards: Sequence[Card]) -> "CardsLayout":
        """In one row or two, whichever gives larger pictures."""
        return max(cls._with(size, cards, ceil(len(cards) / rows)) for rows in (1, 2))

    @classmethod
    def _with(cls, size: Size, cards: Sequence[Card], across: int) -> "CardsLayout":
        width, captions = size.width // across - _GAP, [card.caption for card in cards]
        caption_rows = max(2, *(len(wrap(((each, WARM.text),), width)) for each in captions))
        rows = min(width // 2, size.height // ceil(len(cards) / across) - caption_rows)
        # It counts letters and not cells, since Chinese may be broken anywhere.
        longest = max((len(word) for each in captions for word in each.split()), default=0)
        return cls(rows >= _SMALLEST_ROWS and longest <= width, rows, across, caption_rows)


class CardsView(Painted[Drawn[parts.Cards]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[parts.Cards]) -> None:
        cards = [Card.of(x, drawn.roster, lit=drawn.is_lit(x.control)) for x in drawn.part.each]
        draw_cards(canvas, box, cards)


def marker(letter: str, text: str | None = None) -> Span:
    return text or f" {letter} ", Ink(DARK, MARKERS.get(letter, WARM.text.colour), bold=True)


def draw_cards(canvas: Canvas, box: Region, cards: Sequence[Card]) -> None:
    _, rows, across, caption_rows = CardsLayout.of(box.size, cards)
    if rows < _SMALLEST_ROWS:
        _draw_list(canvas, box, cards)
        return
    slot, height = box.width // across, rows + caption_rows
    slot = min(slot, rows * 3 + _GAP) if rows >= _LARGE_ROWS else slot
    top = box.y + (box.height - ceil(len(cards) / across) * height) // 2
    for number, card in enumerate(cards):
        row, place = divmod(number, across)
        x = box.x + (box.width - slot * min(across, len(cards) - row * across) + _GAP) // 2
        _draw_card(
            canvas, Region(x + place * slot, top + row * height, slot - _GAP, height), rows, card
        )


def _draw_card(canvas: Canvas, whole: Region, rows: int, card: Card) -> None:
    width = min(whole.width, rows * 3)
    picture = Region(whole.x + (whole.width - width) // 2, whole.y, width, rows)
    if card.art:
        canvas.picture(picture, card.art)
    else:
        _draw_back(canvas, picture)
    canvas.text(picture.x, picture.y, *card.label)
    if card.symbol:
        canvas.text(picture.right - 2, picture.bottom - 1, f" {card.symbol}", _SYMBOL)
    if card.note:
        canvas.text(
            picture.right - cell_len(card.note) - 2, picture.y, f" {card.note} ", WARM.chosen
        )
    caption = whole.shrink((rows, 0, 0, 0))
    if card.lit:
        canvas.fill(caption, WARM.accent.colour)
    words = [(card.caption, WARM.chosen if card.lit else WARM.text)]
    canvas.paragraph(caption, words, centre=True)
    canvas.clickable(whole, card.key)


def _draw_back(canvas: Canvas, box: Region) -> None:
    canvas.fill(box, _BACK)
    canvas.frame(box, WARM.text)
    canvas.centred(box, box.y + box.height // 2, [("?", WARM.strong)])


def _draw_list(canvas: Canvas, box: Region, cards: Sequence[Card]) -> None:
    across = 2 if box.height < len(cards) else 1
    width = (box.width - 2) // across
    for number, card in enumerate(cards):
        row, place = divmod(number, across)
        line = Region(box.x + 1 + place * width, box.y + row, width, 1)
        caption = (f" {card.caption if card.art else '?'} ", WARM.chosen if card.lit else WARM.text)
        canvas.spans(line.x, line.y, [card.label, caption, (card.note, WARM.accent)], width)
        canvas.clickable(line, card.key)
