"""`gamenight serve`."""

import asyncio
import logging
from argparse import Namespace
from contextlib import closing

from gamenight.engine.art.worker import WorkerProcess
from gamenight.engine.reading.files import counted
from gamenight.engine.words.language import ENGLISH
from gamenight.server.cli.configure import configure
from gamenight.server.cli.far_lines import print_news
from gamenight.server.cli.signals import on_stop
from gamenight.server.config import Config
from gamenight.server.running import running
from gamenight.tui.terminal.pictures.gallery import Gallery


def run(arguments: Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    with closing(WorkerProcess()) as worker:
        asyncio.run(_serve(configure(arguments), Gallery(worker)))
    return 0


async def _serve(config: Config, gallery: Gallery) -> None:
    stop = asyncio.Event()
    on_stop(stop.set)
    async with running(config, gallery) as server:
        invitation, lobby = server.ssh.invitation, server.ssh.lobby
        lines = [
            f"gamenight is listening on {config.host or '0.0.0.0'}:{invitation.port}",
            f"Friends type: {invitation.command()}",
            f"Host key: {invitation.fingerprint}",
            ENGLISH.text(invitation.access),
        ]
        if invitation.made_password:
            lines.append(f"The password: {invitation.made_password}")
        if link := invitation.link():
            lines.insert(2, f"Phones open: {link}")
        lines.append("Your invitation also opens your own content. Send it to friends alone:")
        ways = (invitation.lobby_link, invitation.command(invitation.word()))
        lines += [f"  {each}" for each in ways if each]
        if others := [each for each in invitation.addresses if each != invitation.address]:
            lines.append(f"Other addresses here: {', '.join(others)}. --address shows one of them.")
        if config.seed is not None:
            lines.append(f"Seed {config.seed}: every table has the same luck. For demos only.")
        if restored := len(list(lobby)):
            lines.append(f"Restored {counted(restored, 'table')}.")
        print("\n".join((*lines, *config.notes, *map(ENGLISH.text, server.notes))), flush=True)
        print_news(server)
        await stop.wait()
    print("Stopped. Every game is saved.")
