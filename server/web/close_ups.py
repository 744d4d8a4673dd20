"""The pictures on the table, sharp, on the phone of someone who plays in a terminal."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from gamenight.engine.art.art import Art, Photo
from gamenight.engine.game.abilities import HasPictures, OnTheTable
from gamenight.engine.table.lobby import Lobby
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import say
from gamenight.server.signatures import Signatures, same
from gamenight.server.web.drawing import Drawing, Readers
from gamenight.server.web.rendering import template


class CloseUps:
    """Its link takes no seat and sets no cookie. It works only while its player is at the table."""

    def __init__(
        self, lobby: Lobby, signatures: Signatures, language_of: Callable[[web.Request], Language]
    ) -> None:
        self._lobby, self._signatures, self._language_of = lobby, signatures, language_of

    def routes(self) -> list[web.RouteDef]:
        path = "/see/{code}/{signature}"
        return [web.get(path, self._page), web.get(f"{path}/{{digest}}", self._photo)]

    def path(self, table: str, player: str) -> str:
        code = next(each.record.code for each in self._lobby if each.record.id == table)
        return f"see/{code}/{self._signature(table, player)}"

    def _signature(self, table: str, player: str) -> str:
        return self._signatures.sign(f"pictures {table} {player}", 12)

    def _on_the_table(self, request: web.Request) -> OnTheTable | None:
        code, signature = request.match_info["code"], request.match_info["signature"]
        for table in (each for each in self._lobby if each.record.code == code):
            if any(
                same(signature, self._signature(table.record.id, x.player)) for x in table.present
            ):
                game, match = table.game, table.match
                if match and isinstance(game, HasPictures):
                    return game.on_the_table(match.view(None))
                return None
        why = say("This link works only while its player is at the table.")
        raise web.HTTPNotFound(text=self._language_of(request).text(why))

    async def _page(self, request: web.Request) -> web.Response:
        draw = Drawing(Readers((), self._language_of(request)))

        def source(art: Art) -> str:
            return (
                f"{request.path}/{art.jpeg.digest}" if isinstance(art, Photo) else draw.source(art)
            )

        page = template("close_ups.html")
        html = page.render(draw=draw, lying=self._on_the_table(request), source=source)
        return web.Response(text=html, content_type="text/html")

    async def _photo(self, request: web.Request) -> web.Response:
        lying = self._on_the_table(request)
        for _, art, _ in lying.pictures if lying else ():
            if isinstance(art, Photo) and art.jpeg.digest == request.match_info["digest"]:
                data = await asyncio.to_thread(getattr, art.jpeg, "data")
                return web.Response(body=data, content_type="image/jpeg")
        raise web.HTTPNotFound
