"""One player's app. It keeps a page for each screen that their session has open."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import Binding
from textual.driver import Driver
from textual.widgets import Input

from gamenight.engine.session import commands as c
from gamenight.engine.session import prompts, questions
from gamenight.engine.session.lobby_screen import JOIN
from gamenight.engine.session.replay import Replay
from gamenight.engine.session.screen import (
    GroupScreen,
    LobbyScreen,
    ReplayScreen,
    Screen,
    TableScreen,
)
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, say
from gamenight.tui.dialogs.command_palette import Commands
from gamenight.tui.dialogs.page import Page
from gamenight.tui.frame.alarm import RedrawQueue
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.theme import EVENING
from gamenight.tui.screens.dialogs import dialog_for
from gamenight.tui.screens.group import GroupPage
from gamenight.tui.screens.home import HomePage
from gamenight.tui.screens.replay import ReplayPage
from gamenight.tui.screens.table import TablePage
from gamenight.tui.terminal.display import Display
from gamenight.tui.terminal.pictures.gallery import Gallery
from gamenight.tui.widgets.board import board_for

_FOR_A_CODE = say("It is on the host's screen. With no code, press Esc to play on your own.")


class GameNightApp(PlayerApp):
    """It has none of Textual's own bindings, so no screenshot or suspend acts on the host."""

    BINDINGS: ClassVar = [
        Binding("ctrl+c", "leave", show=False, priority=True),
        Binding("ctrl+p", "commands", show=False, priority=True),
    ]

    def __init__(
        self,
        session: Session,
        gallery: Gallery,
        display: Display,
        driver_class: type[Driver] | None = None,
        *,
        arrival: c.Command | None = None,
        redraws: RedrawQueue | None = None,
    ) -> None:
        """`arrival` is what the player asked for on the way in, such as a table."""
        super().__init__(session, gallery, display, driver_class)
        self._arrival, self.redraws = arrival, redraws
        self.shows_a_game = False

    def on_mount(self) -> None:
        if self._arrival:
            with self.attempt():
                self.session_screens.do(self._arrival)
        elif not self.session.at_table and self.session.lacks_a_code:
            self.session_screens.ask(questions.for_text(replace(JOIN, help=_FOR_A_CODE)))

    def action_commands(self) -> None:
        """A second press closes it."""
        if isinstance(self.screen, Commands):
            self.press("escape")
        else:
            self.push_screen(Commands(self))

    async def arrange_pages(self) -> None:
        await self._arrange([each for each in self.session_screens.shown if each.name != "chat"])

    async def _arrange(self, screens: Sequence[Screen]) -> None:
        """The terminal's own dialogs go with the page that they lie on."""
        pages = [each for each in self.screen_stack if isinstance(each, Page) and each.shown]
        kept = 0
        for page, screen in zip(pages, screens, strict=False):
            if not page.shown or page.shown.id is not screen.id:
                break
            page.shown, kept = screen, kept + 1
        is_typing = isinstance(self.focused, Input) and self.focused.value
        if not kept and is_typing and isinstance(screens[0], LobbyScreen):
            self.too_late()
        games = [x.game for x in screens if isinstance(x, TableScreen | ReplayScreen)]
        self.shows_a_game = bool(games)
        self.wear(board_for(games[-1]).PALETTE if games else EVENING)
        if kept == len(pages) == len(screens):
            return
        with self.batch_update():
            while pages[kept:] and pages[kept] in self.screen_stack:
                await self.pop_screen()
            for screen in screens[kept:]:
                await self.push_screen(self._page_for(screen))

    def _page_for(self, screen: Screen) -> Page:
        match screen:
            case LobbyScreen():
                return HomePage(screen)
            case GroupScreen():
                return GroupPage(screen)
            case TableScreen():
                return TablePage(screen)
            case ReplayScreen():
                return ReplayPage(screen)
            case _:
                return dialog_for(screen, self)

    def question_before_quitting(self) -> Words | None:
        return prompts.before_quitting(self.session)


class ReplayApp(GameNightApp):
    """One finished game, and nothing else."""

    def __init__(
        self, session: Session, gallery: Gallery, display: Display, replay: Replay
    ) -> None:
        super().__init__(session, gallery, display)
        self.session_screens.open_replay(replay)

    async def arrange_pages(self) -> None:
        if over_the_lobby := self.session_screens.shown[1:]:
            await self._arrange(over_the_lobby)
        else:
            self.exit()
