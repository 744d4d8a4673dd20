"""The reveal: everyone's markers in rows, face down, turned over, and scored."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region, Size

from gamenight.engine.life_style.cards import Picture, Question
from gamenight.engine.life_style.model import LETTERS, Result, Score, Shown
from gamenight.engine.life_style.narration import caption_of, in_brief, reasons
from gamenight.tui.frame.sizes import NARROW, TALL
from gamenight.tui.frame.theme import BAD, GOOD, WARM
from gamenight.tui.life_style.cards import ORDINALS, Card, marker
from gamenight.tui.terminal.canvas import Canvas, Ink, Span, wrap
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

TURNED = 4
"""The step by which all the candidate's markers are turned. Steps 1 to 4 turn one each."""
DROPPED = 5
"""The step at which the scores show. After it, each step moves the figures one field."""
DONE = 99

_FACE_DOWN = Ink(0xB0A094, 0x54463E)
_PLACES = len(LETTERS)
_REASONS, _BRIEF, _POINTS = 41, 10, 2
"""The columns that a score takes: in words, in brief, and as a bare number."""
_OVERHANG = 8
"""The longest reasons run over by this much, so a row is centred as if all did."""
_OTHER_ROWS = {True: 17, False: 14}
"""What the rest of a screen needs, with pictures, or on a narrow one with a list of them."""


@dataclass(frozen=True)
class Reveal:
    """A round at one step of its reveal."""

    roster: Roster
    candidate: int
    advanced: bool
    question: Question
    pictures: tuple[Picture, ...]
    shown: tuple[Shown, ...]
    skipped: tuple[int, ...]
    result: Result | None = None
    step: int = 0
    reminder: tuple[int | None, str] = (None, "")
    """The viewer's seat and their own face-down order, if it is safe to show them."""

    @classmethod
    def of(cls, result: Result, roster: Roster, advanced: bool, step: int) -> "Reveal":
        shown = (*result.guesses, result.answer)
        out = tuple(seat for seat in range(len(roster)) if all(s.seat != seat for s in shown))
        facts = (result.question, result.pictures, shown, out)
        return cls(roster, result.answer.seat, advanced, *facts, result, step)

    def cards(self) -> tuple[Card, ...]:
        order = self.result.answer.placement.order[: self.step] if self.result else ""
        return tuple(
            Card(picture, marker(x), ORDINALS[order.index(x)] if x in order else "")
            for x, picture in zip(LETTERS, self.pictures, strict=True)
        )

    def speech(self, width: int, rows: int) -> list[tuple[Span, ...]]:
        """The latest reason, and as many before it as fit in these rows.

        The candidate's would give their order away, so it waits for their markers.
        """
        heard = self.shown[:-1] if self.result and self.step < TURNED else self.shown
        lines: list[tuple[Span, ...]] = []
        for each in (each for each in reversed(heard) if each.why):
            said = wrap((self.roster.name(each.seat), (f": {each.why}", WARM.text)), width)
            if lines and len(lines) + len(said) > rows:
                break
            lines[:0] = said
        return lines

    def shown_by(self, seat: int) -> Shown | None:
        return next((each for each in self.shown if each.seat == seat), None)

    def score(self, seat: int) -> Score | None:
        scores = self.result.scores if self.result else ()
        return next((score for score in scores if score.seat == seat), None)


class Layout(NamedTuple):
    """Widths are those of one row's parts. A table of many players is folded into two columns."""

    columns: int
    rows: int
    name: int
    slot: int
    favourite: int
    comment: int
    gap: int
    speech_rows: int

    @property
    def height(self) -> int:
        return 1 + self.rows + self.gap + self.speech_rows

    @classmethod
    def of(cls, screen: Size, reveal: Reveal) -> "Layout":
        players, wide = len(reveal.roster), screen.width >= NARROW
        columns = 2 if players > max(4, screen.height - _OTHER_ROWS[wide]) else 1
        width, favourite = screen.width // columns - 1, 3 * reveal.advanced
        captioned = max(cell_len(picture.caption) for picture in reveal.pictures) + 6
        whole_name = reveal.roster.widest + 3
        roomiest_first = (
            (whole_name, captioned, _REASONS),
            (whole_name, 6, _REASONS),
            (whole_name, 4, _REASONS),
            (min(whole_name, max(6, width - favourite - 4 * _PLACES - _BRIEF)), 4, _BRIEF),
        )
        fitting = (f for f in roomiest_first if f[0] + _PLACES * f[1] + favourite + f[2] <= width)
        name, slot, comment = next(fitting, (2, 3, _POINTS))
        rows, gap = ceil(players / columns), screen.height >= TALL and wide
        spare = max(0, screen.height - _OTHER_ROWS[wide] - rows)
        spoken = max(1, len(reveal.speech(screen.width - 2, spare)))
        return cls(columns, rows, name, slot, favourite, comment, gap, spoken)


