"""The app of the player at the machine itself, who also looks after the relay and the tunnel."""

from pathlib import Path

from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, say, sentences
from gamenight.tui.app import GameNightApp
from gamenight.tui.frame.local_controls import FarAwayControls, LocalControls, RouteStatus
from gamenight.tui.screens.far_away import FarAwayScreen
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.terminal.display import Display
from gamenight.tui.terminal.pictures.gallery import Gallery


class OwnApp(GameNightApp):
    def __init__(
        self, session: Session, gallery: Gallery, display: Display, local: LocalControls
    ) -> None:
        super().__init__(session, gallery, display, local=local)
        self._controls = local
        self._follows_routes = self._has_invited = False
        self._news: Span | None = None

    @property
    def far_away(self) -> FarAwayControls | None:
        return self._controls.far_away

    async def add_to_the_group(self, session: Session, path: Path) -> Words:
        return await self._controls.add_to_the_group(session, path)

    async def arrange_pages(self) -> None:
        """At the host's first table, it shows what to send to friends far away."""
        await super().arrange_pages()
        if not (far_away := self.far_away):
            return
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
