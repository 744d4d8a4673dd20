"""The question, under its category."""

from textual.geometry import Region, Size

from gamenight.engine.life_style.cards import Question
from gamenight.tui.sizes import NARROW, ROOMY, TALL
from gamenight.tui.theme import WARM
from gamenight.tui.widgets.canvas import Canvas, Span, wrap
from gamenight.tui.widgets.painted import Painted


class QuestionView(Painted[Question]):
    def shape(self, question: Question) -> object:
        return question

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(self.subject, width)) if self.subject else 0

    def paint(self, canvas: Canvas, box: Region, question: Question) -> None:
        for y, line in enumerate(self._lines(question, box.width)):
            canvas.centred(box, y, line)

    def _lines(self, question: Question, width: int) -> tuple[tuple[Span, ...], ...]:
        """Where rows are scarce, the category is only its symbol before the words."""
        category, words = question.category, (question.text, WARM.strong)
        lines = wrap((words,), width - 2)
        if len(lines) == 1 or self.app.size.height >= (ROOMY if width < NARROW else TALL):
            return (((f"{category.symbol} {category.name}", WARM.accent),), *lines)
        return wrap(((f"{category.symbol} ", WARM.accent), words), width - 2)
