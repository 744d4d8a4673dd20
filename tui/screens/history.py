"""A player's finished games."""

from functools import partial

from gamenight.engine.play import finished_games
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.lobby_menus import ERASE
from gamenight.engine.words.message import joined, say
from gamenight.tui.dialogs.entries import carry_out
from gamenight.tui.dialogs.menu import MenuScreen
from gamenight.tui.screens.replay import ReplayScreen
from gamenight.tui.widgets.menu import Item

_MOST_BESTS = 8


class HistoryScreen(MenuScreen[None]):
    def __init__(self, connection: Connection) -> None:
        history, items = connection.history(), list[Item]()
        for seen in history:
            label, match = finished_games.finished_game(connection, seen), seen.summary.id
            result, players = (
                finished_games.result_of(seen.summary),
                joined(", ", seen.summary.names),
            )
            items.append(Item(label, partial(self._replay, match), "", result, players, id=match))
        items.append(Item(ERASE.label, self._erase, "x"))
        record = (
            *finished_games.bests(connection, history)[:_MOST_BESTS],
            finished_games.record_so_far(history),
        )
        super().__init__(say("History"), lambda: items, joined("\n", record))

    def _replay(self, match: str) -> None:
        self.app.open(ReplayScreen(self.app.connection.replay(match)))

    def _erase(self) -> None:
        carry_out(self.app, ERASE, self._erased)

    def _erased(self) -> None:
        self.app.tell(say("Your history is erased."))
        self.dismiss(None)
