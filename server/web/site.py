"""The web server: its ports, its groups of routes, and the guards that they all share."""

import asyncio
import logging
import re
from functools import partial
from socket import socket

from aiohttp import web
from aiohttp.typedefs import Handler

from gamenight.engine import faults
from gamenight.engine.lobby import Lobby
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Admission
from gamenight.server.config import WebConfig
from gamenight.server.group_content import ContentReader
from gamenight.server.port import ListeningPort
from gamenight.server.signatures import Signatures
from gamenight.server.web.browsers import Browsers
from gamenight.server.web.connection_limits import TUNNEL, ConnectionLimits, CountedConnection
from gamenight.server.web.entrance import Entrance
from gamenight.server.web.files import Files
from gamenight.server.web.open_pages import LARGEST_MESSAGE, OpenPages
from gamenight.server.web.origins import Origins

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self' ws://{host} wss://{host}; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


class Site:
    def __init__(
        self,
        lobby: Lobby,
        admission: Admission,
        config: WebConfig,
        signatures: Signatures,
        reader: ContentReader,
    ) -> None:
        self._tunnel_port: ListeningPort | None = None
        self.origins = Origins(config)
        self.browsers = browsers = Browsers(lobby, signatures, admission, self.origins)
        self._limits = ConnectionLimits(admission.limits, self.origins.is_a_proxy)
        self._pages = OpenPages(lobby, browsers, admission, self._limits, reader)
        self.sockets = self._pages.sockets
        self.files = Files(lobby, signatures, browsers)
        no_last_slash = web.normalize_path_middleware(append_slash=False, remove_slash=True)
        app = web.Application(
            middlewares=[self._guarded, no_last_slash], client_max_size=LARGEST_MESSAGE
        )
        for group in (self._pages, self.files, Entrance(lobby, browsers)):
            app.add_routes(group.routes())
        app.on_response_prepare.append(add_headers)
        # Its errors quote whatever a stranger sent, and a path can hold an invitation.
        (quiet := logging.getLogger("gamenight.http")).setLevel(logging.CRITICAL)
        self._runner = web.AppRunner(app, access_log=None, logger=quiet, shutdown_timeout=1)

    async def listen(self, host: str | None, port: int) -> int:
        await self._runner.setup()
        try:
            self.port = await self._open(host, port)
        except Refusal:
            await self._runner.cleanup()
            raise
        return self.port.number

    async def accept(self, connected: socket) -> None:
        """Serve a connection that came by another way than the port."""
        await asyncio.get_running_loop().connect_accepted_socket(self._protocol, connected)

    async def listen_for_a_tunnel(self) -> int:
        """A port of its own, so that nobody else's word is taken for a browser's address."""
        if not self._tunnel_port:
            self._tunnel_port = await self._open("127.0.0.1", 0, TUNNEL)
            self.origins.tunnel_end = ("127.0.0.1", self._tunnel_port.number)
        return self._tunnel_port.number

    async def _open(self, host: str | None, port: int, counted_as: str = "") -> ListeningPort:
        protocol = partial(self._protocol, counted_as)
        listen = partial(asyncio.get_running_loop().create_server, protocol, backlog=512)
        return await ListeningPort().open(listen, host, port, "--web-port")

    def _protocol(self, counted_as: str = "") -> asyncio.Protocol:
        assert self._runner.server
        return CountedConnection(self._limits, self._runner.server(), counted_as)

    async def stop(self) -> None:
        """Pages say that they are waiting, and come back by themselves."""
        self.port.close()
        if self._tunnel_port:
            self._tunnel_port.close()
        self._pages.close()
        await self._runner.cleanup()

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.origins.check_site(request, partial(self.browsers.text, request))
        try:
            return await handler(request)
        except Refusal as refusal:
            raise web.HTTPBadRequest(text=self.browsers.text(request, refusal.words)) from None
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            faults.report("A web request", error)
            why = say("That hit a bug.")
            raise web.HTTPInternalServerError(text=self.browsers.text(request, why)) from None


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = request.host if re.fullmatch(r"[\w.:-]+", request.host) else "localhost"
    response.headers.setdefault("Content-Security-Policy", _POLICY.format(host=host))
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
