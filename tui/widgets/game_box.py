"""A game's box: its cover, its name and its blurb."""

from typing import NamedTuple

from textual.geometry import Region

from gamenight.engine.art.art import Art
from gamenight.engine.words.message import Words
from gamenight.tui.frame.theme import EVENING, Palette
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.widgets.painted import Painted

_WORDS_ROWS = 5
"""A title, three lines of blurb and the key. A lower box leaves the blurb out."""
_WORDS_COLUMNS = 34
"""A tall box that has fewer beside its picture has its words under it."""


class Box(NamedTuple):
    title: Words
    blurb: Words
    cover: Art
    palette: Palette
    key: str = ""
    verb: Words | None = None


class GameBox(Painted[Box]):
    def paint(self, canvas: Canvas, box: Region, game: Box) -> None:
        canvas.fill(box, game.palette.panel)
        picture, words = box.split_vertical(box.height * 2)
        if words.width < _WORDS_COLUMNS <= box.width and box.height > 2 * _WORDS_ROWS:
            picture, words = box.split_horizontal(-_WORDS_ROWS)
        canvas.picture(picture, game.cover)
        margin = max(0, words.height - _WORDS_ROWS) // 2
        words = words.shrink((margin, 1, margin, 2 if margin > 1 else 1))
        canvas.text(words.x, words.y, self.app.text(game.title), game.palette.accent, words.width)
        if words.height >= _WORDS_ROWS:
            blurb = [(self.app.text(game.blurb), game.palette.text)]
            canvas.paragraph(words.shrink((1, 0, int(bool(game.key)), 0)), blurb)
        if game.key:
            key = (f" {game.key} ", EVENING.chosen)
            start = (" " + self.app.text(game.verb), EVENING.text)
            canvas.spans(words.x, words.bottom - 1, [key, start], words.width)
            canvas.clickable(box, game.key)
