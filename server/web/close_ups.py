"""The pictures on the table, sharp, in a browser beside a terminal that has only cells."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from gamenight.engine.art.art import Art, Photo
from gamenight.engine.game.abilities import HasPictures, OnTheTable
from gamenight.engine.table.table import Table
from gamenight.engine.words.language import Language
from gamenight.server.web.drawing import Drawing, Readers
from gamenight.server.web.rendering import template


class CloseUps:
    """They are what a watcher sees. `table_for` raises if a request may see none."""

    def __init__(
        self,
        table_for: Callable[[web.Request], Table | None],
        language_for: Callable[[web.Request], Language],
    ) -> None:
        self._table_for, self._language_for = table_for, language_for

    def routes(self, path: str) -> list[web.RouteDef]:
        return [web.get(path, self._page), web.get(path + "/{digest}", self._photo)]

    def _on_the_table(self, request: web.Request) -> OnTheTable | None:
        table = self._table_for(request)
        if table and table.match and isinstance(table.game, HasPictures):
            return table.game.on_the_table(table.match.view(None))
        return None

    async def _page(self, request: web.Request) -> web.Response:
        draw = Drawing(Readers((), self._language_for(request)))

        def source(art: Art) -> str:
            return (
                f"{request.path}/{art.jpeg.digest}" if isinstance(art, Photo) else draw.source(art)
            )

        page = template("close_ups.html")
        html = page.render(draw=draw, on_the_table=self._on_the_table(request), source=source)
        return web.Response(text=html, content_type="text/html")

    async def _photo(self, request: web.Request) -> web.Response:
        on_the_table = self._on_the_table(request)
        for _, art, _ in on_the_table.pictures if on_the_table else ():
            if isinstance(art, Photo) and art.jpeg.digest == request.match_info["digest"]:
                data = await asyncio.to_thread(getattr, art.jpeg, "data")
                return web.Response(body=data, content_type="image/jpeg")
        raise web.HTTPNotFound
