"""Charts, as lines of text."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from gamenight.engine.session.charts import Chart, Grid
from gamenight.engine.words.language import Language
from gamenight.tui.frame.theme import DARK, Palette, colour_of
from gamenight.tui.terminal.canvas import Ink, Span, width_of
from gamenight.tui.widgets.transcript import Paragraph

_WIDEST_BAR, _WIDEST_LABEL = 24, 26
_SHADES = (
    Ink(0xE8E8EE, 0x3A4150),
    Ink(0xFFFFFF, 0x2F6A63),
    Ink(DARK, 0x6FBF73),
    Ink(DARK, 0xFFD75F),
)


def chart_lines(
    chart: Chart, language: Language, palette: Palette, width: int
) -> Iterator[Paragraph]:
    """Details stand beside their bars if all of them fit there, and else under them."""
    rows = [tuple(map(language.text, (x.label, x.value, x.detail))) for x in chart.bars]
    labels, values, details = (max((cell_len(row[n]) for row in rows), default=0) for n in range(3))
    labels = min(labels, _WIDEST_LABEL, width // 2)
    room = width - labels - values - 4
    is_beside = room - details >= 8
    length = max(4, min(_WIDEST_BAR, room - details if is_beside else room))
    yield Paragraph(((language.text(chart.title), palette.accent),))
    for (label, value, detail), each in zip(rows, chart.bars, strict=True):
        filled = round(each.share * length)
        bar = ("▆" * filled, palette.accent), ("▁" * (length - filled), Ink(palette.dim.colour))
        figure = (" " + " " * (values - cell_len(value)) + value, palette.strong)
        beside = (f"  {detail}" if is_beside and detail else "", palette.dim)
        yield Paragraph(((set_cell_size(label, labels) + " ", palette.text), *bar, figure, beside))
        if detail and not is_beside:
            yield Paragraph(((detail, palette.dim),), ("  ", palette.dim))
    if chart.note:
        yield Paragraph(((language.text(chart.note), palette.dim),))


def grid_lines(grid: Grid, language: Language, palette: Palette, width: int) -> Iterator[Paragraph]:
    """Where there is no room for it, it is told in words."""
    count, figures = len(grid.names), max(map(cell_len, grid.letters))
    cell = 5 if 5 * count + 18 < width else 4 if 4 * count + 12 < width else 3
    names = min(max(map(cell_len, grid.names)), width - cell * count - figures - 3)
    if names < 3:
        yield from (Paragraph(((language.text(each), palette.text),)) for each in grid.lines)
        return
    marks = [(x, Ink(DARK, colour_of(n), bold=True)) for n, x in enumerate(grid.letters)]
    yield Paragraph(((language.text(grid.title), palette.accent),))
    heads = (
        x
        for mark in marks
        for x in ((" " * (cell - 1 - cell_len(mark[0])), palette.dim), mark, (" ", palette.dim))
    )
    yield Paragraph(tuple(heads), (" " * (names + figures + 2), palette.dim))
    for own, (name, row) in enumerate(zip(grid.names, grid.percents, strict=True)):
        lead = [marks[own], (" " * (figures + 1 - width_of([marks[own]])), palette.dim)]
        lead.append((set_cell_size(name, names) + " ", Ink(colour_of(own), bold=True)))
        yield Paragraph(
            (*lead, *(_cell(x, cell, palette, is_own=n == own) for n, x in enumerate(row)))
        )
    yield Paragraph(((language.text(grid.note), palette.dim),))


def _cell(percent: int | None, width: int, palette: Palette, *, is_own: bool) -> Span:
    if percent is None:
        return f"{'' if is_own else '?':>{width - 1}} ", palette.dim
    return f"{percent:>{width - 1}}".ljust(width), _SHADES[Grid.shade(percent)]
