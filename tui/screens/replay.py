"""Stepping through a finished game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.play.replay import Replay
from gamenight.engine.play.shown_replay import ShownReplay
from gamenight.engine.presenting.scene import Medium
from gamenight.engine.words.message import Words, joined, say
from gamenight.engine.words.refusal import Refusal
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.recap import open_recap
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.text import Text

_ALL = 10**6


class ReplayScreen(Dialog[None]):
    """Each move in turn, and then the ending."""

    BINDINGS: ClassVar = [
        Binding("left", "go(-1)", key_label("step")),
        Binding("right", "go(1)", key_label("step")),
        Binding("space,enter", "go(1)", show=False),
        Binding("up", "jump_back", key_label("round or day")),
        Binding("down", "jump_on", key_label("round or day")),
        Binding("pageup", "go(-10)", show=False, priority=True),
        Binding("pagedown", "go(10)", show=False, priority=True),
        Binding("home", f"go(-{_ALL})", key_label("start or end")),
        Binding("end", f"go({_ALL})", key_label("start or end")),
        Binding("s", "recap", key_label("recap")),
        Binding("q", "close", show=False),
    ]

    def __init__(self, replay: Replay, *, at_the_end: bool = False) -> None:
        super().__init__(joined(" · ", (say("Replay"), replay.game.name)))
        self._shown = shown = ShownReplay(
            self.app.connection, replay, Medium.TERMINAL, _ALL if at_the_end else 0
        )
        self._board = BOARDS[replay.game.key](shown.presenter, shown.scene(), lambda _: None)
        self._told = Text(id="prompt")

    def body(self) -> ComposeResult:
        self._worn_before = self.app.palette
        self.app.wear(self._board.PALETTE)
        yield self._board
        yield self._told

    def take_in(self) -> None:
        shown, board = self._shown, self._board
        try:
            self.app.alarm.set(shown.catch_up())
        except Refusal as refusal:
            if self.is_active:
                self.app.warn(refusal.words)
                self.action_close()
            return
        board.follow(shown.presenter, shown.scene())
        board.present(board.scene.parts)
        self._told.show(board.roster.spans(shown.latest, board.PALETTE.text))

    def on_unmount(self) -> None:
        """Frees the game now. Left to the collector, long games would hold up every table."""
        del self._shown

    def status(self) -> list[Words]:
        step = say("{some} of {all}", some=self._shown.step + 1, all=self._shown.last_step + 1)
        return [step, heading] if (heading := self._board.scene.heading) else [step]

    def action_go(self, by: int) -> None:
        self._shown.go_to(self._shown.step + by)

    def action_jump_back(self) -> None:
        if mark := self._shown.previous_mark:
            self._shown.go_to(mark.step)

    def action_jump_on(self) -> None:
        if mark := self._shown.next_mark:
            self._shown.go_to(mark.step)

    def action_recap(self) -> None:
        replay = self._shown.replay
        open_recap(self.app, replay.game.presenter(replay.match_view(-1)))

    def action_close(self) -> None:
        self.app.wear(self._worn_before)
        super().action_close()
