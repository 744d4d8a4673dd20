"""The routes by which a browser comes in: pages, invitations, the password and rejoin codes."""

import re
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from gamenight.engine.lobby import Lobby
from gamenight.engine.table.player import Player
from gamenight.engine.table.record import Record
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.signatures import same
from gamenight.server.web.browsers import Browser, Browsers
from gamenight.server.web.drawing import Drawing, Readers
from gamenight.server.web.parts import Phrases
from gamenight.server.web.rendering import template

_TABLE = "/{code:[A-Za-z]{4}}"
_GROUP = ("/{g:[gG]}/{invitation}", "/{g:[gG]}/{invitation}/{tv:[Tt][Vv]}")
_OLD_INVITATION = say("That invitation is not good any more. Ask the host for the password.")


class Entrance:
    """A GET takes no seat, and without a signature it tells nothing of any table."""

    def __init__(self, lobby: Lobby, browsers: Browsers) -> None:
        self._lobby, self._browsers, self._origins = lobby, browsers, browsers.origins

    def routes(self) -> list[web.RouteDef]:
        """The last one takes any path of one part, so these go after all other routes."""
        return [
            web.post("/rejoin", self._rejoin),
            web.post("/switch-back", self._switch_back),
            web.get("/in/{signature}", self._to_the_lobby),
            *(web.get(path, self._to_a_group) for path in _GROUP),
            *(web.post(path, self._log_in) for path in _GROUP),
            web.get("/to/{code}/{signature}", self._to_a_seat),
            *(web.get(path, self._page) for path in ("/", _TABLE, f"{_TABLE}/{{more:\\w+}}")),
            *(web.post(path, self._log_in) for path in ("/", _TABLE, f"{_TABLE}/{{tv:[Tt][Vv]}}")),
            web.get("/{typed:[^/]+(/tv[^/]*)?}", self._mistyped),
        ]

    async def _page(self, request: web.Request) -> web.Response:
        browser = self._browsers.of(request)
        code, more = request.match_info.get("code", "").upper(), request.match_info.get("more", "")
        if more.lower() in ("", "tv"):
            return self._shell(request, browser)
        if (record := self._table_with(code)) and self._browsers.is_invitation(more, record.id):
            self._lobby.invite(code, browser.player.id)
        elif not browser.admitted:
            return self._shell(request, browser, _OLD_INVITATION, f"/{code}")
        return self._redirect(request, replace(browser, admitted=True), f"/{code}")

    async def _to_the_lobby(self, request: web.Request) -> web.Response:
        browser = self._browsers.of(request)
        assert self._lobby.invitation
        if same(request.match_info["signature"].rstrip(".").upper(), self._lobby.invitation.word()):
            browser = replace(browser, admitted=True, invited=True)
        elif not browser.admitted:
            return self._shell(request, browser, _OLD_INVITATION, "/")
        return self._redirect(request, browser, "/")

    async def _to_a_group(self, request: web.Request) -> web.Response:
        """Its link stands in for the password, if whoever founded it had that."""
        browser = self._browsers.of(request)
        with suppress(Refusal):
            if self._lobby.groups.find(request.match_info["invitation"]).record.is_invited:
                browser = replace(browser, admitted=True)
        return self._shell(request, browser)

    async def _to_a_seat(self, request: web.Request) -> web.Response:
        """A browser that has a seat there keeps its own, whoever's link it opens."""
        browser = self._browsers.of(request)
        if record := self._table_with(request.match_info["code"]):
            for holder in self._browsers.guests_at(record):
                if holder.player and same(
                    request.path[1:], self._browsers.seat_path(record, holder)
                ):
                    seated = any(each.player == browser.player.id for each in record.seats)
                    who = browser if seated else browser.become(Player(holder.player))
                    return self._redirect(request, replace(who, admitted=True), f"/{record.code}")
        if browser.admitted:
            return self._redirect(request, browser, "/")
        return self._shell(request, browser, _OLD_INVITATION, "/")

    async def _mistyped(self, request: web.Request) -> web.Response:
        """A link in a sentence may end in a full stop. Otherwise the page says what is wrong."""
        browser = self._browsers.of(request)
        if found := re.fullmatch(r"(?i)(/[a-z]{4}(/tv)?)\W+", request.path, re.ASCII):
            return self._redirect(request, browser, found[1])
        (response := self._shell(request, browser, path="/")).set_status(404)
        return response

    async def _log_in(self, request: web.Request) -> web.Response:
        browser = self._browsers.of(request)
        try:
            guess = await _form_field(request, "password")
            self._browsers.check_password(
                guess, browser.player.id, self._origins.address_of(request)
            )
        except Refusal as refusal:
            return self._shell(request, browser, refusal.words)
        invited = browser.invited or self._browsers.has_a_password
        return self._redirect(
            request, replace(browser, admitted=True, invited=invited), request.path
        )

    async def _rejoin(self, request: web.Request) -> web.Response:
        """A socket cannot set a cookie, so a page that has become someone else says so here."""
        browser, code = self._browsers.admitted(request), await _form_field(request, "code")
        player = self._lobby.guest(code, browser.player.id, self._origins.address_of(request))
        self._browsers.remember(request, response := web.Response(), browser.become(player))
        return response

    async def _switch_back(self, request: web.Request) -> web.Response:
        if (browser := self._browsers.admitted(request)).earlier:
            browser = replace(browser, player=browser.earlier[-1], earlier=browser.earlier[:-1])
        self._browsers.remember(request, response := web.Response(), browser)
        return response

    def _table_with(self, code: str) -> Record | None:
        """Unlike `Lobby.find`, it counts no guess, so a caller must also check a signature."""
        return next((each.record for each in self._lobby if each.record.code == code), None)

    def _shell(
        self, request: web.Request, browser: Browser, refusal: Words | None = None, path: str = ""
    ) -> web.Response:
        name = "shell.html" if browser.admitted else "password.html"
        draw = Drawing(Readers((), self._browsers.language_of(request)))
        site = f"{'https' if self._origins.is_encrypted(request) else 'http'}://{request.host}"
        html = template(name).render(
            draw=draw, phrases=Phrases(), refusal=refusal, path=path or request.path, site=site
        )
        response = web.Response(text=html, content_type="text/html", status=403 if refusal else 200)
        self._browsers.remember(request, response, browser)
        return response

    def _redirect(self, request: web.Request, browser: Browser, path: str) -> web.Response:
        response = web.Response(status=303, headers={"Location": path})
        self._browsers.remember(request, response, browser)
        return response


async def _form_field(request: web.Request, name: str) -> str:
    with suppress(ValueError, LookupError):
        if request.content_type == "application/x-www-form-urlencoded":
            return str((await request.post())[name])
    raise Refusal(f"The {name} is missing.")
