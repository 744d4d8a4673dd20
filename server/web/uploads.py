"""Photos from a phone's camera roll."""

import asyncio
from functools import partial

from aiohttp import web

from gamenight.engine.art import Jpeg
from gamenight.engine.content.photos import develop
from gamenight.engine.content.workshop import Workshop
from gamenight.engine.game import Refusal
from gamenight.engine.play.connection import Connection

LARGEST_FILE, MOST_PIXELS = 20 * 2**20, 60_000_000
_AT_ONCE = 8
"""So many are held in memory, one for each player. The others wait unread."""


class Uploads:
    """They have a process of their own, so that the pictures on screens do not wait for them."""

    def __init__(self) -> None:
        self._workshop, self._room = Workshop(), asyncio.Semaphore(_AT_ONCE)
        self._senders: set[str] = set()

    def close(self) -> None:
        self._workshop.close()

    async def take(self, request: web.Request, connection: Connection) -> None:
        connection.check_photo()
        if (player := connection.identity.player) in self._senders:
            raise Refusal("One photo at a time, please.")
        visit, data = connection.visit, bytearray()
        self._senders.add(player)
        try:
            async with self._room:
                await _read_into(data, request)
                try:
                    photo = await self._workshop.make(partial(develop, data, MOST_PIXELS))
                except (Refusal, RuntimeError) as error:
                    raise Refusal(f"That file was not added: {error}") from None
        finally:
            self._senders.discard(player)
            data.clear()  # A refusal's traceback would hold it until the next full collection.
        if connection.visit is not visit:
            raise Refusal("You left that table before the photo arrived.")
        connection.add_photo(Jpeg.of(photo.jpeg), request.query.get("caption", ""))


async def _read_into(data: bytearray, request: web.Request) -> None:
    while (request.content_length or 0) <= LARGEST_FILE and len(data) <= LARGEST_FILE:
        if not (chunk := await request.content.readany()):
            return
        data += chunk
    raise Refusal(f"That file was not added: it is larger than {LARGEST_FILE >> 20} MB.")
