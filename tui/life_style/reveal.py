"""A reveal: one order as large cards, and in columns under them what was guessed for each place."""

from collections.abc import Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.engine.game.parts import Card
from gamenight.engine.life_style.screen.parts import MOST_POLLED_ROWS, Reveal, Row
from gamenight.engine.life_style.story.wording import ORDINALS
from gamenight.engine.words.message import Words, joined, say
from gamenight.tui.frame.theme import FIGURES
from gamenight.tui.life_style import guesses
from gamenight.tui.life_style.guesses import PLACES, Columns
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.parts.cards import Face, draw_card, draw_cards
from gamenight.tui.terminal.canvas import Canvas, Ink, Span, width_of, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted

Lines = tuple[tuple[Span, ...], ...]
_SMALLEST_PICTURE, _LIST_OF_CARDS = 3, 2
_MORE_FOR_CARDS = (6, 2)
"""Beyond the shortest list of cards: the rows for their pictures, or for a line to each."""
_NARROWEST_WITH_PICTURES = 28


class OnShow(NamedTuple):
    reveal: Reveal
    cheer: Words | None
    viewer: int | None
    confetti_seed: int
    """The confetti falls elsewhere whenever this changes."""


class Style(NamedTuple):
    headed: bool
    """Whether a guess has its name, points and reason above it. If not, it is a single line."""
    tile_rows: int
    gap: int
    least_picture_rows: int
    polled_rows: int = MOST_POLLED_ROWS


_ROOMIEST_FIRST = (
    Style(True, 6, 1, 12),
    Style(True, 5, 1, 10),
    Style(True, 1, 1, 7),
    Style(True, 1, 0, 4),
    Style(True, 1, 0, 4, polled_rows=2),
    Style(False, 1, 0, 5),
    Style(True, 1, 0, _SMALLEST_PICTURE, polled_rows=1),
    Style(False, 1, 0, _SMALLEST_PICTURE, polled_rows=2),
)
_TIGHTEST = Style(False, 1, 0, 0, polled_rows=1)


