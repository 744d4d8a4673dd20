"""The routes. A GET takes no seat, and without a signature it tells nothing of any table."""

import asyncio
import logging
import re
from collections import defaultdict
from contextlib import suppress
from functools import partial
from socket import socket as plain_socket

from aiohttp import web
from aiohttp.typedefs import Handler

from gamenight.engine import faults
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.sharing import AlreadyBrought
from gamenight.engine.table.identity import Identity
from gamenight.engine.table.lobby import Lobby
from gamenight.engine.words.language import Language
from gamenight.engine.words.languages import asked_for_by_browser, chosen
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Admission, why_not_listening
from gamenight.server.config import WebConfig
from gamenight.server.port import ListeningPort
from gamenight.server.signatures import Signatures, same
from gamenight.server.web import pictures
from gamenight.server.web.close_ups import CloseUps
from gamenight.server.web.drawing import Drawing, Readers, new_renderer
from gamenight.server.web.listener import Listener
from gamenight.server.web.origins import Origins
from gamenight.server.web.parts import Phrases
from gamenight.server.web.passes import Passes, Visitor
from gamenight.server.web.recap import Recaps
from gamenight.server.web.rendering import STATIC, template
from gamenight.server.web.socket import LARGEST_MESSAGE, Socket, new_socket
from gamenight.server.web.uploads import Interrupted, Uploads

_TABLE = "/{code:[A-Za-z]{4}}"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self' ws://{host} wss://{host}; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_RECAP_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)
_FOR_GOOD = "max-age=31536000, immutable"
_OLD_INVITATION = say("That invitation is not good any more. Ask the host for the password.")


