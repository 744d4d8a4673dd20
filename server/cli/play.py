"""`gamenight`, `gamenight --plain` and `gamenight host`."""

import asyncio
import getpass
import os
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gamenight.engine.art.worker import WorkerProcess
from gamenight.engine.game.game import Progress
from gamenight.engine.game.registry import shelf
from gamenight.engine.session.screens import HIT_A_BUG
from gamenight.engine.session.session import Session
from gamenight.engine.table.player import LOCAL
from gamenight.engine.words.message import Verbatim, Words, say, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.server.cli import local
from gamenight.server.cli.configure import configure
from gamenight.server.cli.games import command_lines
from gamenight.server.cli.ssh_client import Destination, connect
from gamenight.server.config import Config
from gamenight.tui.frame.local_controls import FarAwayControls, Nearby
from gamenight.tui.own_app import OwnApp
from gamenight.tui.terminal.display import is_dumb
from gamenight.tui.terminal.pictures.gallery import Gallery

if TYPE_CHECKING:
    from gamenight.server.running import Running


def run(arguments: Namespace) -> int:
    process = _ThisProcess(config := configure(arguments))
    plain = arguments.plain or (sys.stdin.isatty() and is_dumb(os.environ))
    if not plain:
        local.need_a_terminal()
    local.log_to_file(config.folder)
    asyncio.run(process.play(hosting=arguments.hosting, plain=plain))
    return connect(process.destination, config.folder) if process.destination else 0


class _ThisProcess:
    """This process, as the home screen sees it. The network is imported only once it is wanted."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self.destination: Destination | None = None
        self._running = AsyncExitStack()
        self._gallery = Gallery(self._running.enter_context(closing(WorkerProcess())))
        self._server: Running | None = None
        self._session: Session | None = None
        self._close_ups: dict[Session, str] = {}
        self._ended = False
        self._running.callback(setattr, self, "_ended", True)
        self.notes: list[Words] = [Verbatim(each) for each in config.notes]

    async def play(self, *, hosting: bool, plain: bool) -> None:
        async with self._running:
            session = self._open_local_tables()
            if hosting:
                session = await self.host()
            invitation = session.invitation
            if self._config.seed is not None:
                self.notes.append(say("Seed {seed}: the luck is fixed.", seed=self._config.seed))
            if plain:
                from gamenight.server.cli.console import play_in_lines

                if invitation:
                    self.notes.append(say("Friends type: {command}", command=invitation.command()))
                if self._server:
                    from gamenight.server.cli.serve import print_news

                    print_news(self._server)
                await play_in_lines(session, self.notes)
                return
            self.notes += map(Verbatim, shelf().notes)
            notes, self.notes = [*self.notes, *([invitation.access] if invitation else [])], []
            await self._show(session, notes)

    async def _show(self, session: Session, notes: list[Words]) -> None:
        """A game that breaks the host's own screen must not end the other tables."""
        app = OwnApp(session, self._gallery, local.own_display(), self)
        if notes:
            app.notice = (app.text(sentences(*notes)), app.palette.accent)
        try:
            await local.show(app, self._config.folder)
        except Refusal:
            if not (app.crashed and app.shows_a_game and self._server):
                raise
            await self._show(app.session, [HIT_A_BUG])

    @cached_property
    def was_hosting(self) -> bool:
        with suppress(Refusal), closing(self._config.folder.archive("server")) as journal:
            return journal.seats(LOCAL.id)
        return False

    @property
    def far_away(self) -> FarAwayControls | None:
        return self._server.far_away if self._server else None

    async def host(self) -> Session:
        from gamenight.server.running import running

        if not self._server:
            server = running(self._config, self._gallery)
            self._server = await self._running.enter_async_context(server)
            self.notes += self._server.notes
        session = Session(self._server.ssh.lobby, LOCAL, "", asked_for=local.own_language())
        if self._session:
            session.profile = self._session.profile
            session.is_named = self._session.is_named
        return session

    async def add_pack(self, game: str, path: Path, progress: Progress) -> Words:
        loop, read = asyncio.get_running_loop(), command_lines()[game].read_pictures

        def report_back(done: int, total: int) -> None:
            if self._ended:
                raise Refusal("gamenight has ended.")
            loop.call_soon_threadsafe(progress, done, total)

        add_to = await asyncio.to_thread(read, path, self._config.folder.path, report_back)
        return add_to(self._config.games[game])

    async def add_to_the_group(self, session: Session, path: Path) -> Words:
        assert self._server
        return await self._server.ssh.content_reader.add(session, path)

    async def open_the_pictures(self, session: Session) -> str:
        from gamenight.server.cli.own_browser import open_in_the_browser, serving_close_ups

        if session not in self._close_ups:
            serving = serving_close_ups(session)
            self._close_ups[session] = await self._running.enter_async_context(serving)
        open_in_the_browser(self._close_ups[session])
        return self._close_ups[session]

    async def save_recap(self, session: Session, match: str) -> Path:
        from gamenight.server.web.recap import recap_of

        if not (summary := session.services.journal.finished_game(match)):
            raise Refusal(say("There is no such recap, or its game has been erased."))
        path = Path(f"{summary.game}-recap-{summary.id}.html").absolute()
        try:
            path.write_bytes(await recap_of(session.services, summary, session.language))
        except OSError as error:
            why = say("{file} could not be saved: {why}", file=str(path), why=error.strerror or "")
            raise Refusal(why) from None
        return path

    def guests(self) -> int:
        return self._server.guests if self._server else 0

    async def nearby(self, news: asyncio.Queue[list[Nearby]]) -> None:
        from gamenight.server.lan import discovery

        await discovery.look(news.put_nowait)

    def connect_afterwards(self, address: str) -> None:
        self.destination = Destination.read(address)

    def _open_local_tables(self) -> Session:
        lobby = self._running.enter_context(self._config.lobby("local"))
        self.notes += lobby.notes()
        self._session = Session(lobby, LOCAL, _user(), asked_for=local.own_language())
        return self._session


def _user() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return ""
