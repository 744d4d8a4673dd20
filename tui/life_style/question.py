"""The question, under its category."""

from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.engine.life_style.cards import Question
from gamenight.tui.frame.sizes import NARROW, ROOMY, TALL
from gamenight.tui.frame.theme import WARM
from gamenight.tui.terminal.canvas import Canvas, Span, wrap
from gamenight.tui.widgets.painted import Painted


class Asked(NamedTuple):
    question: Question
    meaning: tuple[Span, ...] = ()
    """What the candidate has said of the pictures."""


class QuestionView(Painted[Asked]):
    def shape(self, asked: Asked) -> object:
        return asked

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(self.subject, width)) if self.subject else 0

    def paint(self, canvas: Canvas, box: Region, asked: Asked) -> None:
        for y, line in enumerate(self._lines(asked, box.width)):
            canvas.centred(box, y, line)

    def _lines(self, asked: Asked, width: int) -> tuple[tuple[Span, ...], ...]:
        """Where rows are scarce, the category is only its symbol before the words."""
        category, words = asked.question.category, (asked.question.text, WARM.strong)
        lines, said = wrap((words,), width - 2), wrap(asked.meaning, width - 2)
        if len(lines + said) == 1 or self.app.size.height >= (ROOMY if width < NARROW else TALL):
            return (((f"{category.symbol} {category.name}", WARM.accent),), *lines, *said)
        return wrap(((f"{category.symbol} ", WARM.accent), words), width - 2) + said
