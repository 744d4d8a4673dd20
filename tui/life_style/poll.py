"""A reveal of many guesses: how the room guessed, and those whom the candidate may call on."""

from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.engine.life_style.screen.parts import MOST_POLLED_ROWS, Guessers, Poll, Reveal
from gamenight.engine.life_style.story.wording import ORDINALS
from gamenight.engine.words.message import say
from gamenight.tui.frame.sizes import NARROW, TALL, WIDE
from gamenight.tui.frame.theme import BAD
from gamenight.tui.life_style.palette import HEAT, WARM
from gamenight.tui.life_style.reveal import MATCHED, draw_rows, reason_lines, row_widths
from gamenight.tui.parts.cards import marker
from gamenight.tui.terminal.canvas import Canvas, Span, column, wrap
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Fitted, Painted
from gamenight.tui.widgets.roster import Roster

_POLL_ROWS = 5
_CELL = 4
_KEY, _ORDER, _GAP = 2, 5, 2
_SHORTEST_NAME = 6


class PollLayout(NamedTuple):
    poll: Region
    rows: Region
    talk: Region

    @classmethod
    def of(cls, screen: Size, drawn: Drawn[Reveal]) -> "PollLayout":
        """Side by side, or on a narrow screen the poll above as many rows as there is room for."""
        spoken = max(1, len(_talk(drawn, screen)))
        if screen.width < NARROW:
            rows = Region(1, _POLL_ROWS, screen.width - 1, 3 if screen.height >= TALL else 0)
            poll = column(Region(0, 0, screen.width, _POLL_ROWS), 38)
            return cls(poll, rows, Region(1, rows.bottom, screen.width - 2, spoken))
        whole = column(Region(1, 0, screen.width - 1, MOST_POLLED_ROWS + 2), 118)
        poll, rows = whole.split_vertical(46 if screen.width >= WIDE else 32)
        top = whole.bottom + (1 if screen.height >= TALL else 0)
        return cls(poll, rows.shrink((0, 0, 0, 2)), Region(1, top, screen.width - 2, spoken))


class PollView(Fitted[Drawn[Reveal]]):
    def rows(self, drawn: Drawn[Reveal], screen: Size) -> int:
        return PollLayout.of(screen, drawn).talk.bottom

    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Reveal]) -> None:
        (reveal, roster, _), layout = drawn, PollLayout.of(self.app.size, drawn)
        assert reveal.poll
        _draw_poll(canvas, layout.poll, reveal.poll, roster)
        if layout.rows.height:
            *guesses, candidate = reveal.rows
            rows = (*guesses[: layout.rows.height - 2], candidate)
            draw_rows(canvas, layout.rows, rows, row_widths(layout.rows.width, drawn), roster)
        for y, spans in enumerate(_talk(drawn, self.app.size), layout.talk.y):
            canvas.centred(layout.talk, y, spans)


def _talk(drawn: Drawn[Reveal], screen: Size) -> list[tuple[Span, ...]]:
    """The best guessers and the latest reason. Where there are no rows, the viewer's points too."""
    (reveal, roster, _), width = drawn, screen.width - 2
    best = roster.spans(reveal.poll.best, WARM.accent) if reveal.poll and reveal.poll.best else []
    own = next((row for row in reveal.rows if row.is_own and row.points is not None), None)
    if own and screen.width < NARROW and screen.height < TALL:
        points = (f" {own.points:+} {roster.text(own.points_in_brief)}", WARM.text)
        return [(roster.name(own.seat), points), *reason_lines(drawn, width, 1)[:1]]
    reasons = reason_lines(drawn, width, 3 if screen.height >= TALL else 1)
    return [*wrap(tuple(best), width), *reasons]


def _draw_poll(canvas: Canvas, box: Region, poll: Poll, roster: Roster) -> None:
    with_favourites = poll.each[0].favourites is not None
    left = box.right - _CELL * len(ORDINALS) - (3 if with_favourites else 0)
    canvas.spans(box.x, box.y, roster.spans(say("The room"), WARM.accent), left - box.x - 1)
    for place, title in enumerate(ORDINALS):
        canvas.text(left + place * _CELL, box.y, roster.text(title).rjust(3), WARM.dim, _CELL)
    if with_favourites:
        canvas.text(box.right - 2, box.y, "♥", BAD)
    for y, votes in enumerate(poll.each, box.y + 1):
        caption = (f" {roster.text(votes.marker.caption)}", WARM.text)
        canvas.spans(box.x, y, (marker(votes.marker.letter), caption), left - box.x - 1)
        for place, number in enumerate(votes.places, 1):
            heat = HEAT[min(len(HEAT) - 1, round(number * 5 / max(1, poll.guessers)))]
            cell = (f"✓{number:>2}", MATCHED) if place == votes.right else (f"{number:>3}", heat)
            canvas.text(left + (place - 1) * _CELL, y, *cell)
        if with_favourites:
            canvas.text(box.right - 3, y, f"{votes.favourites:>2}", WARM.dim)


class GuessersView(Painted[Drawn[Guessers]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Guessers]) -> None:
        guessers, roster = drawn.part.each, drawn.roster
        roomy = _KEY + roster.widest + _ORDER + _GAP
        fitting = min(box.width // roomy, ceil(len(guessers) / 5))
        across = max(1, fitting, ceil(len(guessers) / box.height))
        slot, rows = min(roomy, box.width // across), ceil(len(guessers) / across)
        box = column(box, slot * across, rows)
        with_orders = slot >= min(roomy, _KEY + _SHORTEST_NAME + _ORDER + _GAP)
        name = slot - _KEY - (_ORDER + _GAP if with_orders else 1)
        for number, guesser in enumerate(guessers):
            x, y = box.x + number // rows * slot, box.y + number % rows
            text, ink = roster.name(guesser.seat)
            canvas.text(x, y, guesser.control.key, WARM.accent)
            ink = WARM.chosen if drawn.is_lit(guesser.control) else ink
            canvas.text(x + _KEY, y, text, ink, name)
            if with_orders:
                canvas.spans(x + _KEY + name + 1, y, (marker(each, each) for each in guesser.order))
            canvas.clickable(Region(x, y, slot, 1), guesser.control.key)
