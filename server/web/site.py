"""The web server: its ports, its groups of routes, and the guards that they all share."""

import asyncio
import logging
import re
from functools import partial
from socket import socket as plain_socket

from aiohttp import web
from aiohttp.typedefs import Handler

from gamenight.engine import faults
from gamenight.engine.table.lobby import Lobby
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Admission, why_not_listening
from gamenight.server.config import WebConfig
from gamenight.server.port import ListeningPort
from gamenight.server.signatures import Signatures
from gamenight.server.web.browsers import Browsers, Passes
from gamenight.server.web.connection_limits import ConnectionLimits
from gamenight.server.web.entrance import Entrance
from gamenight.server.web.files import CloseUps, Files
from gamenight.server.web.open_pages import LARGEST_MESSAGE, OpenPages
from gamenight.server.web.origins import Origins

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self' ws://{host} wss://{host}; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


class Site:
    def __init__(
        self, lobby: Lobby, admission: Admission, config: WebConfig, signatures: Signatures
    ) -> None:
        self._lobby = lobby
        self._tunnel_port: ListeningPort | None = None
        self.origins = Origins(config)
        self.passes = Passes(signatures, admission, self.origins)
        self._browsers = browsers = Browsers(lobby.services, self.passes)
        self._limits = ConnectionLimits(admission.limits, self.origins.is_a_proxy)
        self._pages = OpenPages(lobby, browsers, self.origins, admission.headcount, self._limits)
        self.sockets = self._pages.sockets
        self.close_ups = CloseUps(lobby, signatures, browsers.language_of)
        no_last_slash = web.normalize_path_middleware(append_slash=False, remove_slash=True)
        app = web.Application(
            middlewares=[self._guarded, no_last_slash], client_max_size=LARGEST_MESSAGE
        )
        app.add_routes(self._pages.routes())
        app.add_routes(self.close_ups.routes())
        app.add_routes(Files(lobby.services, signatures, browsers, self.origins).routes())
        app.add_routes(Entrance(lobby, browsers, self.passes, self.origins).routes())
        app.on_response_prepare.append(_add_headers)
        # Its errors quote whatever a stranger sent, and a path can hold an invitation.
        (quiet := logging.getLogger("gamenight.http")).setLevel(logging.CRITICAL)
        self._runner = web.AppRunner(app, access_log=None, logger=quiet, shutdown_timeout=1)

    async def listen(self, host: str | None, port: int) -> int:
        await self._runner.setup()
        create = partial(
            asyncio.get_running_loop().create_server,
            lambda: self._limits.guarding(self._protocol()),
            host or (None if port else "0.0.0.0"),
            backlog=512,
        )
        self.port = ListeningPort(create)
        try:
            await self.port.open(port)
        except (OSError, UnicodeError) as error:
            await self._runner.cleanup()
            raise Refusal(why_not_listening(error, host, port, "--web-port")) from None
        return self.port.number

    async def accept(self, connected: plain_socket) -> None:
        """Serve a connection that came by another way than the port."""
        await asyncio.get_running_loop().connect_accepted_socket(
            lambda: self._limits.guarding(self._protocol()), connected
        )

    async def listen_for_a_tunnel(self) -> int:
        """A port of its own, so that nobody else's word is taken for a visitor's address."""
        if not self._tunnel_port:
            port = ListeningPort(
                partial(
                    asyncio.get_running_loop().create_server,
                    lambda: self._limits.guarding_the_tunnel(self._protocol()),
                    "127.0.0.1",
                    backlog=512,
                )
            )
            await port.open(0)
            self._tunnel_port, self.origins.tunnel_end = port, ("127.0.0.1", port.number)
        return self._tunnel_port.number

    def _protocol(self) -> asyncio.Protocol:
        assert self._runner.server
        return self._runner.server()

    async def stop(self) -> None:
        """Pages say that they are waiting, and come back by themselves."""
        self.port.close()
        if self._tunnel_port:
            self._tunnel_port.close()
        self._pages.close()
        await self._runner.cleanup()

    def pass_for(self, table: str) -> str:
        """A listed table on an open server needs none, and has a smaller QR code without it."""
        listed = any(each.record.id == table and each.record.listed for each in self._lobby)
        return "" if listed and not self.passes.has_a_password else self.passes.invitation(table)

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.origins.check_site(request, partial(self._browsers.text, request))
        try:
            return await handler(request)
        except Refusal as refusal:
            raise web.HTTPBadRequest(text=self._browsers.text(request, refusal.words)) from None
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            faults.report("A web request", error)
            why = say("That hit a bug.")
            raise web.HTTPInternalServerError(text=self._browsers.text(request, why)) from None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = request.host if re.fullmatch(r"[\w.:-]+", request.host) else "localhost"
    response.headers.setdefault("Content-Security-Policy", _POLICY.format(host=host))
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
