"""Several players at one terminal: whose handle is in use, and the cover between them."""

from collections.abc import Sequence
from typing import Any

from textual.geometry import Region

from gamenight.engine.table.seat import Seat
from gamenight.engine.table.view import TableView
from gamenight.tui.dialogs import column
from gamenight.tui.widgets.canvas import Canvas
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.roster import roster_of
from gamenight.tui.widgets.theme import Theme


class HotSeat:
    def __init__(self) -> None:
        self.uncovered = False
        self._holder: Seat | None = None
        self._last: Seat | None = None
        """Who made the last hidden move, and may still change it."""
        self._going_back = False

    def choose(self, seats: Sequence[Seat]) -> tuple[Seat, TableView]:
        """The first of these seats that the game is waiting for, and its view."""
        views = {seat: seat.view() for seat in seats}
        if self._last not in views or not views[self._last].actions:
            self._last, self._going_back = None, False
        by_number = {view.seat: seat for seat, view in views.items()}
        awaited = (by_number[number] for number in views[seats[0]].waiting if number in by_number)
        holder = self._last if self._last and self._going_back else next(awaited, seats[0])
        if holder is not self._holder:
            self._holder, self.uncovered = holder, False
        return holder, views[holder]

    def repeats(self, action: Any, table: TableView) -> bool:
        """Whether someone who went back has only made the same move again."""
        return self._going_back and action not in table.actions

    def pass_on(self, seat: Seat, *, secret: bool) -> None:
        self._last = seat if secret else None
        self._going_back = self.uncovered = False

    def keys(self) -> list[Key]:
        keys = [Key("enter", self._uncover, "I'm ready"), Key(" ", self._uncover)]
        if self._last:
            label = "never mind" if self._going_back else "last player changes their mind"
            keys.append(Key("b", self._go_back, label))
        return keys

    def draw_cover(self, canvas: Canvas, box: Region, table: TableView, theme: Theme) -> None:
        assert table.seat is not None
        roster, card = roster_of(table.members), column(box, 42, 9)
        canvas.fill(card, theme.panel)
        canvas.frame(card, roster.name(table.seat)[1])
        canvas.centred(card, card.y + 2, [("Pass the terminal to", theme.text)])
        canvas.centred(card, card.y + 4, roster.badge(table.seat))
        canvas.centred(card, card.y + 6, [("Everyone else, look away.", theme.dim)])
        canvas.clickable(card, "enter")

    def _uncover(self) -> None:
        self.uncovered = True

    def _go_back(self) -> None:
        self._going_back = not self._going_back
