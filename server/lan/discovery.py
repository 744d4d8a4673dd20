"""Announcing and finding games with mDNS."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

from gamenight.engine.faults import log
from gamenight.engine.words.text import clean
from gamenight.server.lan.addresses import best_way_to, networks, on_the_lan
from gamenight.tui.frame.local_controls import Nearby

SERVICE = "_gamenight._tcp.local."
_ANSWER_SECONDS = 2.5
_ROUND_SECONDS = 10
"""Each round asks afresh, on the networks that are up by then, and drops games that are silent."""


@asynccontextmanager
async def announced(addresses: Sequence[str], port: int, tag: str) -> AsyncIterator[None]:
    """Announce a server for as long as this lasts, unless it is on loopback alone.

    Machines may share a name, and mDNS does not always notice. So each server has a tag, which
    guests never see.
    """
    task = asyncio.create_task(_announce(on_the_lan(addresses), port, tag))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _announce(addresses: list[str], port: int, tag: str) -> None:
    if not addresses:
        return
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    # It logs a traceback when it says goodbye on a network that this machine has left.
    logging.getLogger("zeroconf").setLevel(logging.ERROR)
    machine = socket.gethostname().partition(".")[0].encode("ascii", "ignore").decode()[:30]
    info = ServiceInfo(
        SERVICE,
        f"Game night on {machine} #{tag}.{SERVICE}",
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


async def look(tell: Callable[[list[Nearby]], None]) -> NoReturn:
    """Tell which games there are, oldest first, at each change and until this is cancelled.

    It tells of none only once they have had a moment to answer.
    """
    games: dict[str, Nearby] = {}
    heard: set[str] = set()

    def hear(name: str, game: Nearby | None) -> None:
        heard.add(name)
        if game == games.get(name):
            return
        if game:
            games[name] = game
        else:
            del games[name]
        tell(list(dict.fromkeys(games.values())))  # A restarted host has two tags for a while.

    def tell_of_none() -> None:
        if not games:
            tell([])

    none_yet = asyncio.get_running_loop().call_later(_ANSWER_SECONDS, tell_of_none)
    try:
        while True:
            heard.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_ROUND_SECONDS):
                    await _browse(hear)
                    await asyncio.Event().wait()
            for silent in games.keys() - heard:
                hear(silent, None)
    finally:
        none_yet.cancel()


async def _browse(hear: Callable[[str, Nearby | None], None]) -> None:
    """Returns only if this machine has no network to ask."""
    from zeroconf import Error, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    changes: asyncio.Queue[tuple[str, ServiceStateChange]] = asyncio.Queue()
    handlers = [lambda name, state_change, **_: changes.put_nowait((name, state_change))]
    ours = networks()
    if not (interfaces := [str(each.interface.ip) for each in ours]):
        return
    with suppress(OSError, Error):
        async with (
            AsyncZeroconf(interfaces=interfaces) as zeroconf,
            AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, handlers=handlers),
        ):
            while True:
                name, change = await changes.get()
                if change is ServiceStateChange.Removed:
                    hear(name, None)
                    continue
                with suppress(Error):
                    info = await zeroconf.async_get_service_info(SERVICE, name, 1000)
                    if info and (addresses := on_the_lan(info.parsed_addresses())):
                        address = f"{best_way_to(addresses, ours)}:{info.port}"
                        hear(name, Nearby(clean(info.get_name().partition(" #")[0]), address))
