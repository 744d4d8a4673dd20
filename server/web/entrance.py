"""The routes by which a browser comes in: pages, invitations, the password and rejoin codes."""

import re
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from gamenight.engine.table.lobby import Lobby
from gamenight.engine.table.player import Identity
from gamenight.engine.table.record import Record
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.signatures import same
from gamenight.server.web.drawing import Drawing, Readers
from gamenight.server.web.origins import Origins
from gamenight.server.web.parts import Phrases
from gamenight.server.web.passes import Passes, Visitor
from gamenight.server.web.rendering import template
from gamenight.server.web.visitors import Visitors

_TABLE = "/{code:[A-Za-z]{4}}"
_OLD_INVITATION = say("That invitation is not good any more. Ask the host for the password.")


class Entrance:
    """A GET takes no seat, and without a signature it tells nothing of any table."""

    def __init__(self, lobby: Lobby, visitors: Visitors, passes: Passes, origins: Origins) -> None:
        self._lobby, self._visitors, self._passes, self._origins = lobby, visitors, passes, origins

    def routes(self) -> list[web.RouteDef]:
        """The last one takes any path of one part, so these go after all other routes."""
        return [
            web.post("/rejoin", self._rejoin),
            web.post("/switch-back", self._switch_back),
            web.get("/in/{signature}", self._to_the_lobby),
            web.get("/to/{code}/{signature}", self._to_a_seat),
            *(web.get(path, self._page) for path in ("/", _TABLE, f"{_TABLE}/{{more:\\w+}}")),
            *(web.post(path, self._log_in) for path in ("/", _TABLE, f"{_TABLE}/{{tv:[Tt][Vv]}}")),
            web.get("/{typed:[^/]+(/tv[^/]*)?}", self._mistyped),
        ]

    async def _page(self, request: web.Request) -> web.Response:
        visitor = self._visitors.of(request)
        code, more = request.match_info.get("code", "").upper(), request.match_info.get("more", "")
        if more.lower() in ("", "tv"):
            return self._shell(request, visitor)
        if (record := self._table_with(code)) and self._passes.is_invitation(more, record.id):
            self._lobby.invite(code, visitor.identity.player)
        elif not visitor.admitted:
            return self._shell(request, visitor, _OLD_INVITATION, f"/{code}")
        return self._redirect(request, replace(visitor, admitted=True), f"/{code}")

    async def _to_the_lobby(self, request: web.Request) -> web.Response:
        visitor = self._visitors.of(request)
        assert self._lobby.invitation
        if same(request.match_info["signature"].rstrip(".").upper(), self._lobby.invitation.word()):
            visitor = replace(visitor, admitted=True, invited=True)
        elif not visitor.admitted:
            return self._shell(request, visitor, _OLD_INVITATION, "/")
        return self._redirect(request, visitor, "/")

    async def _to_a_seat(self, request: web.Request) -> web.Response:
        """A browser that has a seat there keeps its own, whoever's link it opens."""
        visitor = self._visitors.of(request)
        if record := self._table_with(request.match_info["code"]):
            for member in self._passes.guests_at(record):
                if member.player and same(request.path[1:], self._passes.seat_path(record, member)):
                    seated = any(each.player == visitor.identity.player for each in record.members)
                    who = visitor if seated else visitor.become(Identity(member.player))
                    return self._redirect(request, replace(who, admitted=True), f"/{record.code}")
        if visitor.admitted:
            return self._redirect(request, visitor, "/")
        return self._shell(request, visitor, _OLD_INVITATION, "/")

    async def _mistyped(self, request: web.Request) -> web.Response:
        """A link in a sentence may end in a full stop. Otherwise the page says what is wrong."""
        visitor = self._visitors.of(request)
        if found := re.fullmatch(r"(?i)(/[a-z]{4}(/tv)?)\W+", request.path, re.ASCII):
            return self._redirect(request, visitor, found[1])
        (response := self._shell(request, visitor, path="/")).set_status(404)
        return response

    async def _log_in(self, request: web.Request) -> web.Response:
        visitor = self._visitors.of(request)
        try:
            guess = await _form_field(request, "password")
            self._passes.check_password(
                guess, visitor.identity.player, self._origins.address_of(request)
            )
        except Refusal as refusal:
            return self._shell(request, visitor, refusal.words)
        invited = visitor.invited or self._passes.has_a_password
        return self._redirect(
            request, replace(visitor, admitted=True, invited=invited), request.path
        )

    async def _rejoin(self, request: web.Request) -> web.Response:
        """A socket cannot set a cookie, so a page that has become someone else says so here."""
        visitor, code = self._visitors.admitted(request), await _form_field(request, "code")
        identity = self._lobby.guest(
            code, visitor.identity.player, self._origins.address_of(request)
        )
        self._passes.remember(request, response := web.Response(), visitor.become(identity))
        return response

    async def _switch_back(self, request: web.Request) -> web.Response:
        if (visitor := self._visitors.admitted(request)).earlier:
            visitor = replace(visitor, identity=visitor.earlier[-1], earlier=visitor.earlier[:-1])
        self._passes.remember(request, response := web.Response(), visitor)
        return response

    def _table_with(self, code: str) -> Record | None:
        """Unlike `Lobby.find`, it counts no guess, so a caller must also check a signature."""
        return next((each.record for each in self._lobby if each.record.code == code), None)

    def _shell(
        self, request: web.Request, visitor: Visitor, refusal: Words | None = None, path: str = ""
    ) -> web.Response:
        name = "shell.html" if visitor.admitted else "password.html"
        draw = Drawing(Readers((), self._visitors.language_of(request)))
        site = f"{'https' if self._origins.is_encrypted(request) else 'http'}://{request.host}"
        html = template(name).render(
            draw=draw, phrases=Phrases(), refusal=refusal, path=path or request.path, site=site
        )
        response = web.Response(text=html, content_type="text/html", status=403 if refusal else 200)
        self._passes.remember(request, response, visitor)
        return response

    def _redirect(self, request: web.Request, visitor: Visitor, path: str) -> web.Response:
        response = web.Response(status=303, headers={"Location": path})
        self._passes.remember(request, response, visitor)
        return response


async def _form_field(request: web.Request, name: str) -> str:
    with suppress(ValueError, LookupError):
        if request.content_type == "application/x-www-form-urlencoded":
            return str((await request.post())[name])
    raise Refusal(f"The {name} is missing.")
