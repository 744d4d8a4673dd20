"""The standings of a crowd, and who knew each candidate best, in columns."""

from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.engine.life_style.screen.parts import Ending
from gamenight.engine.words.message import say
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.terminal.canvas import Canvas, column, width_of
from gamenight.tui.widgets.roster import Roster

_MARKS, _FIELD = 3, 4
_NARROWEST_STANDING, _NARROWEST_READING = 19, 38


class CrowdLayout(NamedTuple):
    standings: Size
    readers: Size
    """Both are in entries, across and down."""

    @property
    def height(self) -> int:
        return self.standings.height + 1 + self.readers.height

    @classmethod
    def of(cls, room: Size, ending: Ending, roster: Roster) -> "CrowdLayout":
        """Where not all fits, the standings keep two thirds of the rows."""
        entry = min(_NARROWEST_STANDING, _MARKS + roster.widest_badge + _FIELD)
        across, pairs = min(5, max(1, room.width // entry)), 1
        if room.width >= 2 * _NARROWEST_READING:
            pairs = 2
        down = min(ceil(len(ending.standings) / across), max(1, room.height * 2 // 3))
        readers = min(ceil(len(ending.best_readers or ()) / pairs), max(0, room.height - down - 1))
        return cls(Size(across, down), Size(pairs, readers))


def draw_crowd(
    canvas: Canvas, box: Region, layout: CrowdLayout, ending: Ending, roster: Roster
) -> int:
    """Returns the row below. The viewer is in the standings, even if they are cut short."""
    (across, down), shown = layout.standings, list(ending.standings[: layout.standings.area])
    for own in (each for each in ending.standings if each.is_own and each not in shown):
        shown[-1] = own
    slot = min(box.width // across, _MARKS + roster.widest_badge + _FIELD + 2)
    left = column(box, slot * across).x
    for number, each in enumerate(shown):
        x, y = left + number // down * slot, box.y + number % down
        marks = f"{'★' if each.won else ''}{'▸' if each.is_own else ' '}".rjust(_MARKS)
        canvas.text(x, y, marks, WARM.accent)
        name = min(roster.widest_badge, slot - _MARKS - _FIELD + 1)
        canvas.spans(x + _MARKS, y, roster.badge(each.seat), name)
        canvas.text(x + _MARKS + name, y, f"{each.field:>3}", WARM.strong)

    top, (across, down) = box.y + down, layout.readers
    readers = [
        [roster.name(seat), (": ", WARM.dim), *roster.spans(words, WARM.dim)]
        for seat, words in (ending.best_readers or ())[: layout.readers.area]
    ]
    if readers:
        canvas.centred(box, top, roster.spans(say("Who knew each candidate best"), WARM.accent))
        slot = min(box.width // across, max(map(width_of, readers)) + 3)
        left = column(box, slot * across).x + 1
        for number, spans in enumerate(readers):
            canvas.spans(left + number // down * slot, top + 1 + number % down, spans, slot - 1)
    return box.y + layout.height
