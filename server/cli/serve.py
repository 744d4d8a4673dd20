"""`gamenight serve`, and the news of a relay, a tunnel or a new address that it prints."""

import asyncio
import logging
from argparse import Namespace
from contextlib import closing

from gamenight.engine.art.worker import WorkerProcess
from gamenight.engine.reading.files import counted
from gamenight.engine.session import ways_in
from gamenight.engine.table.invitation import Invitation
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Words, joined, say
from gamenight.server.cli.configure import configure
from gamenight.server.cli.local import on_stop
from gamenight.server.config import Config
from gamenight.server.running import Running, running
from gamenight.tui.frame.local_controls import RouteStatus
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


def print_news(server: Running) -> None:
    """Print how things stand now, and each change from now on."""

    def show(lines: list[Words]) -> None:
        print("\n".join(map(server.ssh.lobby.services.language.text, lines)), flush=True)

    server.when_moved.append(lambda: show(_new_address(server.ssh.invitation)))
    server.far_away.subscribers.append(lambda status: show(_lines(server, status)))
    for status in server.far_away.statuses.values():
        show(_lines(server, status))


def _new_address(way_in: Invitation) -> list[Words]:
    lines: list[Words] = [
        say("This machine's address is now {address}.", address=way_in.address),
        say("Friends type: {command}", command=way_in.command()),
    ]
    if link := way_in.link():
        lines.append(joined(": ", (say("On a phone"), link)))
    return lines


def _lines(server: Running, status: RouteStatus) -> list[Words]:
    if status.stage != "open":
        return [status.words]
    way_in = server.ssh.invitation
    lines = [status.words, *(joined(": ", each) for each in ways_in.from_far_away(way_in).each)]
    if way_in.tunnel_url:
        lines += [
            say("Only for {name}, back to table {code}: {link}", name=name, code=code, link=link)
            for code, name, link in server.far_away.seat_links()
        ]
    return lines
