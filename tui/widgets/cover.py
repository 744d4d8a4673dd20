"""The cover between players who share a terminal."""

from textual.geometry import Region

from gamenight.engine.words.message import say
from gamenight.tui.terminal.canvas import Canvas, column
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster


class Cover(Painted[tuple[Roster, int]]):
    def paint(self, canvas: Canvas, box: Region, subject: tuple[Roster, int]) -> None:
        (roster, seat), card, palette = subject, column(box, 42, 9), self.app.palette
        canvas.fill(card, palette.panel)
        canvas.frame(card, roster.name(seat)[1])
        canvas.centred(card, card.y + 2, roster.spans(say("Pass the terminal to"), palette.text))
        canvas.centred(card, card.y + 4, roster.badge(seat))
        look_away = roster.spans(say("Everyone else, look away."), palette.dim)
        canvas.centred(card, card.y + 6, look_away)
        canvas.clickable(card, "enter")
