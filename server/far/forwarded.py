"""A relay's channel as a socket that names the guest, so that limits count their own address."""

import asyncio
import socket
from collections.abc import Callable, Coroutine
from typing import Any

import asyncssh

Address = tuple[str, int]
Accept = Callable[[socket.socket], Coroutine[Any, Any, None]]

_accepting: set[asyncio.Task[None]] = set()


class _GuestSocket(socket.socket):
    """One end of a local pair, with the addresses of the connection that the relay accepted."""

    guest: Address
    relay: Address

    def getpeername(self) -> Address:
        return self.guest

    def getsockname(self) -> Address:
        return self.relay


async def hand_over(guest: Address, relay: Address, accept: Accept) -> Any:
    """Returns the session for the channel. Its other end is given to `accept`."""
    ours, theirs = socket.socketpair()
    inner = _GuestSocket(fileno=theirs.detach())
    inner.guest, inner.relay = guest, relay
    loop = asyncio.get_running_loop()
    _, forwarder = await loop.create_connection(asyncssh.SSHForwarder, sock=ours)
    # The task starts once the channel has its session, so no first word is lost.
    _accepting.add(task := asyncio.create_task(accept(inner)))
    task.add_done_callback(_accepting.discard)
    return asyncssh.SSHForwarder(forwarder)
