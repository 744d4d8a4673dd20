"""Keeps the invitation and the announcement true when this machine joins another network."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from gamenight.server.lan import discovery
from gamenight.server.lan.addresses import own_addresses
from gamenight.server.ssh.server import Server

_LOOK_AGAIN_SECONDS = 2


async def follow_the_network(server: Server, subscribers: Sequence[Callable[[], None]]) -> NoReturn:
    """The subscribers are told when friends are shown another address."""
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
        await asyncio.sleep(_LOOK_AGAIN_SECONDS)
        if server.port.is_on_every_address:
            with suppress(OSError):  # An adapter can go while it is being read.
                if (found := await asyncio.to_thread(own_addresses)) != server.addresses:
                    return found
