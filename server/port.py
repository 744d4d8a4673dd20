"""A port that the server listens on."""

import asyncio
import errno
import os
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from ipaddress import ip_address
from typing import Any, Self

from gamenight.engine.faults import log
from gamenight.engine.words.refusal import Refusal

LOOK_AGAIN_SECONDS = 1


Listen = Callable[[str, int], Awaitable[Any]]
"""Takes a host and a port. It gives an `asyncio.Server`, or asyncssh's stand-in for one."""


class ListeningPort:
    """It opens again if it finds itself closed.

    On Windows, asyncio closes a listening socket when a client gives up while it is being accepted,
    as a phone does that loses the Wi-Fi: https://github.com/python/cpython/issues/93821
    """

    hosts: list[str]
    """The addresses that it is bound to."""
    number: int

    async def open(self, listen: Listen, host: str | None, port: int, flag: str) -> Self:
        """With port 0, the system chooses one. `flag` is the one that a refusal names."""
        self._listen = partial(listen, host or ("" if port else "0.0.0.0"))
        try:
            self.listener = await self._listen(port)
        except (OSError, UnicodeError) as error:
            raise Refusal(_why_not_listening(error, host, port, flag)) from None
        bound = [each.getsockname() for each in self.listener.sockets]
        self.hosts, self.number = [name[0] for name in bound], bound[0][1]
        self._watching = asyncio.create_task(self._keep_open())
        return self

    @property
    def is_on_every_address(self) -> bool:
        return any(ip_address(each).is_unspecified for each in self.hosts)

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


def _why_not_listening(error: Exception, host: str | None, port: int, flag: str) -> str:
    if isinstance(error, socket.gaierror) or not isinstance(error, OSError) or not error.errno:
        return f"Cannot listen on {host}: it is not an address of this machine."
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop what uses it, or choose another {flag}."
    return f"Cannot listen on {host or 'all interfaces'}, port {port}: {os.strerror(error.errno)}."
