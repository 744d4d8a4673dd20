"""A port that the server listens on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any

LOOK_AGAIN_SECONDS = 1

log = logging.getLogger("gamenight")

Listener = Any
"""An `asyncio.Server`, or asyncssh's stand-in for one."""


class ListeningPort:
    """It opens again if it finds itself closed.

    On Windows, asyncio closes a listening socket when a client gives up while it is being accepted,
    as a phone does that loses the Wi-Fi: https://github.com/python/cpython/issues/93821
    """

    def __init__(self, listen: Callable[[int], Awaitable[Listener]]) -> None:
        self._listen = listen
        self.hosts: list[str] = []
        """The addresses that it is bound to."""
        self.number = 0

    @property
    def is_on_every_address(self) -> bool:
        return any(ip_address(each).is_unspecified for each in self.hosts)

    async def open(self, port: int) -> None:
        """With port 0, the system chooses one."""
        self.listener = await self._listen(port)
        bound = [each.getsockname() for each in self.listener.sockets]
        self.hosts, self.number = [name[0] for name in bound], bound[0][1]
        self._watching = asyncio.create_task(self._keep_open())

    def close(self) -> None:
        self._watching.cancel()
        self.listener.close()

    async def _keep_open(self) -> None:
        while True:
            await asyncio.sleep(LOOK_AGAIN_SECONDS)
            if sum(each.fileno() >= 0 for each in self.listener.sockets) < len(self.hosts):
                self.listener.close()
                try:
                    self.listener = await self._listen(self.number)
                except OSError as error:
                    log.warning("Port %d has closed, and does not open yet: %s", self.number, error)
