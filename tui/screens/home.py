"""The home screen, which is also a server's lobby."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Vertical

from gamenight.engine.game.controls import Control, Entry
from gamenight.engine.session.group_menus import NEW_GROUP
from gamenight.engine.session.screen import Box, LobbyScreen
from gamenight.engine.words.message import Words, say, say_in, sentences
from gamenight.tui.dialogs.menu import MenuDialog, rows_of
from gamenight.tui.dialogs.page import Page
from gamenight.tui.frame.local_controls import LocalControls
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.screens.far_away import going_far_away
from gamenight.tui.screens.nearby import NearbyScreen
from gamenight.tui.screens.shelf import Shelf
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.widgets.blocks import lettering
from gamenight.tui.widgets.key_bar import SEARCH, Key
from gamenight.tui.widgets.menu import Menu
from gamenight.tui.widgets.text import Text


def choose_game(app: PlayerApp) -> None:
    if isinstance(lobby := app.session_screens.shown[0], LobbyScreen):
        app.open(_WhichGame(lobby.boxes, is_served=app.session.invitation is not None))


class _WhichGame(MenuDialog):
    def __init__(self, boxes: Sequence[Box], *, is_served: bool) -> None:
        then = say("Friends can join as soon as you have picked one.") if is_served else None
        controls = [replace(box.new_table, label=box.game.name, help=None) for box in boxes]
        intro = sentences(say("Which game?"), then)
        super().__init__(say("Open a table"), lambda: controls, intro, once=True)
        self._shelf = Shelf([(x.game, x.new_table) for x in boxes], say_in("key", "open a table"))

    def body(self) -> ComposeResult:
        with Vertical(id="front", classes=self._shelf.size_classes or "-choosing"):
            yield from (self.intro_text, self._shelf, self.menu)

    def take_in(self) -> None:
        self._shelf.follow()
        super().take_in()


class HomePage(Page):
    shown: LobbyScreen

    def __init__(self, screen: LobbyScreen) -> None:
        super().__init__(screen)
        self._logo, self._menu, self._prompt = Text(id="logo"), Menu(), Text(id="prompt")
        self._shelf = Shelf([(x.game, x.quick_start) for x in screen.boxes], say("quick start"))

    def body(self) -> ComposeResult:
        with Vertical(id="front", classes=self._shelf.size_classes):
            yield from (self._logo, self._shelf, self._menu)
        yield self._prompt

    def take_in(self) -> None:
        text, palette, invitation = self.app.text, self.app.palette, self.app.session.invitation
        self._logo.show_lines(self._lettering())
        self._shelf.follow()
        self._menu.show(rows_of(self.app, lambda: list(self._entries())))
        self.set_focus(self._menu)
        prompt = [(text(self.shown.prompt), palette.dim)]
        if self.app.local and invitation:
            label = text(say("Friends type")) + "  "
            prompt = [(label, palette.dim), (invitation.command(), palette.strong)]
        if self.shown.alerts:
            prompt = [(text(self.shown.alerts[0]), palette.accent)]
        self._prompt.show(prompt)

    def status(self) -> list[Words]:
        return [self.shown.greeting]

    def keyed_controls(self) -> Sequence[Control]:
        leave = self.app.action_leave
        quit = Control(say("Yes, quit"), leave, keys=("q",), verb=say_in("key", "quit"))
        return (*(box.quick_start for box in self.shown.boxes), *self.shown.shortcuts, quit)

    def footer_keys(self) -> list[Key]:
        return [SEARCH, *super().footer_keys()]

    def _lettering(self) -> list[list[Span]]:
        palette = self.app.palette
        words = [["", "G A M E", ""], ["", "N I G H T", ""]]
        if not self.app.display_kind.ascii_only:
            words = [lettering("GAME"), lettering("NIGHT")]
        rows = zip(*words, strict=True)
        return [[(game, palette.accent), (f" {night}", palette.strong)] for game, night in rows]

    def _entries(self) -> Iterator[Entry]:
        app, local, is_served = self.app, self.app.local, self.app.session.invitation is not None
        yield from self.shown.own_tables
        label, detail = say("Play on this terminal"), say("pass it around")
        if is_served:
            label, detail = say("Open a table"), say("invite friends")
        yield Control(label, partial(choose_game, app), keys=("o",), detail=detail)
        if local and local.far_away:
            yield going_far_away(app, local.far_away)
        if local and not is_served:
            label, detail = say("Host for friends"), say("they join by phone or ssh")
            detail = say("resume your table") if local.was_hosting else detail
            yield Control(label, partial(self._host, local), keys=("h",), detail=detail)
            yield replace(NEW_GROUP, request=partial(self._host, local, NEW_GROUP), blank=None)
            label, detail = say("Join a game"), say("on this network")
            yield Control(label, lambda: app.open(NearbyScreen(local)), keys=("f",), detail=detail)
        yield from (*self.shown.menu, *self.shown.listed_tables)

    def _host(self, local: LocalControls, then: Control | None = None) -> None:
        app = self.app

        async def start() -> None:
            with app.attempt():
                app.become(session := await local.host())
                assert session.invitation
                app.tell(sentences(*local.notes, session.invitation.access))
                if then:
                    app.use(then)

        app.tell(say("Opening the door…"))
        app.run_worker(start(), exclusive=True)
