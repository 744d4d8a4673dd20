"""The routes that need no cookie: scripts and styles, scenes, and recaps by their signed links."""

from aiohttp import web

from gamenight.engine.table.table import Services
from gamenight.engine.words.message import say
from gamenight.server.signatures import Signatures, same
from gamenight.server.web import pictures
from gamenight.server.web.browsers import Browsers
from gamenight.server.web.origins import Origins
from gamenight.server.web.recap import Recaps
from gamenight.server.web.rendering import STATIC

_RECAP_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)
_FOR_GOOD = "max-age=31536000, immutable"


class Files:
    def __init__(
        self, services: Services, signatures: Signatures, browsers: Browsers, origins: Origins
    ) -> None:
        self._services, self._signatures = services, signatures
        self._browsers, self._origins = browsers, origins
        self._recaps = Recaps(services)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/recap/{match}/{signature}", self._recap),
            web.get("/static/{name:.+}", self._static),
            web.get("/scene/{name}.svg", self._scene),
        ]

    async def _recap(self, request: web.Request) -> web.Response:
        """Whoever has the link may see it, for as long as the game is in anyone's history."""
        services, match = self._services, request.match_info["match"]
        signed = same(request.match_info["signature"], self._signatures.of_recap(match))
        if not (summary := services.journal.finished_game(match) if signed else None):
            why = say("There is no such recap, or its game has been erased.")
            raise web.HTTPNotFound(text=self._browsers.text(request, why))
        address, language = self._origins.address_of(request), self._browsers.language_of(request)
        if not (page := await self._recaps.page(summary, address, language)):
            why = say("That is a lot of different recaps. Wait a moment.")
            raise web.HTTPTooManyRequests(text=self._browsers.text(request, why))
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
