"""A running server, from the command line's flags. `serve` and `host` both use it."""

import gc
import logging
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from gamenight.engine.game import AnyGame
from gamenight.engine.table.clock import LoopClock
from gamenight.engine.table.lobby import Lobby
from gamenight.engine.table.table import Services
from gamenight.server.admission import Limits
from gamenight.server.lan import discovery
from gamenight.server.ssh.access import Access, read_authorized_keys
from gamenight.server.ssh.keys import lasting_key
from gamenight.server.ssh.server import Server
from gamenight.server.store.folder import DataFolder
from gamenight.tui.pictures.gallery import Gallery


@asynccontextmanager
async def hosting(
    arguments: Namespace, games: Mapping[str, AnyGame], password: str | None, gallery: Gallery
) -> AsyncIterator[Server]:
    # asyncssh logs each command line, and a command line can hold a rejoin code.
    logging.getLogger("asyncssh").setLevel(logging.ERROR)
    folder, keys = DataFolder(arguments.data_dir), arguments.authorized_keys
    access = Access(password, read_authorized_keys(keys) if keys else None)
    limits = Limits(arguments.max_connections, arguments.max_per_address)
    with folder.journal("server") as journal:
        lobby = Lobby(Services(games, journal, LoopClock(), arguments.seed, arguments.bot_pace))
        server = Server(lobby, gallery, access, limits)
        try:
            await server.listen(
                arguments.host, arguments.port, lasting_key(folder.file("host_key"))
            )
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