class RevealView(Painted[Reveal]):
    def shape(self, reveal: Reveal) -> object:
        return Layout.of(self.app.size, reveal).height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return Layout.of(viewport, self.subject).height if self.subject else 0

    def paint(self, canvas: Canvas, box: Region, reveal: Reveal) -> None:
        layout, players = Layout.of(self.app.size, reveal), len(reveal.roster)
        width = box.width // layout.columns
        used = layout.name + _PLACES * layout.slot + layout.favourite + layout.comment
        for number in range(players):
            seat, (place, row) = (
                (reveal.candidate + 1 + number) % players,
                divmod(number, layout.rows),
            )
            x, y = (
                place * width
                + max(1, (width - used - _OVERHANG * (layout.comment == _REASONS)) // 2),
                1 + row,
            )
            if row == 0:
                canvas.text(x + layout.name, 0, _titles(layout.slot), WARM.dim)
            canvas.spans(x, y, reveal.roster.badge(seat)[: 1 + (layout.name > 2)], layout.name - 1)
            end = _draw_markers(canvas, x + layout.name, y, reveal, seat, layout.slot)
            end += layout.favourite
            canvas.spans(end, y, _comment(reveal, seat, layout.comment), (place + 1) * width - end)
        talk = box.shrink((1 + layout.rows + layout.gap, 1, 0, 1))
        for y, line in enumerate(reveal.speech(talk.width, layout.speech_rows), talk.y):
            canvas.centred(talk, y, line)


def _titles(slot: int) -> str:
    titles = ORDINALS if slot > 3 else "1234"
    return "".join(f"{title:^{min(5, slot - 1)}}".ljust(slot) for title in titles)


def _draw_markers(canvas: Canvas, x: int, y: int, reveal: Reveal, seat: int, slot: int) -> int:
    shown, end = reveal.shown_by(seat), x + _PLACES * slot
    if seat in reveal.skipped:
        canvas.text(x, y, "sat out", WARM.dim)
        return end
    for place, left in enumerate(range(x, end, slot), 1):
        span = ("?".center(slot - 1), _FACE_DOWN)
        if shown and (seat != reveal.candidate or place <= reveal.step):
            span = _marker(reveal, shown, place, slot - 1)
        canvas.text(left, y, *span, slot - 1)
        if shown and shown.placement.joker == place:
            canvas.text(left + slot - 1, y, "★", WARM.accent)
    if shown and reveal.advanced and (seat != reveal.candidate or reveal.step):
        score, favourite = reveal.score(seat), shown.placement.favourite or shown.placement.order[0]
        alone = reveal.step >= DROPPED and not (score and score.shared_favourite)
        canvas.text(end, y, f"♥{favourite}", WARM.dim if alone else BAD)
    return end


def _marker(reveal: Reveal, shown: Shown, place: int, width: int) -> Span:
    letter, score = shown.placement.order[place - 1], reveal.score(shown.seat)
    judged = score and shown.seat != reveal.candidate and place <= reveal.step
    hit = judged and score and place in score.matches
    text = f"{letter}{'✓' if hit else '✗' if judged else ' '}".rjust(min(3, width))
    caption = caption_of(letter, reveal.pictures) if width > 5 else ""
    text = set_cell_size(f"{text} {caption}" if caption else text.center(width), width)
    return (text, WARM.dim) if judged and not hit else marker(letter, text)


def _comment(reveal: Reveal, seat: int, room: int) -> list[Span]:
    score, shown, in_words = reveal.score(seat), reveal.shown_by(seat), room == _REASONS
    if score and reveal.step >= DROPPED and (seat != reveal.candidate or score.points):
        ink = GOOD if score.points > 0 else BAD if score.points else WARM.dim
        why = f" {reasons(score) if in_words else in_brief(score)}" * (room > _POINTS)
        return [(f"{score.points:+}" if score.points else " 0", ink), (why, WARM.text)]
    if room == _POINTS:
        return []
    if seat == reveal.reminder[0] and not shown:
        return [(f"you placed {reveal.reminder[1]}" if in_words else reveal.reminder[1], WARM.dim)]
    if seat == reveal.candidate:
        return [("candidate", WARM.accent)]
    return [(shown.why, WARM.dim)] if shown and shown.why and in_words else []
