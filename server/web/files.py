"""The routes that need no cookie: scripts, styles and scenes, and what a signed link opens."""

from aiohttp import web

from gamenight.engine.group.spreadsheet import results_as_csv
from gamenight.engine.lobby import Lobby
from gamenight.engine.table.table import Table
from gamenight.engine.words.message import say
from gamenight.server.signatures import Signatures, same
from gamenight.server.web.browsers import Browsers
from gamenight.server.web.close_ups import CloseUps
from gamenight.server.web.drawing import scene_called
from gamenight.server.web.recap import Recaps
from gamenight.server.web.rendering import STATIC

_RECAP_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)
_FOR_GOOD = "max-age=31536000, immutable"


async def _static(request: web.Request) -> web.Response:
    if not (found := STATIC.get(request.match_info["name"])):
        raise web.HTTPNotFound
    headers = {"Cache-Control": _FOR_GOOD, "Content-Type": found.kind}
    return web.Response(body=found.data, headers=headers)


async def _scene(request: web.Request) -> web.Response:
    if not (svg := scene_called(request.match_info["name"])):
        raise web.HTTPNotFound
    headers = {"Cache-Control": "max-age=86400"}
    return web.Response(text=svg, content_type="image/svg+xml", headers=headers)


PUBLIC_ROUTES = (web.get("/static/{name:.+}", _static), web.get("/scene/{name}.svg", _scene))


class Files:
    def __init__(self, lobby: Lobby, signatures: Signatures, browsers: Browsers) -> None:
        self._lobby, self._signatures, self._browsers = lobby, signatures, browsers
        self._recaps = Recaps(lobby.services)

    def routes(self) -> list[web.RouteDef]:
        close_ups = CloseUps(self._table_seen_by, self._browsers.language_of)
        return [
            *close_ups.routes("/see/{code}/{signature}"),
            web.get("/recap/{match}/{signature}", self._recap),
            web.get("/results/{signature}.csv", self._results),
            *PUBLIC_ROUTES,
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

    def close_ups_path(self, table: str, player: str) -> str:
        """The pictures on the table, sharp, for the phone of someone who plays in a terminal.

        This link takes no seat and sets no cookie. It works only while its player is at the table.
        """
        code = next(each.record.code for each in self._lobby if each.record.id == table)
        return f"see/{code}/{self._signatures.of_close_ups(table, player)}"

    def _table_seen_by(self, request: web.Request) -> Table:
        code, signature = request.match_info["code"], request.match_info["signature"]
        for table in (each for each in self._lobby if each.record.code == code):
            good = (self._signatures.of_close_ups(table.record.id, x.player) for x in table.present)
            if any(same(signature, each) for each in good):
                return table
        why = say("This link works only while its player is at the table.")
        raise web.HTTPNotFound(text=self._browsers.text(request, why))
