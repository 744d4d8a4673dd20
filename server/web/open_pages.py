"""The routes of a page that is open: its socket, and the photos that it sends and shows."""

import asyncio
from collections import defaultdict

from aiohttp import web

from gamenight.engine.session.session import Session
from gamenight.engine.session.sharing import AlreadyBrought
from gamenight.engine.table.lobby import Lobby
from gamenight.engine.words.message import say
from gamenight.server.admission import Headcount
from gamenight.server.web.browsers import Browsers, language_asked_for
from gamenight.server.web.connection_limits import ConnectionLimits
from gamenight.server.web.drawing import new_renderer
from gamenight.server.web.origins import Origins
from gamenight.server.web.socket import Socket, new_socket
from gamenight.server.web.uploads import Interrupted, Uploads


class OpenPages:
    def __init__(
        self,
        lobby: Lobby,
        browsers: Browsers,
        origins: Origins,
        headcount: Headcount,
        limits: ConnectionLimits,
    ) -> None:
        self._lobby, self._browsers, self._origins = lobby, browsers, origins
        self._headcount, self._limits = headcount, limits
        self._uploads, self._renderer = Uploads(), new_renderer()
        self.sockets: dict[str, set[Socket]] = defaultdict(set)
        """By the player that their cookie names."""

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/socket", self._socket),
            web.post("/photo", self._photo),
            web.get("/picture/{digest}", self._picture),
        ]

    def close(self) -> None:
        self._uploads.close()
        for socket in [each for sockets in self.sockets.values() for each in sockets]:
            socket.close()

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        player = (browser := self._browsers.admitted(request)).player.id
        address = self._origins.address_of(request)
        await (response := new_socket()).prepare(request)
        page = request.query.get("page", "")
        for older in [each for each in self.sockets.get(player, ()) if page and each.page == page]:
            await older.make_way()
        if no_room := self._headcount.admit(address, logged_in=True):
            await response.send_json({"refusal": self._browsers.text(request, no_room)})
            await response.close()
            return response
        self._limits.cancel_deadline(request.transport)
        socket = Socket(response, request.transport, page)
        self.sockets[player].add(socket)
        try:
            language = language_asked_for(request)
            session = Session(
                self._lobby, browser.player, "", address, language, invited=browser.invited
            )
            session.earlier_players = browser.earlier
            await socket.run(session, self._renderer)
        finally:
            self._headcount.release(address, logged_in=True)
            self.sockets[player].discard(socket)
            if not self.sockets[player]:
                del self.sockets[player]
            socket.ended.set()
        return response

    async def _photo(self, request: web.Request) -> web.Response:
        """A refusal has `Retry-After` if the same photo may do better in a moment."""
        try:
            session = self._at_the_table(request)
            self._limits.restart_deadline(
                request.transport
            )  # A camera roll comes down one connection.
            await self._uploads.take(request, session)
        except AlreadyBrought:
            if request.query.get("attempt", "1") == "1":
                raise
        except Interrupted as refusal:
            why = self._browsers.text(request, refusal.words)
            raise web.HTTPBadRequest(text=why, headers={"Retry-After": "1"}) from None
        return web.Response()

    def _at_the_table(self, request: web.Request) -> Session:
        """The visitor's page at the table that the request names, or else at any."""
        sockets = self.sockets.get(self._browsers.admitted(request).player.id, ())
        tabs = [
            tab
            for tab in (each.tab for each in sockets)
            if tab and (at_table := tab.session.at_table)
            if request.query.get("table") in (None, at_table.table.record.code)
        ]
        if not tabs:
            raise Interrupted(say("You are not at a table."))
        return max(tabs, key=lambda each: each.is_seated).session

    async def _picture(self, request: web.Request) -> web.Response:
        """Only one that a page of this visitor's is showing."""
        sockets = self.sockets.get(self._browsers.admitted(request).player.id, ())
        for socket in sockets:
            if found := socket.picture(request.match_info["digest"]):
                headers = {"Cache-Control": "private, max-age=86400", "Content-Type": found.kind}
                return web.Response(body=await asyncio.to_thread(found.read), headers=headers)
        raise web.HTTPNotFound
