"""The small things on the table: dice and Food cards."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from gamenight.engine.life_choice import sights
from gamenight.engine.life_choice.food import Food
from gamenight.engine.life_choice.wording import worth
from gamenight.tui.frame.theme import ASH, BAD, DARK, GOOD
from gamenight.tui.terminal.canvas import Canvas, Ink, Span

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
_INKS = {"single": ASH.dim, "double": GOOD, "tainted": BAD}


def draw_die(canvas: Canvas, x: int, y: int, face: int, tumble: int = 0) -> None:
    """A face of 0 is a die that waits to be rolled."""
    if tumble:
        face, x = (tumble * 5) % 6 + 1, x + tumble % 2
    canvas.text(x, y, "▄" * DIE_COLUMNS, Ink(_IVORY))
    for row, pips in enumerate(_PIPS[face], y + 1):
        canvas.text(x, row, f"  {' '.join(pips)}  ", Ink(DARK, _IVORY, bold=True))
    canvas.text(x, y + DIE_ROWS - 1, "▀" * DIE_COLUMNS, Ink(_IVORY))


def kind_of(card: Food, hand: Sequence[Food]) -> Span:
    return worth(card, hand), _INKS[card.kind] if card in hand else ASH.accent


def draw_hand(
    canvas: Canvas,
    box: Region,
    cards: Sequence[Food],
    hand: Sequence[Food],
    keys: Mapping[int, str],
    lit: int | None,
) -> None:
    """As cards if they fit, and else as a list. `keys` and `lit` go by card id."""
    if not cards:
        canvas.text(box.x, box.y + min(2, box.height - 1), "Your pack is empty.", BAD)
        return
    rows = min(box.height - 2, max(5, min(10, (box.width // len(cards) - 1) // 2)))
    slot = max(CARD_COLUMNS, rows * 2 + 1)
    as_cards = len(cards) * slot <= box.width + 1 and rows >= 3
    across = len(cards) if as_cards else max(1, box.width // 21)
    at = next((n for n, card in enumerate(cards) if card.id == lit), 0)
    first = max(0, at // across - box.height + 1) * across
    for number, card in enumerate(cards[first : first + across * box.height]):
        key, ink = keys.get(card.id, ""), ASH.chosen if card.id == lit else ASH.text
        if as_cards:
            area = Region(box.x + number * slot, box.y, slot - 1, rows + 2)
            _draw_card(canvas, area, card, half_eaten=card not in hand)
            canvas.text(area.x, area.y, f" {key} " * bool(key), ASH.chosen)
            canvas.centred(area, area.bottom - 2, [(card.name, ink)])
            canvas.centred(area, area.bottom - 1, [kind_of(card, hand)])
        else:
            area = Region(box.x + number % across * 21, box.y + number // across, 20, 1)
            line = [(f"{key:1} ", ASH.accent), (card.name, ink), (" ", ink), kind_of(card, hand)]
            canvas.spans(area.x, area.y, line, area.width + 1)
        if key:
            canvas.clickable(area, key)


def _draw_card(canvas: Canvas, area: Region, card: Food, *, half_eaten: bool) -> None:
    picture = area.shrink((0, 0, 2, 0))
    canvas.picture(picture, sights.food(card))
    for y in picture.line_range if half_eaten else ():
        bite = picture.width // 2 + y % 2
        canvas.text(picture.x + bite, y, "░" * (picture.width - bite), Ink(ASH.panel, ASH.paper))


def hand_line(
    cards: Sequence[Food], hand: Sequence[Food], label: str = "Your food: "
) -> list[Span]:
    marks = {"single": "", "double": " ×2", "tainted": " ✗"}
    names = (card.name + (marks[card.kind] if card in hand else " ½") for card in cards)
    return [(label, ASH.dim), (", ".join(names) or "none", ASH.text)]
