"""A game that was played at random, shown again at a real table on every front end."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from typing import Any, cast

from gamenight.engine import faults
from gamenight.engine.checking.faults import blaming
from gamenight.engine.checking.random_game import RandomGame
from gamenight.engine.clock import LoopClock
from gamenight.engine.lobby import Lobby
from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.table.player import guest
from gamenight.engine.table.table import Services, Table
from gamenight.server.lines.json_protocol import JsonConversation
from gamenight.server.lines.plain import PlainConversation
from gamenight.server.link import Window
from gamenight.server.ssh.terminal import RemoteTerminal
from gamenight.server.store.journal import SqliteJournal
from gamenight.server.web.drawing import new_renderer
from gamenight.server.web.recap import recap_page
from gamenight.server.web.tab import Tab
from gamenight.tui.app import GameNightApp
from gamenight.tui.terminal.display import Display
from gamenight.tui.terminal.pictures.gallery import Gallery

_FRAMES = 20
"""About so many of a game's moves are drawn, evenly spread, and its ending."""


class _Nowhere:
    """A link that drops what it is sent, and a gallery whose pictures never come."""

    congested = False

    def _ignore(self, *_: object) -> None: ...

    write = when_clear = pause_reading = resume_reading = get = forget = _ignore


async def show_everywhere(played: RandomGame) -> None:
    game, link = played.game, cast("Any", _Nowhere())
    with (
        blaming("A screen cannot be drawn"),
        _bugs_that_are_logged() as bugs,
        closing(SqliteJournal(None)) as journal,
        closing(Lobby(Services({game.key: game}, journal, LoopClock()))) as lobby,
    ):
        players, table = _seated(lobby, played)
        tv, plain, program = (Session(lobby, guest(), name) for name in ("tv", "plain", "json"))
        for watcher in (plain, program):
            watcher.do(c.Watch(table.record.code))
        JsonConversation(link, program).begin()
        PlainConversation(link, plain).begin()
        path = f"/{table.record.code}"
        with _page(players[-1], path) as phone, _page(tv, f"{path}/tv") as television:
            async with _terminal(players[0], link) as app:
                for move, events in enumerate(played.moves):
                    played.move_at_fault = move
                    table.interject(events) if table.match else table.start(table.record, events)
                    moves_left = len(played.moves) - 1 - move
                    if not moves_left % (1 + len(played.moves) // _FRAMES):
                        await _draw(app, phone, television)
                    for bug in bugs:
                        raise bug
        recap_page(players[0].replay(str(table.record.match)))


def _seated(lobby: Lobby, played: RandomGame) -> tuple[list[Session], Table]:
    host, *others = players = [Session(lobby, guest(), f"P{n}") for n in range(played.seats)]
    host.do(c.New(played.game.key, played.options))
    (table,) = lobby
    for other in others:
        other.do(c.Join(table.record.code))
    for each in players:
        each.do(c.SetPreferences({"reduced_motion": True}))
    return players, table


async def _draw(app: GameNightApp, *pages: Tab) -> None:
    for page in pages:
        page.redraw()
        page.update()
    app.changed()
    await app.settled()
    if not app.crashed:
        app.export_screenshot()


@contextmanager
def _page(session: Session, path: str) -> Iterator[Tab]:
    with closing(Tab(session, lambda: None, new_renderer())) as tab:
        tab.hear(json.dumps({"type": "hello", "path": path}))
        yield tab


@asynccontextmanager
async def _terminal(session: Session, link: Any) -> AsyncIterator[GameNightApp]:
    made: asyncio.Future[GameNightApp] = asyncio.Future()

    def make_app(driver: Any) -> GameNightApp:
        made.set_result(GameNightApp(session, cast("Gallery", link), Display("true"), driver))
        return made.result()

    terminal = RemoteTerminal(link, make_app, session.clock, Window(80, 24))
    running = asyncio.create_task(terminal.run())
    try:
        app = await made
        while not (running.done() or app.session_screens.shown):
            await asyncio.sleep(0)
        yield app
    finally:
        terminal.end(None)
        await running


@contextmanager
def _bugs_that_are_logged() -> Iterator[list[BaseException]]:
    """A server survives a screen's bug by logging it. Here it is wanted, and kept off the log."""
    bugs: list[BaseException] = []

    def keep(record: logging.LogRecord) -> bool:
        bugs.extend(filter(None, [getattr(record, "error", None)]))
        return not hasattr(record, "error")

    faults.log.addFilter(keep)
    try:
        yield bugs
    finally:
        faults.log.removeFilter(keep)
