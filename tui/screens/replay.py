"""Stepping through a finished game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.play.replay import Replay
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.recap import open_recap
from gamenight.tui.widgets.text import Text

_ALL = 10**6


class ReplayScreen(Dialog[None]):
    """Each move in turn, and then the ending."""

    BINDINGS: ClassVar = [
        Binding("left", "go(-1)", "step"),
        Binding("right", "go(1)", "step"),
        Binding("space,enter", "go(1)", show=False),
        Binding("up", "go(-10)", "ten steps"),
        Binding("down", "go(10)", "ten steps"),
        Binding("home", f"go(-{_ALL})", "start or end"),
        Binding("end", f"go({_ALL})", "start or end"),
        Binding("s", "recap", "recap"),
        Binding("q", "close", show=False),
    ]

    def __init__(self, replay: Replay, *, at_the_end: bool = False) -> None:
        super().__init__(f"Replay · {replay.game.title}")
        self._replay, self._step = replay, len(replay) if at_the_end else 0
        first_shown = replay.match_view(-1 if at_the_end else 0)
        self._board = BOARDS[replay.game.key](first_shown, lambda _: None)
        self._told = Text(id="prompt")

    def body(self) -> ComposeResult:
        self._worn_before = self.app.palette
        self.app.wear(self._board.PALETTE)
        yield self._board
        yield self._told

    def take_in(self) -> None:
        board, story = self._board, self._board.view.story
        board.advance()
        board.present(ending=self._step == len(self._replay))
        self._told.show(board.roster.say(story[-1].line, board.PALETTE.text) if story else [])

    def status(self) -> list[str]:
        step = f"{self._step + 1} of {len(self._replay) + 1}"
        return [step, *filter(None, [self._board.heading])]

    def action_go(self, by: int) -> None:
        self._step = max(0, min(len(self._replay), self._step + by))
        match = self._replay.match_view(min(self._step, len(self._replay) - 1))
        if by == 1:
            self._board.animation.skip()
            self._board.move_to(match)
        else:
            self._board.start_from(match)

    def action_recap(self) -> None:
        open_recap(self.app, self._replay.match_view(-1))

    def action_close(self) -> None:
        self.app.wear(self._worn_before)
        super().action_close()
