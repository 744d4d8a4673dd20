"""The dialogs that open over a table. Each asks for the table's menus afresh as it changes."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.play import finished_games, lobby_menus, prompts, ways_in
from gamenight.engine.play.entries import Entry, Submenu
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.words.message import joined, say
from gamenight.tui.dialogs.entries import items_of, language_item, open_submenu
from gamenight.tui.dialogs.menu import MenuScreen
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.frame.clipboard import copy
from gamenight.tui.frame.local_controls import MayReachFar
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.far_away import far_away_item
from gamenight.tui.screens.history import HistoryScreen
from gamenight.tui.screens.replay import ReplayScreen
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.menu import Item
from gamenight.tui.widgets.qr_code import QrCode, size_for
from gamenight.tui.widgets.text import Text

_ON_A_PHONE = say("See the pictures on your phone")


class _QrScreen(Dialog[None]):
    def __init__(self, link: str) -> None:
        super().__init__(say("Invite friends"))
        self._link = link

    def body(self) -> ComposeResult:
        yield QrCode(self._link)


class _PicturesLink(Dialog[None]):
    BINDINGS: ClassVar = [Binding("c", "copy", key_label("copy the link"))]

    def __init__(self, link: str) -> None:
        super().__init__(_ON_A_PHONE)
        self._link = link

    def body(self) -> ComposeResult:
        fits = size_for(self._link).height + 4 <= self.app.size.height
        if fits and not self.app.display_kind.ascii_only:
            yield QrCode(self._link, say("It follows the game, and you keep your seat here."))
        yield Text([(self._link, self.app.palette.strong)], classes="help")

    def action_copy(self) -> None:
        copy(self.app, self._link)


def open_pictures_link(app: PlayerApp) -> None:
    app.open(_PicturesLink(ways_in.pictures_link(app.connection)))


def open_help(app: PlayerApp, shown: ShownTable) -> None:
    game = shown.table.game
    title = say("How to play {game}", game=game.name)
    app.open(Reader(title, BOARDS[game.key].HOW_TO_PLAY, shown.rules_page))


def open_player(app: PlayerApp, menus: Callable[[], TableMenus], name: str) -> None:
    def find() -> Submenu | None:
        names = menus().table.names  # Seats shift when someone leaves.
        return menus().player(names.index(name)) if name in names else None

    open_submenu(app, find)


def open_menu(app: PlayerApp, shown: ShownTable) -> None:
    connection = app.connection

    def invite() -> None:
        facts = ways_in.invitation(connection, shown.table)
        text = joined(
            "\n\n", (joined("", ("# ", heading, "\n", fact)) for heading, fact in facts.items())
        )
        app.open(Reader(say("Invite friends"), text))

    def way_back() -> None:
        code, *advice = ways_in.way_back(connection)
        app.open(Reader(ways_in.REJOIN_CODE, joined("\n\n", (joined(" ", ("#", code)), *advice))))

    def last_game() -> None:
        app.open(ReplayScreen(shown.look_at_the_last_game(), at_the_end=True))

    def on_a_phone() -> None:
        menu.dismiss(None)
        open_pictures_link(app)

    def entries() -> list[Entry]:
        return [lobby_menus.preferences(connection), *shown.menus.any_time()]

    def items() -> list[Item]:
        found = [Item(say("How to play"), lambda: open_help(app, shown), "?")]
        if connection.invitation:
            found.append(Item(say("Invite friends"), invite, "i"))
        if isinstance(app, MayReachFar) and app.far_away:
            found.append(far_away_item(app, app.far_away))
        link = ways_in.qr_link(connection, shown.table)
        if link and not app.display_kind.ascii_only:
            found.append(Item(say("Show the QR code"), lambda: app.open(_QrScreen(link)), "r"))
        if ways_in.pictures_link(connection):
            found.append(Item(_ON_A_PHONE, on_a_phone, "o"))
        if connection.invitation:
            found.append(Item(ways_in.REJOIN_CODE, way_back, "c"))
        if shown.last_game:
            found.append(Item(finished_games.last_game(shown.last_game), last_game, "g"))
        found.append(
            Item(say("Your finished games"), lambda: app.open(HistoryScreen(connection)), "y")
        )
        return [*found, language_item(app), *items_of(app, entries)]

    intro = joined(" · ", (shown.table.game.name, prompts.watching(shown.table)))
    menu = MenuScreen[None](say("Menu"), items, intro)
    app.open(menu)
