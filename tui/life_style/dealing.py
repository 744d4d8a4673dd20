"""Around the pictures before a reveal: the question, and a ranking in the making."""

from textual.geometry import Region, Size

from gamenight.engine.life_style.screen.parts import Asked, Slots
from gamenight.engine.life_style.story.wording import ORDINALS
from gamenight.engine.words.message import say
from gamenight.tui.frame.sizes import NARROW, ROOMY, TALL
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.parts.cards import marker
from gamenight.tui.terminal.canvas import Canvas, Span, width_of, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Fitted, Painted


class QuestionView(Fitted[Drawn[Asked]]):
    def rows(self, drawn: Drawn[Asked], screen: Size) -> int:
        return len(self._lines(drawn, screen.width))

    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Asked]) -> None:
        for y, line in enumerate(self._lines(drawn, box.width)):
            canvas.centred(box, y, line)

    def _lines(self, drawn: Drawn[Asked], width: int) -> tuple[tuple[Span, ...], ...]:
        """Where rows are scarce, the category is left out."""
        asked, roster, _ = drawn
        words, meaning = (roster.text(asked.question), WARM.strong), tuple[Span, ...]()
        if asked.meaning:
            meaning = (roster.name(asked.meaning[0]), (f": {asked.meaning[1]}", WARM.text))
        lines, said = wrap((words,), width - 2), wrap(meaning, width - 2)
        if len(lines + said) == 1 or self.app.size.height >= (ROOMY if width < NARROW else TALL):
            category = (f"{asked.symbol} {roster.text(asked.category)}", WARM.accent)
            return (category,), *lines, *said
        return lines + said


class DraftRow(Painted[Drawn[Slots | None]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Slots | None]) -> None:
        if not (slots := drawn.part):
            return
        text = drawn.roster.text
        narrow = box.width < NARROW
        groups: list[tuple[str, list[Span]]] = []
        for place, ordinal in enumerate(ORDINALS, 1):
            label = (f"{place}" if narrow else f"{text(ordinal)} ", WARM.dim)
            joker = ("★" if slots.joker == place else " ", WARM.accent)
            slot = _slot(slots.order[place - 1 : place], next_up=len(slots.order) == place - 1)
            key = slots.jokers[place - 1].key if slots.jokers else "backspace"
            groups.append((key, [label, slot, joker, (" " if narrow else "  ", WARM.dim)]))
        if slots.jokers:
            label = (" ♥" if narrow else text(say("♥ your favourite")) + " ", WARM.dim)
            slot = _slot(slots.favourite or "", next_up=len(slots.order) == len(ORDINALS))
            groups.append(("backspace", [label, slot]))
        x = (box.width - sum(width_of(spans) for _, spans in groups)) // 2
        for key, spans in groups:
            canvas.clickable(Region(x, 0, width_of(spans), 1), key)
            x = canvas.spans(x, 0, spans)


def _slot(letter: str, *, next_up: bool) -> Span:
    if letter:
        return marker(letter)
    return ("[?]", WARM.accent) if next_up else ("[ ]", WARM.dim)
