"""The reveal: everyone's markers in rows, face down, turned over, and scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from gamenight.engine.life_style.cards import Picture, Question
from gamenight.engine.life_style.model import LETTERS, Result, Score, Shown
from gamenight.engine.life_style.narration import caption_of, reasons
from gamenight.tui.life_style.cards import ORDINALS, Card, draw_cards, draw_question, marker
from gamenight.tui.shell import NARROW, Shell
from gamenight.tui.theme import BAD, GOOD, WARM
from gamenight.tui.widgets.canvas import Canvas, Ink, Span, wrap
from gamenight.tui.widgets.roster import Roster

TURNED = 4
"""The step by which all the candidate's markers are turned. Steps 1 to 4 turn one each."""
DROPPED = 5
"""The step at which misses drop away. After it, each step moves the figures one field."""
DONE = 99

_FACE_DOWN = Ink(0xB0A094, 0x54463E)
_REASONS = 41


@dataclass(frozen=True)
class Reveal:
    """A round at one step of its reveal."""

    roster: Roster
    candidate: int
    advanced: bool
    question: Question
    pictures: Sequence[Picture]
    shown: Sequence[Shown]
    skipped: Sequence[int]
    result: Result | None = None
    step: int = 0
    reminder: tuple[int | None, str] = (None, "")
    """The viewer's seat and their own face-down order, if it is safe to show them."""

    @property
    def seats(self) -> list[int]:
        count = len(self.roster)
        return [(self.candidate + step) % count for step in range(1, count + 1)]

    def draw(self, shell: Shell, canvas: Canvas, box: Region) -> None:
        """The question, the pictures, the markers, and under them the latest thing said."""
        box = draw_question(canvas, box, self.question)
        speech, gap = self._speech(), box.height > 22
        spoken = max(1, len(wrap(speech, box.width - 2)))
        box, talk = box.split_horizontal(box.height - spoken - gap)
        canvas.paragraph(talk.shrink((gap, 1, 0, 1)), speech, centre=True)

        columns = 2 if box.width >= NARROW and len(self.roster) > box.height - 11 else 1
        box, rows = box.split_horizontal(max(0, box.height - ceil(len(self.roster) / columns) - 1))
        self._draw_rows(canvas, rows, columns)

        order = self.result.answer.placement.order[: self.step] if self.result else ""
        cards = [
            Card(picture, marker(x), ORDINALS[order.index(x)] if x in order else "")
            for x, picture in zip(LETTERS, self.pictures, strict=True)
        ]
        draw_cards(shell, canvas, box, cards)

    def _speech(self) -> tuple[Span, ...]:
        """The candidate's reason would give their order away, so it waits for their markers."""
        heard = self.shown[:-1] if self.result and self.step < TURNED else self.shown
        last = next((each for each in reversed(heard) if each.why), None)
        return (self.roster.name(last.seat), (f": “{last.why}”", WARM.text)) if last else ()

    def _draw_rows(self, canvas: Canvas, box: Region, columns: int) -> None:
        width = box.width // columns
        fixed = 4 + 3 * self.advanced
        compact = width < 70
        name = min(self.roster.widest, width - fixed - (26 if compact else 16)) + 3
        slot = max(cell_len(picture.caption) for picture in self.pictures) + 6
        if name + 4 * slot + fixed + _REASONS > width:
            slot = 6 if width - name - fixed - _REASONS >= 24 else 4
        used = min(width, name + 4 * slot + fixed + (9 if compact else _REASONS))
        per_column = ceil(len(self.roster) / columns)
        for number, seat in enumerate(self.seats):
            place, row = divmod(number, per_column)
            x = box.x + place * width + max(1, (width - used) // 2)
            right = box.x + (place + 1) * width
            if row == 0:
                titles = "".join(
                    f"{ordinal:^{min(5, slot - 1)}}".ljust(slot) for ordinal in ORDINALS
                )
                canvas.text(x + name, box.y, titles, WARM.dim)
            y = box.y + 1 + row
            canvas.spans(x, y, self.roster.badge(seat), name - 1)
            end = self._draw_markers(canvas, x + name, y, seat, slot)
            canvas.spans(end, y, self._comment(seat, compact), right - end)

    def _draw_markers(self, canvas: Canvas, x: int, y: int, seat: int, slot: int) -> int:
        shown = next((each for each in self.shown if each.seat == seat), None)
        end = x + 4 * slot + 3 * self.advanced
        if seat in self.skipped:
            canvas.text(x, y, "skipped", WARM.dim)
            return end
        for place in range(1, 5):
            face_up = shown and (seat != self.candidate or place <= self.step)
            span = self._marker(shown, place, slot - 1) if shown and face_up else None
            canvas.text(x, y, *(span or (" ? ".center(slot - 1), _FACE_DOWN)), slot - 1)
            if shown and shown.placement.joker == place:
                canvas.text(x + slot - 1, y, "★", WARM.accent)
            x += slot
        if shown and self.advanced and (seat != self.candidate or self.step):
            favourite = shown.placement.favourite or shown.placement.order[0]
            score = self._score(seat)
            if self.step < DROPPED or (score and score.shared_favourite):
                canvas.text(x, y, f"♥{favourite}", BAD)
        return end

    def _marker(self, shown: Shown, place: int, width: int) -> Span:
        letter, score = shown.placement.order[place - 1], self._score(shown.seat)
        judged = score and shown.seat != self.candidate and place <= self.step
        hit = judged and score and place in score.matches
        if judged and not hit and self.step >= DROPPED:
            return " · ".center(min(5, width)), WARM.dim
        text = f" {letter}{'✓' if hit else '✗' if judged else ' '}"
        caption = caption_of(letter, self.pictures) if width > 5 else ""
        text = set_cell_size(f"{text} {caption}" if caption else text.center(width), width)
        return (text, WARM.dim) if judged and not hit else marker(letter, text)

    def _score(self, seat: int) -> Score | None:
        scores = self.result.scores if self.result else ()
        return next((score for score in scores if score.seat == seat), None)

    def _comment(self, seat: int, compact: bool) -> list[Span]:
        score = self._score(seat)
        if score and self.step >= DROPPED and (seat != self.candidate or score.points):
            ink = GOOD if score.points > 0 else BAD if score.points else WARM.dim
            why = _in_symbols(score) if compact else reasons(score)
            return [(f"{score.points:+} " if score.points else " 0 ", ink), (why, WARM.text)]
        if seat == self.reminder[0] and all(each.seat != seat for each in self.shown):
            return [(self.reminder[1] if compact else f"you placed {self.reminder[1]}", WARM.dim)]
        if seat == self.candidate:
            return [("candidate", WARM.accent)]
        said = next((each.why for each in self.shown if each.seat == seat), "")
        return [(f"“{said}”", WARM.dim)] if said and not compact else []


def _in_symbols(score: Score) -> str:
    matches = f"{len(score.matches)}✓" if score.matches else ""
    return matches + {1: "+★", 0: "", -1: "-★"}[score.joker] + "+♥" * score.shared_favourite
