"""Keeps this machine from going to sleep while people play on it from elsewhere."""

import asyncio
import logging
import threading
from contextlib import suppress
from typing import NoReturn

from gamenight.engine.table.lobby import Lobby

QUIET_SECONDS = 30 * 60
"""A table at which nothing has happened for this long lets the machine sleep."""
LOOK_AGAIN_SECONDS = 2

log = logging.getLogger("gamenight")


async def stay_awake_for(lobby: Lobby) -> NoReturn:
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
