"""The player's own gains and losses, under the tallies."""

from collections.abc import Iterator

from textual.geometry import Region

from gamenight.engine.life_choice.changes import in_all, with_reason
from gamenight.engine.life_choice.model import Change
from gamenight.engine.life_choice.parts import Changes
from gamenight.engine.words.message import joined, say
from gamenight.tui.frame.theme import ASH, BAD, GOOD
from gamenight.tui.terminal.canvas import Canvas, Span, width_of
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

_GAP: Span = ("  ", ASH.dim)


class ChangesView(Painted[Drawn[Changes | None]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[Changes | None]) -> None:
        changes, roster, _ = drawn
        if not (changes and changes.each):
            return
        box = box.shrink((0, 1, 0, 1))
        you = [roster.figure(changes.seat), (" ", ASH.dim), *roster.spans(say("You:"), ASH.text)]
        for shown in _ever_shorter(changes.each, roster):
            rows = _wrapped([*you, (" ", ASH.dim)], shown, box.width)
            if len(rows) <= box.height and all(width_of(row) <= box.width for row in rows):
                break
        for y, row in zip(box.line_range, rows, strict=False):
            canvas.spans(box.x, y, row, box.width)


def _ever_shorter(changes: tuple[Change, ...], roster: Roster) -> Iterator[list[list[Span]]]:
    """Each adds up to the same. Meals lose their reasons first, and then the oldest changes."""
    by_news = sorted(range(len(changes)), key=lambda at: not changes[at].is_a_meal)
    for cut in range(len(changes) + 1):
        kept = [changes[at] for at in sorted(by_news[cut:])]
        told = [roster.spans(each.words, GOOD if each.is_a_gain else BAD) for each in kept]
        rest = [changes[at] for at in by_news[:cut]]
        sums = [roster.spans(each, ASH.dim) for each in in_all(rest)]
        if told and sums:
            why = say("eaten") if all(each.is_a_meal for each in rest) else say("the rest")
            yield [*told, roster.spans(with_reason(joined(", ", in_all(rest)), why), ASH.dim)]
        yield [*told, *sums] or [roster.spans(say("no change"), ASH.dim)]


def _wrapped(lead: list[Span], changes: list[list[Span]], width: int) -> list[list[Span]]:
    rows = [[*lead, *changes[0]]]
    for change in changes[1:]:
        if width_of(longer := [*rows[-1], _GAP, *change]) <= width:
            rows[-1] = longer
        else:
            rows.append(change)
    return rows
