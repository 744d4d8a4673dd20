"""The question, under its category."""

from textual.geometry import Region, Size

from gamenight.engine.life_style.screen.parts import Asked
from gamenight.tui.frame.sizes import NARROW, ROOMY, TALL
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.terminal.canvas import Canvas, Span, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted


class QuestionView(Painted[Drawn[Asked]]):
    def shape(self, drawn: Drawn[Asked]) -> object:
        return drawn.part.question, drawn.part.meaning

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(self.subject, width)) if self.subject else 0

    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Asked]) -> None:
        for y, line in enumerate(self._lines(drawn, box.width)):
            canvas.centred(box, y, line)

    def _lines(self, drawn: Drawn[Asked], width: int) -> tuple[tuple[Span, ...], ...]:
        """Where rows are scarce, the category is only its symbol before the words."""
        asked, roster, _ = drawn
        words, meaning = (roster.text(asked.question), WARM.strong), tuple[Span, ...]()
        if asked.meaning:
            meaning = (roster.name(asked.meaning[0]), (f": {asked.meaning[1]}", WARM.text))
        lines, said = wrap((words,), width - 2), wrap(meaning, width - 2)
        if len(lines + said) == 1 or self.app.size.height >= (ROOMY if width < NARROW else TALL):
            return (
                ((f"{asked.symbol} {roster.text(asked.category)}", WARM.accent),),
                *lines,
                *said,
            )
        return wrap(((f"{asked.symbol} ", WARM.accent), words), width - 2) + said
