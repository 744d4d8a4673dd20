"""The routes of a page that is open: its socket, and the photos that it sends and shows."""

import asyncio
from collections import defaultdict

from aiohttp import web

from gamenight.engine.session.session import Connection
from gamenight.engine.session.sharing import AlreadyBrought
from gamenight.engine.table.lobby import Lobby
from gamenight.engine.words.message import say
from gamenight.server.admission import Headcount
from gamenight.server.web.connection_limits import ConnectionLimits
from gamenight.server.web.drawing import new_renderer
from gamenight.server.web.origins import Origins
from gamenight.server.web.socket import Socket, new_socket
from gamenight.server.web.uploads import Interrupted, Uploads
from gamenight.server.web.visitors import Visitors, language_asked_for


class OpenPages:
    def __init__(
        self,
        lobby: Lobby,
        visitors: Visitors,
        origins: Origins,
        headcount: Headcount,
        limits: ConnectionLimits,
    ) -> None:
        self._lobby, self._visitors, self._origins = lobby, visitors, origins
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
        player = (visitor := self._visitors.admitted(request)).identity.player
        address = self._origins.address_of(request)
        await (response := new_socket()).prepare(request)
        page = request.query.get("page", "")
        for older in [each for each in self.sockets.get(player, ()) if page and each.page == page]:
            await older.make_way()
        if no_room := self._headcount.admit(address, logged_in=True):
            await response.send_json({"refusal": self._visitors.text(request, no_room)})
            await response.close()
            return response
        self._limits.cancel_deadline(request.transport)
        socket = Socket(response, request.transport, page)
        self.sockets[player].add(socket)
        try:
            language = language_asked_for(request)
            connection = Connection(
                self._lobby, visitor.identity, "", address, language, invited=visitor.invited
            )
            connection.earlier_identities = visitor.earlier
            await socket.run(connection, self._renderer)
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
            connection = self._at_the_table(request)
            self._limits.restart_deadline(
                request.transport
            )  # A camera roll comes down one connection.
            await self._uploads.take(request, connection)
        except AlreadyBrought:
            if request.query.get("attempt", "1") == "1":
                raise
        except Interrupted as refusal:
            why = self._visitors.text(request, refusal.words)
            raise web.HTTPBadRequest(text=why, headers={"Retry-After": "1"}) from None
        return web.Response()

    def _at_the_table(self, request: web.Request) -> Connection:
        """The visitor's page at the table that the request names, or else at any."""
        sockets = self.sockets.get(self._visitors.admitted(request).identity.player, ())
        tabs = [
            tab
            for tab in (each.tab for each in sockets)
            if tab and (visit := tab.connection.visit)
            if request.query.get("table") in (None, visit.table.record.code)
        ]
        if not tabs:
            raise Interrupted(say("You are not at a table."))
        return max(tabs, key=lambda each: each.is_seated).connection

    async def _picture(self, request: web.Request) -> web.Response:
        """Only one that a page of this visitor's is showing."""
        sockets = self.sockets.get(self._visitors.admitted(request).identity.player, ())
        for socket in sockets:
            if found := socket.picture(request.match_info["digest"]):
                headers = {"Cache-Control": "private, max-age=86400", "Content-Type": found.kind}
                return web.Response(body=await asyncio.to_thread(found.read), headers=headers)
        raise web.HTTPNotFound
