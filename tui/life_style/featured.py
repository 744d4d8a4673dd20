"""The order that everyone is looking at, as large cards under a line that says whose it is."""

from random import Random
from typing import NamedTuple

from textual.geometry import Region

from gamenight.engine.game.parts import Card
from gamenight.engine.life_style.screen.parts import Featured
from gamenight.engine.life_style.story.wording import ORDINALS
from gamenight.engine.words.message import Words
from gamenight.tui.frame.theme import FIGURES, WARM
from gamenight.tui.parts.cards import Face, draw_cards
from gamenight.tui.terminal.canvas import Canvas, Ink, Span, width_of, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted

_ROWS_FOR_A_TITLE = 6


class OnShow(NamedTuple):
    featured: Featured
    cheer: Words | None
    with_the_reason: bool
    """Whether no other widget has it."""
    confetti_seed: int
    """The confetti falls elsewhere whenever this changes."""


class FeaturedView(Painted[Drawn[OnShow]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[OnShow]) -> None:
        (featured, cheer, with_the_reason, confetti_seed), roster = drawn.part, drawn.roster
        title = roster.spans(featured.title, WARM.strong)
        if featured.why and with_the_reason:
            title += [(": ", WARM.text), *roster.spans(featured.why, WARM.text)]
        lines = wrap(tuple(title), box.width - 2)
        if cheer:
            cheering = wrap(tuple(roster.spans(cheer, WARM.accent)), box.width - 2)
            lines = (*cheering, *(lines if featured.why and with_the_reason else ()))
        if box.height < _ROWS_FOR_A_TITLE and not with_the_reason:
            lines = ()
        for y, line in enumerate(lines, box.y):
            canvas.centred(box, y, line)
        if cheer and lines:
            _draw_confetti(canvas, box, lines[0], confetti_seed)
        face_up = featured.cards.each
        face_down = (Card(None, note=x) for x in ORDINALS[: len(ORDINALS) - len(face_up)])
        cards = [Face.of(each, roster) for each in (*face_down, *face_up)]
        draw_cards(canvas, box.shrink((len(lines), 0, 0, 0)), cards, WARM)


def _draw_confetti(
    canvas: Canvas, box: Region, words: tuple[Span, ...], confetti_seed: int
) -> None:
    luck, beside = Random(confetti_seed), (box.width - width_of(words)) // 2 - 1
    for offset in (each for each in range(1, beside) if luck.random() < 0.45):
        for x in (box.x + beside - offset, box.right - 1 - beside + offset):
            canvas.text(x, box.y, luck.choice("★·♥★♪"), Ink(luck.choice(FIGURES), bold=True))