class RevealView(Painted[Drawn[OnShow]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[OnShow]) -> None:
        display = self.app.display_kind
        wide = box.width >= PLACES * _NARROWEST_WITH_PICTURES
        pictured = wide and not display.ascii_only and display.colours != "none"
        styles = (each for each in _ROOMIEST_FIRST if pictured or each.tile_rows == 1)
        layouts = (RevealLayout(box.size, drawn, style) for style in styles)
        if layout := next((each for each in layouts if each.fits), None):
            layout.draw(canvas)
        else:
            RevealLayout(box.size, drawn, _TIGHTEST).draw_tightly(canvas)


class RevealLayout:
    """From the top: a title, the cards, the room's votes, a row for each guess, and the talk."""

    def __init__(self, size: Size, drawn: Drawn[OnShow], style: Style) -> None:
        self.box, self.style, self.shown, self.roster = size.region, style, drawn.part, drawn.roster
        self.reveal = reveal = drawn.part.reveal
        self.columns = self._columns()
        *guessed, self.candidate = reveal.rows
        self.guessed = guessed[: style.polled_rows] if reveal.poll else guessed
        self.is_ranked = bool(reveal.featured and reveal.featured.seat == self.candidate.seat)
        self.title, self.talk = self._title(), self._talk(guessed[len(self.guessed) :])

        captions, width = [x.caption for x in self._faces(reveal.cards.each)], self._card_width
        self.caption_rows = max(len(wrap(((each, WARM.text),), width)) for each in captions)
        self.are_words_whole = all(len(x) <= width for each in captions for x in each.split())
        self.spare = size.height - len(self.title) - self._table_rows() - len(self.talk)
        self.picture_rows = min(width // 2, self.spare - self.caption_rows)

    @property
    def fits(self) -> bool:
        least = min(self.style.least_picture_rows, max(_SMALLEST_PICTURE, self._card_width // 2))
        return self.picture_rows >= least and (self.are_words_whole or self.style.headed)

    def draw(self, canvas: Canvas) -> None:
        height = self.picture_rows + self.caption_rows
        y = self._draw_title(canvas, (self.spare - height) // 2, self.title)
        if self.reveal.featured:
            for place, face in zip(self.columns.places, self._cards(), strict=True):
                whole = Region(place.x, y, place.width, height)
                draw_card(canvas, whole, self.picture_rows, face, WARM)
        else:  # They are in no order yet, so they do not stand over the places.
            draw_cards(canvas, Region(0, y, self.box.width, height), self._cards(), WARM)
        y = self._draw_table(canvas, self.columns, y + height, self._rows())
        self._draw_centred(canvas, y, self.talk)

    def draw_tightly(self, canvas: Canvas) -> None:
        """The candidate's markers head the columns. Many guesses are folded into two tables."""
        poll, free = PLACES if self.reveal.poll else 0, self.box.height - _LIST_OF_CARDS - 1
        halves = self.box.split_vertical(self.box.width // 2)
        boxes = halves if not poll and len(self.guessed) >= max(PLACES + 1, free) else (self.box,)
        down = ceil(len(self.guessed) / len(boxes))
        free -= poll + down
        cheer = self._cheer(max(0, free - 1))
        for_cards = next((each for each in _MORE_FOR_CARDS if each + 1 < free), 0)
        free_for_talk = free - len(cheer) - for_cards
        talk = self._reasons(self.reveal.rows, free_for_talk)
        talk = (
            talk + self._own_points()
            if len(talk) < free_for_talk
            else talk[: max(0, free - len(cheer))]
        )
        top = self._draw_title(canvas, 0, cheer)
        y = top + max(0, _LIST_OF_CARDS + free - len(talk) - top)
        cards = self._cards() if self.is_ranked else self._faces(self.reveal.cards.each)
        draw_cards(canvas, Region(0, top, self.box.width, y - top), cards, WARM)
        for number, box in enumerate(boxes):
            columns = Columns.with_names(box, self.roster, advanced=self.reveal.advanced)
            rows = [self.candidate, *self.guessed[number * down :][:down]]
            self._draw_table(canvas, columns, y, rows)
        self._draw_centred(canvas, y + 1 + poll + down, talk)

    # What there is to show

    def _columns(self) -> Columns:
        if not self.style.headed:
            return Columns.with_names(self.box, self.roster, advanced=self.reveal.advanced)
        with_favourites = self.reveal.poll and self.reveal.advanced
        return Columns.of(self.box, points=len("♥A 10") if with_favourites else 0)

    @property
    def _card_width(self) -> int:
        return self.columns.places[0].width

    def _faces(self, cards: Sequence[Card]) -> list[Face]:
        return [Face.of(each, self.roster)._replace(symbol="") for each in cards]

    def _cards(self) -> list[Face]:
        face_up = (self.reveal.featured or self.reveal).cards.each
        face_down = (Card(None, note=each) for each in ORDINALS[: PLACES - len(face_up)])
        return self._faces((*face_down, *face_up))

    def _rows(self) -> list[Row]:
        """The candidate has one until the cards themselves show their order."""
        has_a_row = not self.is_ranked and (self.candidate.own_markers or not self.reveal.featured)
        return [self.candidate, *self.guessed] if has_a_row else self.guessed

    def _cheer(self, most: int) -> Lines:
        cheer = self.roster.spans(self.shown.cheer, WARM.accent)
        return wrap(tuple(cheer), self.box.width - 2, most)

    def _title(self) -> Lines:
        featured = self.reveal.featured
        title = self.roster.spans(featured.title if featured else None, WARM.strong)
        comment = self._comment(self.candidate) if self.is_ranked else []
        shown = () if self.shown.cheer and not comment else (*title, *comment)
        return self._cheer(self.box.height) + wrap(shown, self.box.width - 2)

    def _score(self, row: Row) -> list[Span]:
        if order := " ".join(each.letter for each in row.own_markers):
            placed = say("you placed {order}", order=order)
            return [(f" {self.roster.text(placed)}", WARM.dim)]
        points, why = guesses.points_of(row), f" {self.roster.text(row.points_for)}"
        return [(" ", WARM.dim), *points, (why, WARM.dim)] if points else []

    def _comment(self, row: Row) -> list[Span]:
        """The points in words, the favourite and the reason."""
        spans = self._score(row) + guesses.favourite_of(row)
        if row.why:
            spans += [(" · " if spans else ": ", WARM.dim), *self.roster.spans(row.why, WARM.text)]
        return spans

    def _heading(self, row: Row) -> Lines:
        if not self.style.headed:
            return ()
        pointer = [("▸", WARM.accent)] if row.due or row.is_own else []
        role = [(" " + self.roster.text(say("candidate")), WARM.dim)] if row.is_candidate else []
        spans = (*pointer, *self.roster.badge(row.seat), *role, *self._comment(row))
        return wrap(spans, self.columns.width)

    def _poll_heading(self) -> Lines:
        words = joined(
            " · ", (say("The room"), self.reveal.poll.best if self.reveal.poll else None)
        )
        spans = tuple(self.roster.spans(words, WARM.accent))
        return wrap(spans, self.columns.width) if self.style.headed else ()

    def _talk(self, left_out: Sequence[Row]) -> Lines:
        """What no heading says."""
        if self.style.headed:
            return self._reasons(left_out, 1)
        if not self.is_ranked:
            return self._reasons(self.reveal.rows, 1)
        best = self.roster.spans(self.reveal.poll.best if self.reveal.poll else None, WARM.accent)
        lines = wrap(tuple(best), self.box.width - 2)
        return lines or self._own_points() or self._reasons(self.guessed, 1) or ((),)

    def _own_points(self) -> Lines:
        own = (x for x in self.reveal.rows if x.seat == self.shown.viewer and self._score(x))
        return tuple((self.roster.name(row.seat), *self._score(row)) for row in own)

    def _reasons(self, rows: Sequence[Row], most: int) -> Lines:
        """The latest, and as many before it as fit in so many lines."""
        lines: Lines = ()
        for row in (each for each in reversed(rows) if each.why):
            spans = self.roster.name(row.seat), (f": {self.roster.text(row.why)}", WARM.text)
            said = wrap(spans, self.box.width - 2)
            if lines and len(lines + said) > most:
                break
            lines = said + lines
        return lines

    def _table_rows(self) -> int:
        """Beside a poll, rows are kept free for the best guessers, so that nothing jumps."""
        headed, tile_rows, gap, _, polled_rows = self.style
        rows = sum(gap + len(self._heading(row)) + self._tile_rows(row) for row in self._rows())
        if not self.reveal.poll:
            return rows
        to_come = min(polled_rows, len(self.roster) - 1) - len(self.guessed)
        poll = gap + len(self._poll_heading()) + PLACES
        return poll + rows + to_come * (gap + headed + tile_rows)

    def _tile_rows(self, row: Row) -> int:
        return 1 if row.is_candidate or row.sat_out else self.style.tile_rows

    # Drawing

    def _draw_centred(self, canvas: Canvas, top: int, lines: Lines) -> int:
        for y, line in enumerate(lines, top):
            canvas.centred(self.box, y, line)
        return top + len(lines)

    def _draw_title(self, canvas: Canvas, y: int, title: Lines) -> int:
        if self.shown.cheer and title:
            luck, beside = Random(self.shown.confetti_seed), self.box.width - width_of(title[0])
            for x in (each for each in range(beside // 2 - 1) if luck.random() < 0.45):
                for at in (x, self.box.width - 1 - x):
                    canvas.text(at, y, luck.choice("★·♥★♪"), Ink(luck.choice(FIGURES), bold=True))
        return self._draw_centred(canvas, y, title)

    def _draw_table(self, canvas: Canvas, columns: Columns, y: int, rows: Sequence[Row]) -> int:
        """The candidate's row, the room's votes, and the guesses. Returns the row below."""
        for row in (each for each in rows if each.is_candidate):
            y = self._draw_row(canvas, columns, y + self.style.gap, row)
        if poll := self.reveal.poll:
            y = self._draw_heading(canvas, y + self.style.gap, self._poll_heading())
            guesses.draw_poll(canvas, columns, y, poll, self.roster)
            y += PLACES
        for row in (each for each in rows if not each.is_candidate):
            y = self._draw_row(canvas, columns, y + self.style.gap, row)
        return y

    def _draw_heading(self, canvas: Canvas, top: int, lines: Lines) -> int:
        for y, line in enumerate(lines, top):
            canvas.spans(self.columns.places[0].x, y, line)
        return top + len(lines)

    def _draw_row(self, canvas: Canvas, columns: Columns, y: int, row: Row) -> int:
        y = self._draw_heading(canvas, y, self._heading(row))
        if not self.style.headed:
            guesses.draw_beside(canvas, columns, y, row, self.roster)
        guesses.draw_markers(canvas, columns, y, self._tile_rows(row), row, self.roster)
        return y + self._tile_rows(row)
