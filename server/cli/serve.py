"""`gamenight serve`."""

import asyncio
import logging
from argparse import Namespace
from collections.abc import Mapping

from gamenight.engine.game import AnyGame
from gamenight.engine.story import counted
from gamenight.server.cli.content import load_games
from gamenight.server.cli.password import read_password
from gamenight.server.cli.signals import on_stop
from gamenight.server.running import hosting
from gamenight.tui.pictures.gallery import Gallery


def run(arguments: Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    asyncio.run(_serve(arguments, load_games(arguments), read_password(arguments)))
    return 0


async def _serve(arguments: Namespace, games: Mapping[str, AnyGame], password: str | None) -> None:
    stop = asyncio.Event()
    on_stop(stop.set)
    async with hosting(arguments, games, password, Gallery()) as server:
        invitation, lobby = server.invitation, server.lobby
        lines = [
            f"gamenight is listening on {arguments.host or '0.0.0.0'}:{invitation.port}",
            f"Friends type: {invitation.command()}",
            f"Host key: {invitation.fingerprint}",
            invitation.access,
        ]
        if arguments.seed is not None:
            lines.append(f"Seed {arguments.seed}: every table has the same luck. For demos only.")
        if restored := len(list(lobby)):
            lines.append(f"Restored {counted(restored, 'table')}.")
        if lobby.damaged:
            lines.append(f"Left out {counted(lobby.damaged, 'damaged table')}.")
        print("\n".join(lines), flush=True)
        await stop.wait()
    print("Stopped. Every game is saved.")
