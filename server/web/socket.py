"""One page's WebSocket. However many changes it has missed, it is sent only how things stand."""

import asyncio
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from gamenight.engine import faults
from gamenight.engine.rates import Allowance
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, say
from gamenight.server.web.drawing import Renderer
from gamenight.server.web.pictures import Picture
from gamenight.server.web.tab import Tab

LARGEST_MESSAGE = 8192
_AT_ONCE, _A_SECOND = 60, 15
_SILENT_SECONDS = 90
"""A page pings every ten seconds, but in the background only once a minute."""


def new_socket() -> web.WebSocketResponse:
    # Compression would take more memory for each phone than all the rest does.
    return web.WebSocketResponse(
        compress=False, max_msg_size=LARGEST_MESSAGE, receive_timeout=_SILENT_SECONDS, timeout=1
    )


class Socket:
    def __init__(
        self, response: web.WebSocketResponse, transport: asyncio.Transport | None, page: str
    ) -> None:
        self._response, self._transport = response, transport
        self.page = page
        """What its page calls itself, through all its reconnections."""
        self.ended = asyncio.Event()
        self._changed = asyncio.Event()
        self.tab: Tab | None = None

    def picture(self, digest: str) -> Picture | None:
        return self.tab.pictures.get(digest) if self.tab else None

    def close(self) -> None:
        if self._transport:
            self._transport.close()

    async def make_way(self) -> None:
        """Its page has connected again, so nobody is left at the other end to say goodbye to."""
        if self._transport:
            self._transport.abort()
            await self.ended.wait()

    async def run(self, session: Session, renderer: Renderer) -> None:
        self.tab = tab = Tab(session, self._changed.set, renderer)
        writing = asyncio.create_task(self._write(tab))
        try:
            with suppress(TimeoutError, ConnectionError):
                await self._read(tab, Allowance(_AT_ONCE, _A_SECOND, session.clock.now))
        finally:
            writing.cancel()
            tab.close()

    async def _read(self, tab: Tab, allowance: Allowance) -> None:
        async for message in self._response:
            if not allowance.take():
                await self._refuse(tab, say("That was too much at once."))
                return
            if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                tab.hear(message.data)
            await asyncio.sleep(0)  # A burst must not hold other tables up.

    async def _write(self, tab: Tab) -> None:
        try:
            while await self._changed.wait():
                self._changed.clear()
                if (update := tab.update()) is not None:
                    await self._response.send_frame(msgspec.json.encode(update), WSMsgType.TEXT)
        except ConnectionError:
            pass
        except Exception as error:
            faults.report("A page", error)
            with suppress(ConnectionError):
                await self._refuse(tab, say("This page hit a bug. Your seat is kept."))
            self.close()

    async def _refuse(self, tab: Tab, why: Words) -> None:
        await self._response.send_json({"refusal": tab.session.language.text(why)})
