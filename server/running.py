"""A running server, from its config. `serve` and `host` both use it."""

import gc
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gamenight.server.config import Config
from gamenight.server.lan import discovery
from gamenight.server.ssh.access import Access
from gamenight.server.ssh.authorized_keys import read_authorized_keys
from gamenight.server.ssh.keys import lasting_key
from gamenight.server.ssh.server import Server
from gamenight.tui.pictures.gallery import Gallery


@asynccontextmanager
async def running(config: Config, gallery: Gallery) -> AsyncIterator[Server]:
    # asyncssh logs each command line, and a command line can hold a rejoin code.
    logging.getLogger("asyncssh").setLevel(logging.ERROR)
    keys = read_authorized_keys(config.authorized_keys) if config.authorized_keys else None
    with config.folder.journal("server") as journal:
        lobby = config.lobby(journal)
        try:
            server = Server(lobby, gallery, Access(config.password, keys), config.limits)
            key = lasting_key(config.folder.file("host_key"))
            await server.listen(config.host, config.port, key, config.address)
        except BaseException:
            lobby.close("")
            raise
        # Frames are short-lived cells by the thousand. Left alone, the collector walks every
        # module and every player's app again and again, and everyone feels the pause.
        gc.freeze()
        gc.set_threshold(20_000, 20, 5)
        # After each write to a socket, the loop waits this long for the thread that paints.
        sys.setswitchinterval(0.0005)
        try:
            async with discovery.announced(server.addresses, server.invitation.port):
                yield server
        finally:
            await server.stop()
