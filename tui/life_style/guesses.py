"""A reveal in pictures: one order as large cards, and under it each guess with its reason."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.engine.game.parts import Card
from gamenight.engine.life_style.screen.parts import Featured, Marker, Reveal, Row
from gamenight.engine.life_style.story.wording import ORDINALS
from gamenight.engine.words.message import Words, say
from gamenight.tui.frame.sizes import NARROW, ROOMY, TALL
from gamenight.tui.frame.theme import BAD, FIGURES
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.life_style.reveal import FACE_DOWN, IN_WORDS, MATCHED, comment_on
from gamenight.tui.parts.cards import Face, draw_cards, marker
from gamenight.tui.terminal.canvas import Canvas, Ink, Span, column, width_of, wrap
from gamenight.tui.terminal.display import Display
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Fitted, Painted
from gamenight.tui.widgets.roster import Roster

_ROWS_FOR_A_TITLE = 6
_HEIGHTS = (5, 4, 3, 2)
_WIDEST, _NARROWEST_REASON = 132, 30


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
            _draw_confetti(canvas, box, lines[0], Random(confetti_seed))
        face_up = featured.cards.each
        face_down = (Card(None, note=x) for x in ORDINALS[: len(ORDINALS) - len(face_up)])
        cards = [Face.of(each, roster) for each in (*face_down, *face_up)]
        draw_cards(canvas, box.shrink((len(lines), 0, 0, 0)), cards, WARM)


def _draw_confetti(canvas: Canvas, box: Region, words: tuple[Span, ...], luck: Random) -> None:
    beside = (box.width - width_of(words)) // 2 - 1
    for offset in (each for each in range(1, beside) if luck.random() < 0.45):
        for x in (box.x + beside - offset, box.right - 1 - beside + offset):
            canvas.text(x, box.y, luck.choice("★·♥★♪"), Ink(luck.choice(FIGURES), bold=True))


class GuessesLayout(NamedTuple):
    """It is the same through a whole reveal, unless a long reason needs more lines."""

    picture_rows: int
    gap: int
    name: int
    heights: tuple[int, ...]

    @property
    def slot(self) -> int:
        """A picture, the bar on each side of it, and a gap."""
        return 2 * self.picture_rows + 3

    @property
    def reasons_at(self) -> int:
        return self.name + len(ORDINALS) * self.slot + 1

    @property
    def height(self) -> int:
        """The first row is the candidate's."""
        return 1 + sum(self.heights) + self.gap * (len(self.heights) - 1)

    @classmethod
    def of(cls, screen: Size, drawn: Drawn[Reveal], display: Display) -> "GuessesLayout | None":
        """None where pictures this small would say nothing, or leave the large ones no room."""
        if screen.width < NARROW or display.ascii_only or display.colours == "none":
            return None
        rows, roster = _guesses(drawn.part), drawn.roster
        framing = 7 + (3 if screen.height >= TALL else 0) + (3 if screen.height >= ROOMY else 0)
        room = screen.height - framing
        for height in _HEIGHTS:
            layout = cls(height, int(height > 2), roster.widest_badge + 2, ())
            width = min(_WIDEST, screen.width - 2) - layout.reasons_at
            heights = tuple(max(height, len(_beside(row, roster, width))) for row in rows)
            layout, large_cards = layout._replace(heights=heights), 4 + 2 * height
            if width >= _NARROWEST_REASON and layout.height + large_cards <= room:
                return layout
        return None


class GuessesView(Fitted[Drawn[Reveal]]):
    def layout_of(self, drawn: Drawn[Reveal]) -> GuessesLayout | None:
        return GuessesLayout.of(self.app.size, drawn, self.app.display_kind)

    def rows(self, drawn: Drawn[Reveal], screen: Size) -> int:
        return layout.height if (layout := self.layout_of(drawn)) else 0

    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Reveal]) -> None:
        if not (layout := self.layout_of(drawn)):
            return
        box, roster = column(box, min(_WIDEST, layout.reasons_at + 60)), drawn.roster
        for row in (each for each in drawn.part.rows if each.is_candidate):
            canvas.spans(box.x + 1, box.y, roster.badge(row.seat))
            canvas.spans(box.x + layout.name, box.y, comment_on(row, roster, IN_WORDS))
        y = box.y + 1
        for row, height in zip(_guesses(drawn.part), layout.heights, strict=True):
            pointer = ("▸" if row.due else " ", WARM.accent)
            canvas.spans(box.x, y, [pointer, *roster.badge(row.seat)])
            shown: Sequence[Marker | None] = row.markers or row.own_markers or [None] * 4
            for place, each in enumerate(() if row.sat_out else shown, 1):
                x = box.x + layout.name + (place - 1) * layout.slot
                _draw_marker(canvas, Region(x, y, layout.slot - 1, layout.picture_rows), each)
                if each and row.markers:
                    _draw_extras(canvas, x + layout.slot - 2, y, row, place)
            width = box.width - layout.reasons_at
            for line, spans in enumerate(_beside(row, roster, width)[:height], y):
                canvas.spans(box.x + layout.reasons_at, line, spans)
            y += height + layout.gap


def _guesses(reveal: Reveal) -> list[Row]:
    return [row for row in reveal.rows if not row.is_candidate]


def _beside(row: Row, roster: Roster, width: int) -> list[tuple[Span, ...]]:
    """A line for the points, which is kept free until there are any, and then the reason."""
    first = comment_on(row, roster, IN_WORDS)
    if row.sat_out:
        first = roster.spans(say("sat out"), WARM.dim)
    why = tuple(roster.spans(row.why, WARM.text))
    return [*(wrap(tuple(first), width) or [()]), *wrap(why, width)]


def _draw_marker(canvas: Canvas, box: Region, shown: Marker | None) -> None:
    """A match lights up on both sides of its picture."""
    if not shown:
        canvas.fill(box, FACE_DOWN.paper or WARM.panel)
        canvas.centred(box, box.y + (box.height - 1) // 2, [("?", FACE_DOWN)])
        return
    bar = MATCHED if shown.hit else Ink(WARM.dim.colour, WARM.paper)
    canvas.fill(box, bar.paper or WARM.paper)
    canvas.picture(box.shrink((0, 1, 0, 1)), shown.art)
    letter = marker(shown.letter, shown.letter) if shown.hit is None else (shown.letter, bar)
    canvas.text(box.x, box.y, *letter)
    if shown.hit is not None:
        canvas.text(box.x, box.bottom - 1, *(("✓", bar) if shown.hit else ("✗", BAD)))


def _draw_extras(canvas: Canvas, x: int, y: int, row: Row, place: int) -> None:
    if row.joker == place:
        canvas.text(x, y, "★", Ink(WARM.accent.colour, WARM.paper, bold=True))
    if row.favourite == row.markers[place - 1].letter:
        ink = WARM.dim if row.favourite_is_alone else BAD
        canvas.text(x, y + 1, "♥", ink._replace(paper=WARM.paper))
