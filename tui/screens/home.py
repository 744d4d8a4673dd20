"""The home screen, which is also a server's lobby."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from gamenight.engine.play import lobby_menus, prompts
from gamenight.engine.words.message import Words, say, sentences
from gamenight.tui.dialogs.entries import (
    carry_out,
    item_of,
    language_item,
    numbered_items,
    open_submenu,
)
from gamenight.tui.dialogs.menu import MenuScreen
from gamenight.tui.dialogs.page import Page
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.frame.local_controls import LocalControls, MayReachFar
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.far_away import far_away_item
from gamenight.tui.screens.history import HistoryScreen
from gamenight.tui.screens.nearby import NearbyScreen
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.widgets.blocks import lettering
from gamenight.tui.widgets.game_box import Box, GameBox
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.menu import Item, Menu
from gamenight.tui.widgets.text import Text

CREDITS = say("""
# Credits

Life Style and Life Choice are adapted from the tabletop games of those names. Life Choice was \
designed by Kamil and Maciej.

The sprites in the pictures are Twemoji, copyright Twitter, Inc. and other contributors, under \
CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). They are scaled and set into scenes.
""")


def choose_game(app: PlayerApp) -> None:
    items = numbered_items(app, lobby_menus.new_tables(app.connection))
    app.open(MenuScreen[None](say("Open a table"), lambda: items, say("Which game?"), once=True))


def ask_for_a_code(app: PlayerApp) -> None:
    advice = say("It is on the host's screen. With no code, press Esc to play on your own.")
    carry_out(app, replace(lobby_menus.JOIN, help=advice))


class HomeScreen(Page):
    BINDINGS: ClassVar = [
        *(Binding(str(n + 1), f"quick_start({n})", show=False) for n in range(9)),
        Binding("y", "history", key_label("history")),
        Binding("s", "settings", key_label("settings")),
        Binding("question_mark", "rules", key_label("rules")),
        Binding("q", "app.leave", key_label("quit")),
    ]

    def __init__(self, local: LocalControls | None) -> None:
        super().__init__()
        self._local = local
        self._logo, self._menu, self._prompt = Text(id="logo"), Menu(), Text(id="prompt")

    def body(self) -> ComposeResult:
        games = self.app.connection.games
        with Vertical(id="front", classes="-many" if len(games) > 2 else ""):
            yield self._logo
            with Container(id="shelf"):
                for number, game in enumerate(games.values(), 1):
                    board = BOARDS[game.key]
                    yield GameBox(
                        Box(game.name, game.about, game.cover, board.PALETTE, str(number))
                    )
            yield self._menu
        yield self._prompt

    def take_in(self) -> None:
        palette, invitation = self.app.palette, self.app.connection.invitation
        self._logo.show_lines(self._lettering())
        self._menu.show(self._items())
        self.set_focus(self._menu)
        prompt = [(self.app.text(prompts.how_to_begin(self.app.connection)), palette.dim)]
        if self._local and invitation:
            prompt = [
                (self.app.text(say("Friends type")) + "  ", palette.dim),
                (invitation.command(), palette.strong),
            ]
        if claims := prompts.claims_elsewhere(self.app.connection):
            prompt = [(self.app.text(claims[0]), palette.accent)]
        self._prompt.show(prompt)

    def status(self) -> list[Words]:
        return [say("Hello, {name}", name=self.app.connection.profile.name)]

    def _lettering(self) -> list[list[Span]]:
        palette = self.app.palette
        words = [["", "G A M E", ""], ["", "N I G H T", ""]]
        if not self.app.display_kind.ascii_only:
            words = [lettering("GAME"), lettering("NIGHT")]
        rows = zip(*words, strict=True)
        return [[(game, palette.accent), (f" {night}", palette.strong)] for game, night in rows]

    def _items(self) -> list[Item]:
        app, connection, local = self.app, self.app.connection, self._local
        items = [item_of(app, offer) for offer in lobby_menus.tables(connection, mine=True)]
        items = [replace(item, id=(n, item.label)) for n, item in enumerate(items)]
        items[:1] = [replace(item, key="r") for item in items[:1]]
        if connection.invitation:
            label, detail = say("Open a table"), say("invite friends")
        else:
            label, detail = say("Play on this terminal"), say("pass it around")
        items.append(Item(label, partial(choose_game, app), "n", detail))
        if isinstance(app, MayReachFar) and app.far_away:
            items.append(far_away_item(app, app.far_away))
        if local and not connection.invitation:
            hosting = (
                say("resume your table") if local.was_hosting else say("they join by phone or ssh")
            )
            items += [
                Item(say("Host for friends"), partial(self._host, local), "h", hosting),
                Item(
                    say("Join a game"),
                    lambda: app.open(NearbyScreen(local)),
                    "j",
                    say("on this network"),
                ),
            ]
        offers = (*lobby_menus.by_code(connection), *lobby_menus.about_them(connection))
        items += [*(item_of(app, offer) for offer in offers), language_item(app)]
        return items + [item_of(app, x) for x in lobby_menus.tables(connection, mine=False)]

    def _host(self, local: LocalControls) -> None:
        app = self.app

        async def start() -> None:
            with app.attempt():
                app.become(connection := await local.host())
                assert connection.invitation
                app.tell(sentences(*local.notes, connection.invitation.access))

        app.tell(say("Opening the door…"))
        app.run_worker(start(), exclusive=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "quick_start" or parameters[0] in range(len(self.app.connection.games))

    def action_quick_start(self, number: int) -> None:
        carry_out(self.app, lobby_menus.quick_starts(self.app.connection)[number])

    def action_history(self) -> None:
        self.app.open(HistoryScreen(self.app.connection))

    def action_settings(self) -> None:
        open_submenu(self.app, partial(lobby_menus.preferences, self.app.connection))

    def action_rules(self) -> None:
        def read(title: Words, text: Words) -> Item:
            return Item(title, lambda: self.app.open(Reader(title, text)))

        items = [read(game.name, game.rules_page) for game in self.app.connection.games.values()]
        items.append(read(say("Credits"), CREDITS))
        self.app.open(MenuScreen[None](say("Rules"), lambda: items))
