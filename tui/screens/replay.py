"""Stepping through a finished game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.session.screen import ReplayScreen
from gamenight.engine.words.message import Words, say
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.widgets.board import board_for
from gamenight.tui.widgets.text import Text


class ReplayPage(Dialog):
    BINDINGS: ClassVar = [Binding("q", "close", show=False)]

    shown: ReplayScreen

    def __init__(self, screen: ReplayScreen) -> None:
        super().__init__(screen)
        self._board = board_for(screen.game)(screen.presenter, screen.scene)
        self._told = Text(id="prompt")

    def body(self) -> ComposeResult:
        yield self._board
        yield self._told

    def take_in(self) -> None:
        shown, board = self.shown, self._board
        board.follow(shown.presenter, shown.scene)
        board.present(shown.scene.parts)
        self._told.show(board.roster.spans(shown.prompt, board.PALETTE.text))

    def on_unmount(self) -> None:
        """Frees the game now. Left to the collector, long games would hold up every table."""
        del self.shown

    def status(self) -> list[Words]:
        shown = self.shown
        step = say("{some} of {all}", some=shown.step + 1, all=len(shown.replay) + 1)
        return [step, shown.scene.heading] if shown.scene.heading else [step]
