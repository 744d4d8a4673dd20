"""Photos from a phone's camera roll."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from aiohttp import web

from gamenight.engine.art.art import Jpeg
from gamenight.engine.art.photos import prepare_photo
from gamenight.engine.art.worker import WorkerProcess
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal

LARGEST_FILE = 80 * 2**20
"""A page shrinks what it can read. This is for what it cannot, such as a 200-megapixel HEIC."""
IDLE_SECONDS = 10.0
"""An upload that sends nothing for so long is dropped, since others may wait for its place."""
AT_ONCE = 8
"""So many are held in memory. The others wait unread."""


class Interrupted(Refusal):
    """It had nothing to do with the photo, which is worth sending again."""


class Uploads:
    """They have a process of their own, so that the pictures on screens do not wait for them."""

    def __init__(self) -> None:
        self._worker, self._places = WorkerProcess(), asyncio.Semaphore(AT_ONCE)
        self._arriving: dict[str, asyncio.Timeout] = {}
        """For each player, the means to stop their upload that has not fully arrived."""

    def close(self) -> None:
        self._worker.close()

    async def take(self, request: web.Request, session: Session) -> None:
        session.check_photo()
        at_table = session.at_table
        try:
            photo = await self._receive(request, session.player.id)
        except Refusal as refusal:
            words = say("That file was not added: {why}", why=refusal.words)
            raise type(refusal)(words) from None
        if session.at_table is not at_table:
            raise Interrupted(say("You left that table before the photo arrived."))
        session.add_photo(photo, request.query.get("caption", ""))

    async def _receive(self, request: web.Request, player: str) -> Jpeg:
        data = bytearray()
        async with AsyncExitStack() as held:
            # A refusal's traceback would hold the data until the next full collection.
            held.callback(data.clear)
            async with self._replacing_older_upload(player):
                await held.enter_async_context(self._places)
                await read_into(data, request)
            try:
                photo = await self._worker.make(partial(prepare_photo, data))
            except (RuntimeError, MemoryError):
                raise Refusal(say("the server could not read it. Try a smaller copy.")) from None
        return Jpeg.of(photo.jpeg)

    @asynccontextmanager
    async def _replacing_older_upload(self, player: str) -> AsyncIterator[None]:
        """Stops this player's older upload, and lets a newer one stop this block."""
        if older := self._arriving.pop(player, None):
            older.reschedule(asyncio.get_running_loop().time())
        self._arriving[player] = own = asyncio.timeout(None)
        try:
            async with own:
                yield
        except TimeoutError:
            raise Refusal(say("you sent another before it had arrived.")) from None
        finally:
            if self._arriving.get(player) is own:
                del self._arriving[player]


async def read_into(data: bytearray, request: web.Request) -> None:
    while (request.content_length or 0) <= LARGEST_FILE and len(data) <= LARGEST_FILE:
        try:
            async with asyncio.timeout(IDLE_SECONDS):
                chunk = await request.content.readany()
        except (TimeoutError, ConnectionError, web.RequestPayloadError):
            raise Interrupted(
                say("it stopped arriving. Check your connection, and try again.")
            ) from None
        if not chunk:
            return
        data += chunk
    raise Refusal(say("it is larger than {most} MB.", most=LARGEST_FILE >> 20))
