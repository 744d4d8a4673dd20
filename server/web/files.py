"""The routes that need no cookie: scripts, styles and scenes, and what a signed link opens."""

import asyncio

from aiohttp import web

from gamenight.engine.art.art import Art, Photo
from gamenight.engine.game.abilities import HasPictures, OnTheTable
from gamenight.engine.group.spreadsheet import results_as_csv
from gamenight.engine.lobby import Lobby
from gamenight.engine.words.message import say
from gamenight.server.signatures import Signatures, same
from gamenight.server.web.browsers import Browsers
from gamenight.server.web.drawing import Drawing, Readers, scene_called
from gamenight.server.web.recap import Recaps
from gamenight.server.web.rendering import STATIC, template

_RECAP_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)
_FOR_GOOD = "max-age=31536000, immutable"


class Files:
    def __init__(self, lobby: Lobby, signatures: Signatures, browsers: Browsers) -> None:
        self._lobby, self._signatures, self._browsers = lobby, signatures, browsers
        self._recaps = Recaps(lobby.services)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/see/{code}/{signature}", self._close_ups),
            web.get("/see/{code}/{signature}/{digest}", self._close_up_photo),
            web.get("/recap/{match}/{signature}", self._recap),
            web.get("/results/{signature}.csv", self._results),
            web.get("/static/{name:.+}", self._static),
            web.get("/scene/{name}.svg", self._scene),
        ]

    async def _recap(self, request: web.Request) -> web.Response:
        """Whoever has the link may see it, for as long as the game is in anyone's history."""
        services, match = self._lobby.services, request.match_info["match"]
        signed = same(request.match_info["signature"], self._signatures.of_recap(match))
        if not (summary := services.journal.finished_game(match) if signed else None):
            why = say("There is no such recap, or its game has been erased.")
            raise web.HTTPNotFound(text=self._browsers.text(request, why))
        address = self._browsers.origins.address_of(request)
        language = self._browsers.language_of(request)
        if not (page := await self._recaps.page(summary, address, language)):
            why = say("That is a lot of different recaps. Wait a moment.")
            raise web.HTTPTooManyRequests(text=self._browsers.text(request, why))
        headers = {"Content-Security-Policy": _RECAP_POLICY}
        if "save" in request.query:
            headers["Content-Disposition"] = f'attachment; filename="{summary.game}-recap.html"'
        return web.Response(body=page, content_type="text/html", charset="utf-8", headers=headers)

    def results_path(self, invitation: str, leader: str) -> str:
        """It works while they lead that group, and until its invitation is renewed."""
        return f"results/{self._signatures.of_results(invitation, leader)}.csv"

    async def _results(self, request: web.Request) -> web.Response:
        for group in self._lobby.groups:
            leaders = (each.player for each in group.record.members if each.is_leader)
            if any(
                same(request.path[1:], self.results_path(group.record.invitation, x))
                for x in leaders
            ):
                text = results_as_csv(group, self._browsers.language_of(request))
                headers = {"Content-Disposition": 'attachment; filename="results.csv"'}
                return web.Response(text=text, content_type="text/csv", headers=headers)
        why = say("Only the group's leaders can do that.")
        raise web.HTTPNotFound(text=self._browsers.text(request, why))

    async def _static(self, request: web.Request) -> web.Response:
        if not (found := STATIC.get(request.match_info["name"])):
            raise web.HTTPNotFound
        headers = {"Cache-Control": _FOR_GOOD, "Content-Type": found.kind}
        return web.Response(body=found.data, headers=headers)

    async def _scene(self, request: web.Request) -> web.Response:
        if not (svg := scene_called(request.match_info["name"])):
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=86400"}
        return web.Response(text=svg, content_type="image/svg+xml", headers=headers)

    def close_ups_path(self, table: str, player: str) -> str:
        """The pictures on the table, sharp, for the phone of someone who plays in a terminal.

        This link takes no seat and sets no cookie. It works only while its player is at the table.
        """
        code = next(each.record.code for each in self._lobby if each.record.id == table)
        return f"see/{code}/{self._signatures.of_close_ups(table, player)}"

    def _on_the_table(self, request: web.Request) -> OnTheTable | None:
        code, signature = request.match_info["code"], request.match_info["signature"]
        for table in (each for each in self._lobby if each.record.code == code):
            good = (self._signatures.of_close_ups(table.record.id, x.player) for x in table.present)
            if any(same(signature, each) for each in good):
                game, match = table.game, table.match
                if match and isinstance(game, HasPictures):
                    return game.on_the_table(match.view(None))
                return None
        why = say("This link works only while its player is at the table.")
        raise web.HTTPNotFound(text=self._browsers.text(request, why))

    async def _close_ups(self, request: web.Request) -> web.Response:
        draw = Drawing(Readers((), self._browsers.language_of(request)))

        def source(art: Art) -> str:
            return (
                f"{request.path}/{art.jpeg.digest}" if isinstance(art, Photo) else draw.source(art)
            )

        page = template("close_ups.html")
        html = page.render(draw=draw, on_the_table=self._on_the_table(request), source=source)
        return web.Response(text=html, content_type="text/html")

    async def _close_up_photo(self, request: web.Request) -> web.Response:
        on_the_table = self._on_the_table(request)
        for _, art, _ in on_the_table.pictures if on_the_table else ():
            if isinstance(art, Photo) and art.jpeg.digest == request.match_info["digest"]:
                data = await asyncio.to_thread(getattr, art.jpeg, "data")
                return web.Response(body=data, content_type="image/jpeg")
        raise web.HTTPNotFound
