"""The dialogs that open over a table. Each asks for the table's menus afresh as it changes."""

from collections.abc import Callable

from textual.app import ComposeResult

from gamenight.engine.play import lobby_menus, prompts
from gamenight.engine.play.entries import Entry, Submenu
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.words.message import joined, say
from gamenight.tui.dialogs.entries import items_of, open_submenu
from gamenight.tui.dialogs.menu import MenuScreen
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.frame.local_controls import MayReachFar
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.far_away import far_away_item
from gamenight.tui.screens.history import HistoryScreen
from gamenight.tui.screens.replay import ReplayScreen
from gamenight.tui.widgets.menu import Item
from gamenight.tui.widgets.qr_code import QrCode


class _QrScreen(Dialog[None]):
    def __init__(self, link: str) -> None:
        super().__init__(say("Invite friends"))
        self._link = link

    def body(self) -> ComposeResult:
        yield QrCode(self._link)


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
        facts = prompts.invitation(connection, shown.table)
        text = joined(
            "\n\n", (joined("", ("# ", heading, "\n", fact)) for heading, fact in facts.items())
        )
        app.open(Reader(say("Invite friends"), text))

    def way_back() -> None:
        code, *advice = prompts.way_back(connection)
        app.open(Reader(prompts.REJOIN_CODE, joined("\n\n", (joined(" ", ("#", code)), *advice))))

    def last_game() -> None:
        app.open(ReplayScreen(shown.look_at_the_last_game(), at_the_end=True))

    def entries() -> list[Entry]:
        return [lobby_menus.preferences(connection), *shown.menus.any_time()]

    def items() -> list[Item]:
        found = [Item(say("How to play"), lambda: open_help(app, shown), "?")]
        if connection.invitation:
            found.append(Item(say("Invite friends"), invite, "i"))
        if isinstance(app, MayReachFar) and app.far_away:
            found.append(far_away_item(app, app.far_away))
        link = prompts.qr_link(connection, shown.table)
        if link and not app.display_kind.ascii_only:
            found.append(Item(say("Show the QR code"), lambda: app.open(_QrScreen(link)), "r"))
        if connection.invitation:
            found.append(Item(prompts.REJOIN_CODE, way_back, "c"))
        if shown.last_game:
            found.append(Item(prompts.last_game(shown.last_game), last_game, "g"))
        found.append(
            Item(say("Your finished games"), lambda: app.open(HistoryScreen(connection)), "y")
        )
        return found + items_of(app, entries)

    app.open(MenuScreen[None](say("Menu"), items, shown.table.game.name))
