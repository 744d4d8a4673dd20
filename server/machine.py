"""What a server needs of this machine: its addresses, staying awake, and enough open files."""

import asyncio
import logging
import secrets
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from gamenight.engine.faults import log
from gamenight.engine.lobby import Lobby
from gamenight.server.admission import Limits
from gamenight.server.lan import discovery
from gamenight.server.lan.addresses import own_addresses
from gamenight.server.ssh.server import Server

QUIET_SECONDS = 30 * 60
"""A table at which nothing has happened for this long lets the machine sleep."""
LOOK_AGAIN_SECONDS = 2

_FILES_FOR_EACH_CONNECTION = 5
"""One for SSH, and four for browsers, which open several for a page's pictures."""
_FILES_FOR_THE_REST = 96
"""Databases, ports, pipes, and connections that are being told why there is no room."""
_MOST_FILES_ON_MACOS = 10_240


async def follow_the_network(server: Server, subscribers: Sequence[Callable[[], None]]) -> NoReturn:
    """Keeps the invitation and the announcement true when this machine joins another network.

    The subscribers are told when friends are shown another address.
    """
    tag, chosen = secrets.token_hex(3), ""
    while True:
        shown = server.invitation.address
        async with discovery.announced(server.addresses, server.invitation.port, tag):
            server.addresses = await _other_addresses(server)
        before = server.invitation
        if before.address != shown:  # The host chose it. It counts whenever this machine has it.
            chosen = before.address
        given = [before.outside.host] if before.outside else []
        addresses = tuple(dict.fromkeys([*given, *server.addresses]))
        address = chosen if chosen in addresses else addresses[0]
        server.lobby.change_invitation(replace(before, address=address, addresses=addresses))
        if address != before.address:
            for subscriber in subscribers:
                subscriber()


async def _other_addresses(server: Server) -> list[str]:
    """Waits until they differ from those that the server knows."""
    while True:
        await asyncio.sleep(LOOK_AGAIN_SECONDS)
        if server.port.is_on_every_address:
            with suppress(OSError):  # An adapter can go while it is being read.
                if (found := await asyncio.to_thread(own_addresses)) != server.addresses:
                    return found


async def stay_awake_for(lobby: Lobby) -> NoReturn:
    """Keeps this machine from going to sleep while people play on it from elsewhere."""
    while True:
        while not _is_in_use(lobby):
            await asyncio.sleep(LOOK_AGAIN_SECONDS)
        quiet = threading.Event()
        holding = asyncio.get_running_loop().run_in_executor(None, _stay_awake_until, quiet)
        try:
            while _is_in_use(lobby):
                await asyncio.sleep(LOOK_AGAIN_SECONDS)
        finally:
            quiet.set()
        with suppress(RuntimeError):  # The desktop has gone, and has forgotten the request.
            await holding


def _is_in_use(lobby: Lobby) -> bool:
    """It does not ask who is connected, since phones hang up whenever their screens go dark."""
    since = lobby.services.clock.date() - QUIET_SECONDS
    return any(table.record.touched > since for table in lobby)


def _stay_awake_until(quiet: threading.Event) -> None:
    """It has a thread, because wakepy waits for the desktop's answer, and must stay on one."""
    from wakepy import keep

    logging.getLogger("wakepy").setLevel(logging.ERROR)
    with keep.running(on_fail="pass") as mode:
        if not mode.active:
            log.info("This system cannot be kept awake. If it sleeps when idle, switch that off.")
        quiet.wait()


def raise_file_limit(limits: Limits) -> Limits:
    """Each connection is an open file, and a shell may allow as few as 256 of those.

    Raises this process's limit, and returns the limits that fit what the system then allows.
    """
    if sys.platform == "win32":  # It has no such limit on sockets.
        return limits
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return limits
    # Twice over, because a relay's guest takes both ends of a pair of sockets.
    wanted = 2 * (_FILES_FOR_EACH_CONNECTION * limits.connections + _FILES_FOR_THE_REST)
    if most != resource.RLIM_INFINITY:
        wanted = min(wanted, most)
    if sys.platform == "darwin":
        wanted = min(wanted, _MOST_FILES_ON_MACOS)
    allowed = max(allowed, wanted)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    fitting = max(1, (allowed - _FILES_FOR_THE_REST) // _FILES_FOR_EACH_CONNECTION)
    return replace(limits, connections=min(limits.connections, fitting))
