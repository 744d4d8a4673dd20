"""One player's app: the home screen, or the table that they are at."""

from typing import ClassVar

from textual.binding import Binding
from textual.driver import Driver
from textual.widgets import Input

from gamenight.engine.play import commands as c
from gamenight.engine.play import prompts
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Caution
from gamenight.engine.play.replay import Replay
from gamenight.engine.words.message import say, say_count
from gamenight.tui.dialogs.entries import send
from gamenight.tui.dialogs.menu import Confirm
from gamenight.tui.frame.alarm import RedrawQueue
from gamenight.tui.frame.local_controls import LocalControls
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.theme import EVENING
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.home import HomeScreen, ask_for_a_code, choose_game
from gamenight.tui.screens.replay import ReplayScreen
from gamenight.tui.screens.table import TableScreen
from gamenight.tui.terminal.display import Display
from gamenight.tui.terminal.pictures.gallery import Gallery


class GameNightApp(PlayerApp):
    """It has none of Textual's own bindings, so no screenshot or suspend acts on the host."""

    BINDINGS: ClassVar = [Binding("ctrl+c", "leave", show=False, priority=True)]

    def __init__(
        self,
        connection: Connection,
        gallery: Gallery,
        display: Display,
        driver_class: type[Driver] | None = None,
        *,
        local: LocalControls | None = None,
        arrival: c.Command | None = None,
        redraws: RedrawQueue | None = None,
    ) -> None:
        """`arrival` is what the player asked for on the way in, such as a table."""
        super().__init__(connection, gallery, display, driver_class)
        self._local, self._arrival, self.redraws = local, arrival, redraws
        self._shown: tuple[Connection, object] | None = None
        self._leaving: Confirm | None = None

    async def choose_screen(self) -> None:
        if arrival := self._arrival:
            self._arrival = None
            with self.attempt():
                send(self, arrival)
        connection, shown = self.connection, self._shown
        if shown == (connection, connection.visit):
            return
        self._shown = (connection, connection.visit)
        if not connection.visit and isinstance(self.focused, Input) and self.focused.value:
            self.too_late()
        with self.batch_update():
            while len(self.screen_stack) > 1:
                await self.pop_screen()
            if table := connection.view():
                self.wear(BOARDS[table.game.key].PALETTE)
                await self.push_screen(TableScreen(connection, self._local))
            else:
                self.wear(EVENING)
                await self.push_screen(HomeScreen(self._local))
        began_hosting = (
            self._local and connection.invitation and (not shown or shown[0] != connection)
        )
        if began_hosting and not any(table.mine for table in connection.tables()):
            choose_game(self)
        elif not (shown or arrival or connection.visit) and connection.lacks_a_code:
            ask_for_a_code(self)

    def action_leave(self) -> None:
        question = prompts.before_quitting(self.connection)
        if self._local and (guests := self._local.guests()):
            question = say_count(
                "Quitting cuts off {count} guest. Their games are saved.",
                "Quitting cuts off {count} guests. Their games are saved.",
                guests,
            )
        if not question or self._leaving in self.screen_stack:
            self.exit()
        else:
            self._leaving = Confirm(Caution(question, say("Yes, quit")))
            self.push_screen(self._leaving, lambda sure: self.exit() if sure else None)


class ReplayApp(PlayerApp):
    """One finished game, and nothing else."""

    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(
        self, connection: Connection, gallery: Gallery, display: Display, replay: Replay
    ) -> None:
        super().__init__(connection, gallery, display)
        self._replay = replay

    def on_mount(self) -> None:
        self.push_screen(ReplayScreen(self._replay), lambda _: self.exit())
