"""The cover between players who share a terminal."""

from textual.geometry import Region

from gamenight.engine.play.view import TableView
from gamenight.tui.dialogs import column
from gamenight.tui.theme import Palette
from gamenight.tui.widgets.canvas import Canvas
from gamenight.tui.widgets.roster import roster_of


class Cover:
    def __init__(self) -> None:
        self.lifted = False

    def lift(self) -> None:
        self.lifted = True

    def draw(self, canvas: Canvas, box: Region, table: TableView, theme: Palette) -> None:
        assert table.seat is not None
        roster, card = roster_of(table.members), column(box, 42, 9)
        canvas.fill(card, theme.panel)
        canvas.frame(card, roster.name(table.seat)[1])
        canvas.centred(card, card.y + 2, [("Pass the terminal to", theme.text)])
        canvas.centred(card, card.y + 4, roster.badge(table.seat))
        canvas.centred(card, card.y + 6, [("Everyone else, look away.", theme.dim)])
        canvas.clickable(card, "enter")
