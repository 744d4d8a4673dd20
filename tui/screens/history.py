"""A player's finished games."""

from functools import partial

from gamenight.engine.play import finished_games
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Submenu, offers_in
from gamenight.engine.play.lobby_menus import ERASE
from gamenight.engine.words.message import joined, say
from gamenight.tui.dialogs.entries import carry_out, item_of
from gamenight.tui.dialogs.menu import MenuScreen
from gamenight.tui.screens.replay import ReplayScreen
from gamenight.tui.widgets.menu import Item

_MOST_BESTS = 8


class HistoryScreen(MenuScreen[None]):
    def __init__(self, connection: Connection) -> None:
        super().__init__(say("History"), lambda: self._rows)
        self._connection, self._rows = connection, list[Item]()
        self._erasures: int | None = None

    def take_in(self) -> None:
        if self._erasures != (erasures := self._connection.services.journal.erasures):
            self._erasures = erasures
            self._read_the_history()
        super().take_in()

    def _read_the_history(self) -> None:
        connection = self._connection
        history, items = connection.history(), list[Item]()
        for seen in history:
            label, match = finished_games.finished_game(connection, seen), seen.summary.id
            result, players = (
                finished_games.result_of(seen.summary),
                joined(", ", seen.summary.names),
            )
            items.append(Item(label, partial(self._replay, match), "", result, players, id=match))
        if one := finished_games.erasing_one(connection, history):
            items.append(Item(one.label, partial(self._erase_one, one), one.key))
        self._rows = [*items, Item(ERASE.label, self._erase, "x")]
        bests = finished_games.bests(connection, history)[:_MOST_BESTS]
        self.intro = joined("\n", (*bests, finished_games.record_so_far(history)))

    def _erase_one(self, games: Submenu) -> None:
        items = [item_of(self.app, offer) for offer in offers_in(games.entries)]
        self.app.open(MenuScreen[None](games.title, lambda: items, once=True))

    def _replay(self, match: str) -> None:
        self.app.open(ReplayScreen(self.app.connection.replay(match)))

    def _erase(self) -> None:
        carry_out(self.app, ERASE, self._erased)

    def _erased(self) -> None:
        self.app.tell(say("Your history is erased."))
        self.dismiss(None)