class Site:
    def __init__(
        self, lobby: Lobby, admission: Admission, config: WebConfig, signatures: Signatures
    ) -> None:
        self._lobby, self._headcount = lobby, admission.headcount
        self._tunnel_port: ListeningPort | None = None
        self._signatures = signatures
        self.origins = Origins(config)
        self.passes = Passes(signatures, admission, self.origins)
        self._listener = Listener(admission.limits, self.origins.is_a_proxy)
        self._uploads, self._renderer = Uploads(), new_renderer()
        self._recaps = Recaps(lobby.services)
        self.close_ups = CloseUps(lobby, signatures, self._language_of)
        self.sockets: dict[str, set[Socket]] = defaultdict(set)
        """By the player that their cookie names."""
        app = web.Application(middlewares=[self._guarded], client_max_size=LARGEST_MESSAGE)
        app.add_routes(
            [
                web.get("/socket", self._socket),
                web.post("/rejoin", self._rejoin),
                web.post("/photo", self._photo),
                web.get("/recap/{match}/{signature}", self._recap),
                *self.close_ups.routes(),
                web.get("/in/{signature}", self._to_the_lobby),
                web.get("/to/{code}/{signature}", self._to_a_seat),
                web.get("/static/{name:.+}", self._static),
                web.get("/scene/{name}.svg", self._scene),
                web.get("/picture/{digest}", self._picture),
                *(web.get(path, self._page) for path in ("/", _TABLE, f"{_TABLE}/{{more:\\w*}}")),
                *(web.post(path, self._log_in) for path in ("/", _TABLE, f"{_TABLE}/tv")),
                web.get("/{typed:[^/]+(/tv[^/]*)?}", self._mistyped),
            ]
        )
        app.on_response_prepare.append(_add_headers)
        # Its errors quote whatever a stranger sent, and a path can hold an invitation.
        (quiet := logging.getLogger("gamenight.http")).setLevel(logging.CRITICAL)
        self._runner = web.AppRunner(app, access_log=None, logger=quiet, shutdown_timeout=1)

    async def listen(self, host: str | None, port: int) -> int:
        await self._runner.setup()
        create = partial(
            asyncio.get_running_loop().create_server,
            lambda: self._listener.guarding(self._protocol()),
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
            lambda: self._listener.guarding(self._protocol()), connected
        )

    async def listen_for_a_tunnel(self) -> int:
        """A port of its own, so that nobody else's word is taken for a visitor's address."""
        if not self._tunnel_port:
            port = ListeningPort(
                partial(
                    asyncio.get_running_loop().create_server,
                    lambda: self._listener.guarding_the_tunnel(self._protocol()),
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
        self._uploads.close()
        for socket in [each for sockets in self.sockets.values() for each in sockets]:
            socket.close()
        await self._runner.cleanup()

    def pass_for(self, table: str) -> str:
        """A listed table on an open server needs none, and has a smaller QR code without it."""
        listed = any(each.record.id == table and each.record.listed for each in self._lobby)
        return "" if listed and not self.passes.has_a_password else self.passes.invitation(table)

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.origins.check_site(request, self._language_of(request))
        try:
            return await handler(request)
        except Refusal as refusal:
            raise web.HTTPBadRequest(text=self._language_of(request).text(refusal.words)) from None
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            faults.report("A web request", error)
            why = say("That hit a bug.")
            raise web.HTTPInternalServerError(text=self._language_of(request).text(why)) from None

    def _language_of(self, request: web.Request) -> Language:
        services, visitor = self._lobby.services, self.passes.visitor(request)
        profile = services.journal.profile(visitor.identity.player) if visitor else None
        return (profile and chosen(profile.language)) or _asked_for(request) or services.language

    def _admitted(self, request: web.Request) -> Visitor:
        if not ((visitor := self.passes.visitor(request)) and visitor.admitted):
            why = say("Open the game's page first. It needs cookies.")
            raise web.HTTPForbidden(text=self._language_of(request).text(why))
        return visitor

    # Pages

    async def _page(self, request: web.Request) -> web.Response:
        visitor = self.passes.visitor(request) or self.passes.newcomer()
        code, more = request.match_info.get("code", "").upper(), request.match_info.get("more", "")
        if more.lower() in ("", "tv"):
            return self._shell(request, visitor)
        table = next((each.record.id for each in self._lobby if each.record.code == code), None)
        if table and self.passes.is_invitation(more, table):
            self._lobby.invite(code, visitor.identity.player)
        elif not visitor.admitted:
            return self._shell(request, visitor, _OLD_INVITATION, f"/{code}")
        return self._send_on(request, Visitor(visitor.identity, admitted=True), f"/{code}")

    async def _to_the_lobby(self, request: web.Request) -> web.Response:
        visitor = self.passes.visitor(request) or self.passes.newcomer()
        if not (visitor.admitted or same(request.path[1:], self.passes.lobby_path())):
            return self._shell(request, visitor, _OLD_INVITATION, "/")
        return self._send_on(request, Visitor(visitor.identity, admitted=True), "/")

    async def _to_a_seat(self, request: web.Request) -> web.Response:
        """A browser that has a seat there keeps its own, whoever's link it opens."""
        visitor = self.passes.visitor(request) or self.passes.newcomer()
        for record in (
            t.record for t in self._lobby if t.record.code == request.match_info["code"]
        ):
            for member in self.passes.guests_at(record):
                if member.player and same(request.path[1:], self.passes.seat_path(record, member)):
                    seated = any(each.player == visitor.identity.player for each in record.members)
                    who = visitor.identity if seated else Identity(member.player)
                    return self._send_on(request, Visitor(who, admitted=True), f"/{record.code}")
        if visitor.admitted:
            return self._send_on(request, visitor, "/")
        return self._shell(request, visitor, _OLD_INVITATION, "/")

    async def _mistyped(self, request: web.Request) -> web.Response:
        """A link in a sentence may end in a full stop. Otherwise the page says what is wrong."""
        visitor = self.passes.visitor(request) or self.passes.newcomer()
        if found := re.fullmatch(r"(/[A-Za-z]{4}(/tv)?)\W+", request.path):
            return self._send_on(request, visitor, found[1])
        (response := self._shell(request, visitor, path="/")).set_status(404)
        return response

    async def _log_in(self, request: web.Request) -> web.Response:
        visitor = self.passes.visitor(request) or self.passes.newcomer()
        try:
            guess = await _field(request, "password")
            self.passes.check_password(
                guess, visitor.identity.player, self.origins.address_of(request)
            )
        except Refusal as refusal:
            return self._shell(request, visitor, refusal.words)
        return self._send_on(request, Visitor(visitor.identity, admitted=True), request.path)

    async def _rejoin(self, request: web.Request) -> web.Response:
        """A socket cannot set a cookie, so a page that has become someone else says so here."""
        asker, code = self._admitted(request).identity.player, await _field(request, "code")
        identity = self._lobby.guest(code, asker, self.origins.address_of(request))
        self.passes.remember(request, response := web.Response(), Visitor(identity, admitted=True))
        return response

    def _shell(
        self, request: web.Request, visitor: Visitor, refusal: Words | None = None, path: str = ""
    ) -> web.Response:
        name = "shell.html" if visitor.admitted else "password.html"
        draw = Drawing(Readers((), self._language_of(request)))
        html = template(name).render(
            draw=draw, phrases=Phrases(), refusal=refusal, path=path or request.path
        )
        response = web.Response(text=html, content_type="text/html", status=403 if refusal else 200)
        self.passes.remember(request, response, visitor)
        return response

    def _send_on(self, request: web.Request, visitor: Visitor, path: str) -> web.Response:
        response = web.Response(status=303, headers={"Location": path})
        self.passes.remember(request, response, visitor)
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        player = (identity := self._admitted(request).identity).player
        address = self.origins.address_of(request)
        await (response := new_socket()).prepare(request)
        page = request.query.get("page", "")
        for older in [each for each in self.sockets.get(player, ()) if page and each.page == page]:
            await older.make_way()
        if no_room := self._headcount.admit(address, logged_in=True):
            await response.send_json({"refusal": self._language_of(request).text(no_room)})
            await response.close()
            return response
        self._listener.keep(request.transport)
        socket = Socket(response, request.transport, page)
        self.sockets[player].add(socket)
        try:
            connection = Connection(self._lobby, identity, "", address, _asked_for(request))
            await socket.run(connection, self._renderer)
        finally:
            self._headcount.release(address)
            self.sockets[player].discard(socket)
            if not self.sockets[player]:
                del self.sockets[player]
            socket.ended.set()
        return response

    # Files

    async def _photo(self, request: web.Request) -> web.Response:
        """A refusal has `Retry-After` if the same photo may do better in a moment."""
        try:
            connection = self._at_the_table(request)
            self._listener.renew(request.transport)  # A camera roll comes down one connection.
            await self._uploads.take(request, connection)
        except AlreadyBrought:
            if request.query.get("attempt", "1") == "1":
                raise
        except Interrupted as refusal:
            why = self._language_of(request).text(refusal.words)
            raise web.HTTPBadRequest(text=why, headers={"Retry-After": "1"}) from None
        return web.Response()

    def _at_the_table(self, request: web.Request) -> Connection:
        """The visitor's page at the table that the request names, or else at any."""
        sockets = self.sockets.get(self._admitted(request).identity.player, ())
        tabs = [
            tab
            for tab in (each.tab for each in sockets)
            if tab and (visit := tab.connection.visit)
            if request.query.get("table") in (None, visit.table.record.code)
        ]
        if not tabs:
            raise Interrupted(say("You are not at a table."))
        return max(tabs, key=lambda each: each.is_seated).connection

    async def _recap(self, request: web.Request) -> web.Response:
        """Whoever has the link may see it, for as long as the game is in anyone's history."""
        services, match = self._lobby.services, request.match_info["match"]
        signed = same(request.match_info["signature"], self._signatures.of_recap(match))
        if not (summary := services.journal.finished_game(match) if signed else None):
            why = say("There is no such recap, or its game has been erased.")
            raise web.HTTPNotFound(text=self._language_of(request).text(why))
        address, language = self.origins.address_of(request), self._language_of(request)
        if not (page := await self._recaps.page(summary, address, language)):
            why = say("That is a lot of different recaps. Wait a moment.")
            raise web.HTTPTooManyRequests(text=self._language_of(request).text(why))
        headers = {"Content-Security-Policy": _RECAP_POLICY}
        if "save" in request.query:
            headers["Content-Disposition"] = f'attachment; filename="{summary.game}-recap.html"'
        return web.Response(body=page, content_type="text/html", charset="utf-8", headers=headers)

    async def _static(self, request: web.Request) -> web.Response:
        if not (found := STATIC.get(request.match_info["name"])):
            raise web.HTTPNotFound
        headers = {"Cache-Control": _FOR_GOOD, "Content-Type": found.kind}
        return web.Response(body=found.data, headers=headers)

    async def _scene(self, request: web.Request) -> web.Response:
        if not (svg := pictures.scene_called(request.match_info["name"])):
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=86400"}
        return web.Response(text=svg, content_type="image/svg+xml", headers=headers)

    async def _picture(self, request: web.Request) -> web.Response:
        """Only one that a page of this visitor's is showing."""
        sockets = self.sockets.get(self._admitted(request).identity.player, ())
        for socket in sockets:
            if found := socket.picture(request.match_info["digest"]):
                headers = {"Cache-Control": "private, max-age=86400", "Content-Type": found.kind}
                return web.Response(body=await asyncio.to_thread(found.read), headers=headers)
        raise web.HTTPNotFound


def _asked_for(request: web.Request) -> Language | None:
    return asked_for_by_browser(request.headers.get("Accept-Language", ""))


async def _field(request: web.Request, name: str) -> str:
    with suppress(ValueError, LookupError):
        if request.content_type == "application/x-www-form-urlencoded":
            return str((await request.post())[name])
    raise Refusal(f"The {name} is missing.")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = request.host if re.fullmatch(r"[\w.:-]+", request.host) else "localhost"
    response.headers.setdefault("Content-Security-Policy", _POLICY.format(host=host))
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
