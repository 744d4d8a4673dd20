"""How many HTTP connections may be open, and for how long if they never become a player."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import cast

from gamenight.server.admission import Limits

_FOR_EACH_PLAYER = 4
"""A browser opens several connections for a page's pictures."""
TUNNEL = "the tunnel"
"""What its connections are counted under, in place of an address."""


class ConnectionLimits:
    def __init__(self, limits: Limits, is_a_proxy: Callable[[str], bool]) -> None:
        self._limits, self._is_a_proxy = limits, is_a_proxy
        self._open: Counter[str] = Counter()
        self._deadlines: dict[asyncio.BaseTransport, asyncio.TimerHandle] = {}

    def cancel_deadline(self, transport: asyncio.BaseTransport | None) -> None:
        """Let it stay open, as a player's socket must."""
        if transport and (deadline := self._deadlines.pop(transport, None)):
            deadline.cancel()

    def restart_deadline(self, transport: asyncio.Transport | None) -> None:
        if transport:
            self.cancel_deadline(transport)
            later = asyncio.get_running_loop().call_later
            self._deadlines[transport] = later(2 * self._limits.login_seconds, transport.abort)

    def admit(self, transport: asyncio.Transport, address: str) -> bool:
        limits = self._limits
        shared = address == TUNNEL or self._is_a_proxy(address)
        own = limits.connections if shared else limits.per_address
        full = self._open.total() >= _FOR_EACH_PLAYER * limits.connections + limits.told_why
        if full or self._open[address] >= _FOR_EACH_PLAYER * own + limits.told_why:
            return False
        self._open[address] += 1
        self.restart_deadline(transport)
        return True

    def release(self, transport: asyncio.Transport, address: str) -> None:
        self._open -= Counter([address])
        self.cancel_deadline(transport)


class CountedConnection(asyncio.Protocol):
    def __init__(self, limits: ConnectionLimits, inner: asyncio.Protocol, address: str) -> None:
        """With no address, it counts under that of its peer."""
        self._limits, self._inner, self._address = limits, inner, address
        self._admitted: tuple[asyncio.Transport, str] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        stream = cast("asyncio.Transport", transport)
        address = self._address or (stream.get_extra_info("peername") or ("",))[0]
        if self._limits.admit(stream, address):
            self._admitted = stream, address
            self._inner.connection_made(stream)
        else:
            stream.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._admitted:
            self._limits.release(*self._admitted)
            self._inner.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
