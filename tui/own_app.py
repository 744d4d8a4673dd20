"""The app of the player at the machine itself, who also looks after the relay and the tunnel."""

from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, say, say_count, sentences
from gamenight.tui.app import GameNightApp
from gamenight.tui.frame.local_controls import FarAwayControls, LocalControls, RouteStatus
from gamenight.tui.screens.far_away import FarAwayScreen
from gamenight.tui.screens.home import choose_game
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.terminal.display import Display
from gamenight.tui.terminal.pictures.gallery import Gallery


class OwnApp(GameNightApp):
    def __init__(
        self, session: Session, gallery: Gallery, display: Display, local: LocalControls
    ) -> None:
        super().__init__(session, gallery, display)
        self.local: LocalControls = local
        self._greeted: Session | None = None
        self._follows_routes = self._has_invited = False
        self._news: Span | None = None

    def question_before_quitting(self) -> Words | None:
        if guests := self.local.guests():
            return say_count(
                "Quitting cuts off {count} guest. Their games are saved.",
                "Quitting cuts off {count} guests. Their games are saved.",
                guests,
            )
        return super().question_before_quitting()

    async def arrange_pages(self) -> None:
        await super().arrange_pages()
        if self.session.invitation and self.session is not self._greeted:
            self._greet_the_host()
        if far_away := self.local.far_away:
            await self._follow_the_routes(far_away)

    def _greet_the_host(self) -> None:
        self._greeted = session = self.session
        has_a_place = session.groups() or any(table.mine for table in session.tables())
        if not (has_a_place or self.session_screens.shown[1:]):
            choose_game(self)

    async def _follow_the_routes(self, far_away: FarAwayControls) -> None:
        """At the host's first table, it shows what to send to friends far away."""
        if not self._follows_routes:
            self._follows_routes = True
            far_away.subscribers.append(self._tell_of)
        if self.session.at_table and not self._has_invited:
            self._has_invited = True
            if far_away.statuses:
                if self.notice is self._news:  # The dialog says the same.
                    self.notice = None
                await self.push_screen(FarAwayScreen(far_away))

    def _tell_of(self, status: RouteStatus) -> None:
        if self.is_ending:
            return
        if isinstance(self.screen, FarAwayScreen):
            if self.notice is self._news:
                self.notice = None
            self.changed()
            return
        if status.stage == "down":
            self.warn(status.words)
        elif status.stage == "open" and self.session.at_table:
            self.tell(sentences(status.words, say("Esc, then h, shows what to send.")))
        else:
            self.tell(status.words)
        self._news = self.notice
