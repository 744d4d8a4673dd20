"""The shelf of games, and each game's box on it."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import getters
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Control
from gamenight.engine.game.game import AnyGame
from gamenight.engine.game.parts import Card, Cards
from gamenight.engine.words.message import Words
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.theme import EVENING, Palette
from gamenight.tui.parts.cards import CardsView
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.widgets.board import Drawn, board_for
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import roster_of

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


class Shelf(Container):
    """More than two games stand on it without their blurbs."""

    app = getters.app(PlayerApp)

    def __init__(self, games: Sequence[tuple[AnyGame, Control]], verb: Words) -> None:
        super().__init__(id="shelf")
        self._games, self._verb, self._covers = games, verb, CardsView()
        sizes = {"-one": len(games) == 1, "-several": len(games) > 2, "-many": len(games) > 5}
        self.size_classes = " ".join(name for name in sizes if sizes[name])
        """For what it stands in."""

    def compose(self) -> ComposeResult:
        if len(self._games) > 2:
            yield self._covers
            return
        for game, control in self._games:
            palette = board_for(game).PALETTE
            yield GameBox(Box(game.name, game.about, game.cover, palette, control.key, self._verb))

    def follow(self) -> None:
        covers = tuple(Card(game.cover, game.name, control) for game, control in self._games)
        self._covers.show(Drawn(Cards(covers), roster_of((), self.app.language)))
        for box in self.query(GameBox):
            box.show(box.subject)
