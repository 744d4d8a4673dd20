"""The routes of a page that is open: its socket, and the photos that it sends and shows."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import msgspec
from aiohttp import WSMsgType, web

from gamenight.engine import faults
from gamenight.engine.lobby import Lobby
from gamenight.engine.rates import Allowance
from gamenight.engine.session.session import Session
from gamenight.engine.session.sharing import AlreadyBrought
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Admission
from gamenight.server.group_content import ContentReader
from gamenight.server.web.browsers import Browsers, language_asked_for
from gamenight.server.web.connection_limits import ConnectionLimits
from gamenight.server.web.drawing import Renderer, new_renderer
from gamenight.server.web.tab import Tab
from gamenight.server.web.uploads import Interrupted, Uploads, read_into

LARGEST_MESSAGE = 8192
_AT_ONCE, _A_SECOND = 60, 15
_SILENT_SECONDS = 90
"""A page pings every ten seconds, but in the background only once a minute."""


class Socket:
    """One page's WebSocket. After missing any number of changes, it gets only how things stand."""

    def __init__(
        self,
        request: web.Request,
        response: web.WebSocketResponse,
        session: Session,
        renderer: Renderer,
    ) -> None:
        self._response, self._transport = response, request.transport
        self.page = request.query.get("page", "")
        """What its page calls itself, through all its reconnections."""
        self._ended, self._changed = asyncio.Event(), asyncio.Event()
        self.tab = Tab(session, self._changed.set, renderer)

    def close(self) -> None:
        if self._transport:
            self._transport.close()

    async def make_way(self) -> None:
        """Its page has connected again, so nobody is left at the other end to say goodbye to."""
        if self._transport:
            self._transport.abort()
            await self._ended.wait()

    async def run(self) -> None:
        writing = asyncio.create_task(self._write())
        try:
            with suppress(TimeoutError, ConnectionError):
                await self._read()
        finally:
            self._ended.set()
            writing.cancel()
            self.tab.close()

    async def _read(self) -> None:
        allowance = Allowance(_AT_ONCE, _A_SECOND, self.tab.session.clock.now)
        async for message in self._response:
            if not allowance.take():
                await self._refuse(say("That was too much at once."))
                return
            if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                self.tab.hear(message.data)
            await asyncio.sleep(0)  # A burst must not hold other tables up.

    async def _write(self) -> None:
        try:
            while await self._changed.wait():
                self._changed.clear()
                if (update := self.tab.update()) is not None:
                    await self._response.send_frame(msgspec.json.encode(update), WSMsgType.TEXT)
        except ConnectionError:
            pass
        except Exception as error:
            faults.report("A page", error)
            with suppress(ConnectionError):
                await self._refuse(say("This page hit a bug. Nothing is lost."))
            self.close()

    async def _refuse(self, why: Words) -> None:
        await self._response.send_json({"refusal": self.tab.session.language.text(why)})


class OpenPages:
    def __init__(
        self,
        lobby: Lobby,
        browsers: Browsers,
        admission: Admission,
        limits: ConnectionLimits,
        reader: ContentReader,
    ) -> None:
        self._reader = reader
        self._lobby, self._browsers = lobby, browsers
        self._admission, self._limits = admission, limits
        self._uploads, self._renderer = Uploads(), new_renderer()
        self.sockets: dict[str, set[Socket]] = defaultdict(set)
        """By the player that their cookie names."""

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/socket", self._socket),
            web.post("/photo", self._photo),
            web.post("/content", self._content),
            web.get("/picture/{digest}", self._picture),
        ]

    def close(self) -> None:
        self._uploads.close()
        for socket in [each for sockets in self.sockets.values() for each in sockets]:
            socket.close()

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        player = (browser := self._browsers.admitted(request)).player.id
        address = self._browsers.origins.address_of(request)
        # Compression would take more memory for each phone than all the rest does.
        response = web.WebSocketResponse(
            compress=False, max_msg_size=LARGEST_MESSAGE, receive_timeout=_SILENT_SECONDS, timeout=1
        )
        await response.prepare(request)
        page = request.query.get("page", "")
        for older in [each for each in self.sockets.get(player, ()) if page and each.page == page]:
            await older.make_way()
        if no_room := self._admission.admit(address, logged_in=True):
            await response.send_json({"refusal": self._browsers.text(request, no_room)})
            await response.close()
            return response
        self._limits.cancel_deadline(request.transport)
        try:
            language = language_asked_for(request)
            session = Session(
                self._lobby, browser.player, "", address, language, invited=browser.invited
            )
            session.earlier_players = browser.earlier
            await self._serve(player, Socket(request, response, session, self._renderer))
        finally:
            self._admission.release(address, logged_in=True)
        return response

    async def _serve(self, player: str, socket: Socket) -> None:
        self.sockets[player].add(socket)
        try:
            await socket.run()
        finally:
            self.sockets[player].discard(socket)
            if not self.sockets[player]:
                del self.sockets[player]

    async def _photo(self, request: web.Request) -> web.Response:
        """A refusal has `Retry-After` if the same photo may do better in a moment."""
        try:
            session = self._at_the_table(request)
            # A camera roll comes down one connection.
            self._limits.restart_deadline(request.transport)
            await self._uploads.take(request, session)
        except AlreadyBrought:
            if request.query.get("attempt", "1") == "1":
                raise
        except Interrupted as refusal:
            why = self._browsers.text(request, refusal.words)
            raise web.HTTPBadRequest(text=why, headers={"Retry-After": "1"}) from None
        return web.Response()

    async def _content(self, request: web.Request) -> web.Response:
        """A file from a leader, for the group that their page shows. The answer is its report."""
        tabs, wanted = self._tabs_of(request), request.query.get("group")
        sessions = (
            x.session
            for x in tabs
            if (own := x.session.in_group) and own.is_leader and own.group.record.id == wanted
        )
        if not (session := next(sessions, None)):
            raise Refusal(say("Only the group's leaders can do that."))
        self._limits.restart_deadline(request.transport)
        async with self._reader.places:
            try:
                await read_into(data := bytearray(), request)
            except Refusal as refusal:
                raise Refusal(say("That file was not added: {why}", why=refusal.words)) from None
            self._limits.restart_deadline(request.transport)
            report = await self._reader.add(
                session, Path(request.query.get("name", "")), bytes(data)
            )
        return web.Response(text=session.language.text(report))

    def _tabs_of(self, request: web.Request) -> list[Tab]:
        player = self._browsers.admitted(request).player.id
        return [socket.tab for socket in self.sockets.get(player, ())]

    def _at_the_table(self, request: web.Request) -> Session:
        """This browser's session at the table that the request names, or else at any."""
        is_seated = {
            tab.session: not at_table.visit.watching
            for tab in self._tabs_of(request)
            if (at_table := tab.session.at_table)
            if request.query.get("table") in (None, at_table.table.record.code)
        }
        if not is_seated:
            raise Interrupted(say("You are not at a table."))
        return max(is_seated, key=lambda session: is_seated[session])

    async def _picture(self, request: web.Request) -> web.Response:
        """Only one that a page of this browser is showing."""
        for tab in self._tabs_of(request):
            if found := tab.pictures.get(request.match_info["digest"]):
                headers = {"Cache-Control": "private, max-age=86400", "Content-Type": found.kind}
                return web.Response(body=await asyncio.to_thread(found.read), headers=headers)
        raise web.HTTPNotFound
