"""The board of a game that has none: its parts one above the other, and its log beside them."""

from collections.abc import Callable
from math import ceil
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from gamenight.engine.game import parts as p
from gamenight.tui.frame.theme import Palette
from gamenight.tui.parts.cards import Face, draw_legibly
from gamenight.tui.parts.choices import choice_lines, draw_choices
from gamenight.tui.parts.log import LogView
from gamenight.tui.parts.spotlight import PICTURE_ROWS, draw_spotlight, draw_winners
from gamenight.tui.parts.standings import draw_standings, standings_rows
from gamenight.tui.terminal.canvas import Canvas, Span, column, width_of, wrap
from gamenight.tui.widgets.board import Board, Drawn
from gamenight.tui.widgets.painted import Painted

_WIDEST, _WIDEST_SPOTLIGHT = 110, 76
_LONGEST_COLUMN = 4
"""More choices than this stand side by side, if they fit."""


class _Block(NamedTuple):
    """A part that is ready to be given its rows."""

    least: int
    most: int
    draw: Callable[[Region], object]


class PartsView(Painted[Drawn[tuple[p.Part, ...]]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[tuple[p.Part, ...]]) -> None:
        """Spare rows go to each part in turn. Rows that are lacking come off the tallest."""
        box, (parts, roster, lit) = column(box, _WIDEST), drawn
        every = (_block(canvas, box.width, Drawn(x, roster, lit), self.app.palette) for x in parts)
        blocks = [each for each in every if each.most]
        rows = [each.least for each in blocks]
        gap = int(sum(rows) + len(rows) < box.height)
        spare = box.height - sum(rows) - gap * (len(rows) + 1)
        while spare < 0 and max(rows) > 1:
            rows[rows.index(max(rows))] -= 1
            spare += 1
        while spare > 0 and (hungry := [n for n, x in enumerate(blocks) if rows[n] < x.most]):
            rows[min(hungry, key=lambda n: rows[n] - blocks[n].least)] += 1
            spare -= 1
        y = box.y + gap + max(0, spare) // 3
        for block, height in zip(blocks, rows, strict=True):
            block.draw(Region(box.x, y, box.width, height))
            y += height + gap


def _block(canvas: Canvas, width: int, drawn: Drawn[p.Part], palette: Palette) -> _Block:
    part, roster, lit = drawn
    match part:
        case p.Cards(cards) if cards:
            faces = [Face.of(card, roster, lit) for card in cards]
            least = (len(cards) + 1) // 2
            return _Block(
                least, max(least, 14), lambda box: draw_legibly(canvas, box, faces, palette)
            )
        case p.ChoiceList(choices) if choices:
            lines = list(choice_lines(Drawn(part, roster, lit), width, palette))
            widest = max(width_of(line.spans) for line in lines)
            is_a_long_list = len(lines) == len(choices) > _LONGEST_COLUMN
            across = max(1, (width - 2) // (widest + 1)) if is_a_long_list else 1
            tall = ceil(len(lines) / across)
            columns = [lines[first : first + tall] for first in range(0, len(lines), tall)]

            def draw(box: Region) -> None:
                whole = _middle(box, len(columns) * (widest + 1) - 1)
                for number, each in enumerate(columns):
                    own = Region(whole.x + number * (widest + 1), box.y, widest, box.height)
                    draw_choices(canvas, own.intersection(box), each, lit)

            return _Block(min(_LONGEST_COLUMN, tall), tall, draw)
        case p.Spotlight():
            spotlight, width = Drawn(part, roster, lit), min(width, _WIDEST_SPOTLIGHT)
            told = sum(len(wrap(((roster.text(x), palette.text),), width)) for x in part.lines)
            return _Block(
                told,
                max(told + 6, min(PICTURE_ROWS, width // 5)),
                lambda box: draw_spotlight(canvas, _middle(box, width), spotlight, palette),
            )
        case p.Standings(each) if each:
            standings = Drawn(part, roster)
            rows = standings_rows(standings, width)
            return _Block(rows, rows, lambda box: draw_standings(canvas, box, standings, palette))
        case p.Winners():
            winners = Drawn(part, roster)
            return _Block(1, 7, lambda box: draw_winners(canvas, box, winners, palette))
    said = [x for y in p.in_words(part) for x in wrap(tuple(roster.spans(y, palette.text)), width)]
    return _Block(len(said), len(said), lambda box: _draw_lines(canvas, box, said))


def _draw_lines(canvas: Canvas, box: Region, lines: list[tuple[Span, ...]]) -> None:
    for y, line in zip(box.line_range, lines, strict=False):
        canvas.centred(box, y, line)


def _middle(box: Region, width: int) -> Region:
    return column(box.grow((0, 1, 0, 1)), width)


class PartsBoard(Board[tuple[p.Part, ...]]):
    BINDINGS: ClassVar = [
        Binding("pageup", "turn_log(-1)", show=False),
        Binding("pagedown", "turn_log(1)", show=False),
    ]

    def make_widgets(self) -> None:
        self._parts, self._story = PartsView(), LogView()

    def compose(self) -> ComposeResult:
        yield from (self._parts, self._story)

    def present(self, parts: tuple[p.Part, ...]) -> None:
        others = (each for each in parts if not isinstance(each, p.Log))
        self._parts.show(self.drawn(tuple(others), lit=True))
        log = next((each for each in parts if isinstance(each, p.Log)), None)
        self._story.display = log is not None
        if log:
            self._story.write_up(log, self.roster)

    def action_turn_log(self, pages: int) -> None:
        self._story.turn(pages)
