"""Announcing and finding games with mDNS."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from gamenight.engine.words.text import clean
from gamenight.server.lan.addresses import best_way_to, networks, on_the_lan
from gamenight.tui.frame.local_controls import Nearby

SERVICE = "_gamenight._tcp.local."
LOOK_SECONDS = 2.5

log = logging.getLogger("gamenight")


@asynccontextmanager
async def announced(addresses: Sequence[str], port: int) -> AsyncIterator[None]:
    """Announce a server for as long as this lasts, unless it is on loopback alone."""
    task = asyncio.create_task(_announce(on_the_lan(addresses), port))
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def _announce(addresses: list[str], port: int) -> None:
    if not addresses:
        return
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    machine = socket.gethostname().partition(".")[0].encode("ascii", "ignore").decode()[:30]
    info = ServiceInfo(
        SERVICE,
        f"Game night on {machine}.{SERVICE}",
        port=port,
        parsed_addresses=addresses,
        # A name of its own, so as not to fight the system's responder for the machine's name.
        server=f"gamenight-{addresses[0].replace('.', '-')}.local.",
    )
    try:
        async with AsyncZeroconf(interfaces=addresses) as zeroconf:
            await zeroconf.async_register_service(info, allow_name_change=True)
            await asyncio.Event().wait()
    except (OSError, Error) as error:
        log.warning("The game is not announced on the LAN (%s). Give friends the address.", error)


async def nearby() -> list[Nearby]:
    """The games that answer within a moment. None do where multicast is blocked."""
    from zeroconf import Error
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    names: set[str] = set()
    ours = networks()
    if not (interfaces := [str(each.interface.ip) for each in ours]):
        return []
    try:
        async with AsyncZeroconf(interfaces=interfaces) as zeroconf:
            handlers = [lambda name, **_: names.add(name)]
            async with AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, handlers=handlers):
                await asyncio.sleep(LOOK_SECONDS)
            lookups = (zeroconf.async_get_service_info(SERVICE, n, 1000) for n in sorted(names))
            answers = await asyncio.gather(*lookups, return_exceptions=True)
    except (OSError, Error):
        return []
    return [
        Nearby(clean(info.get_name()), f"{best_way_to(addresses, ours)}:{info.port}")
        for info in answers
        if info and not isinstance(info, BaseException)
        if (addresses := on_the_lan(info.parsed_addresses()))
    ]
