"""The shelf of games on the home screen."""

from collections.abc import Sequence

from textual import getters
from textual.app import ComposeResult
from textual.containers import Container

from gamenight.engine.game.controls import Control
from gamenight.engine.game.game import AnyGame
from gamenight.engine.game.parts import Card, Cards
from gamenight.engine.words.message import Words
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.parts.cards import CardsView
from gamenight.tui.widgets.board import Drawn, board_for
from gamenight.tui.widgets.game_box import Box, GameBox
from gamenight.tui.widgets.roster import roster_of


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
