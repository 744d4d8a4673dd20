"""A list of choices, each with its key and with what comes of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.geometry import Region

from gamenight.engine.game.controls import Control
from gamenight.engine.game.parts import Choice, ChoiceList
from gamenight.tui.frame.theme import BAD, GOOD, Palette
from gamenight.tui.terminal.canvas import Canvas, Span, width_of, wrap
from gamenight.tui.widgets.board import Drawn

_INDENT = "    "


class ChoiceLine(NamedTuple):
    spans: list[Span]
    control: Control | None


def choice_lines(drawn: Drawn[ChoiceList], width: int, palette: Palette) -> Iterator[ChoiceLine]:
    """A detail that does not fit beside its label goes under it."""
    for choice in drawn.part.each:
        label = _label(choice, drawn, palette)
        ink = {"plain": palette.text, "good": GOOD, "bad": BAD}[choice.tone]
        detail = (drawn.roster.text(choice.detail), ink)
        if width_of([*label, detail]) <= width:
            yield ChoiceLine([*label, detail], choice.control)
            continue
        yield ChoiceLine(label, choice.control)
        for line in wrap((detail,), width - len(_INDENT)):
            yield ChoiceLine([(_INDENT, palette.dim), *line], choice.control)


def draw_choices(
    canvas: Canvas, box: Region, lines: Sequence[ChoiceLine], lit: Control | None
) -> None:
    """If they do not all fit, the arrow keys scroll them."""
    at = max((n for n, line in enumerate(lines) if lit and line.control == lit), default=0)
    first = max(0, at + 1 - box.height)
    for y, (spans, control) in zip(box.line_range, lines[first:], strict=False):
        canvas.spans(box.x, y, spans)
        if control:
            canvas.clickable(Region(box.x, y, box.width, 1), control.key)


def _label(choice: Choice, drawn: Drawn[ChoiceList], palette: Palette) -> list[Span]:
    text, pointer = drawn.roster.text, "▸" if choice.taken else " "
    ink = {None: palette.strong, True: palette.chosen, False: palette.dim}[choice.taken]
    lead = [(f"{pointer}{text(choice.tag):<4}" if choice.tag else f" {pointer} ", palette.accent)]
    if choice.control:
        key = "<" if choice.control.key == "backspace" else choice.control.key
        lead = [(f" {key:1} ", palette.chosen), *(lead if choice.tag else ())]
    elif seats := choice.chosen_by:
        figures = list(map(drawn.roster.figure, seats))
        lead = [(" " * (3 - width_of(figures)), palette.dim), *figures]
    label = f" {words} " if (words := text(choice.label)) else ""
    ink = palette.chosen if drawn.is_lit(choice.control) else ink
    return [*lead, (label, ink), (" ", palette.dim)]
