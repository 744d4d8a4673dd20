"""A running server, from its config. `serve` and `host` both use it."""

import asyncio
import gc
import logging
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NoReturn

from gamenight.engine.words.languages import read_every_language
from gamenight.engine.words.message import Words, say, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.server.config import Config, WebConfig
from gamenight.server.far.far_away import FarAway
from gamenight.server.machine import follow_the_network, raise_file_limit, stay_awake_for
from gamenight.server.ssh.access import Access
from gamenight.server.ssh.authorized_keys import read_authorized_keys
from gamenight.server.ssh.keys import read_or_make_key
from gamenight.server.ssh.server import Server
from gamenight.tui.terminal.pictures.gallery import Gallery

if TYPE_CHECKING:
    from gamenight.server.web.site import Site

_SETTLING_SECONDS = 2
"""The host's first screen comes before any work that can wait."""
_KEYS_ALONE = say("Browsers have no keys, so none is let in. Set a password as well to admit them.")


@dataclass
class Running:
    ssh: Server
    site: "Site | None" = None
    notes: list[Words] = field(default_factory=list)
    far_away: FarAway = field(init=False)
    when_moved: list[Callable[[], None]] = field(default_factory=list)
    """Each is called when friends are shown another address of this machine."""

    @property
    def guests(self) -> int:
        return len(self.ssh.links) + (len(self.site.sockets) if self.site else 0)


@asynccontextmanager
async def running(config: Config, gallery: Gallery) -> AsyncIterator[Running]:
    # asyncssh logs each command line, and a command line can hold a rejoin code.
    logging.getLogger("asyncssh").setLevel(logging.ERROR)
    keys = read_authorized_keys(config.authorized_keys) if config.authorized_keys else None
    async with AsyncExitStack() as stack:
        lobby = stack.enter_context(config.lobby("server"))
        limits = raise_file_limit(config.limits)
        server = Server(lobby, gallery, Access(config.password, keys), limits)
        key = read_or_make_key(config.folder.file("host_key"))
        await server.listen(config.host, config.port, key, config.address)
        # Guests far away hear the server's goodbye before their way to it closes.
        routes = await stack.enter_async_context(AsyncExitStack())
        stack.push_async_callback(server.stop)
        now = Running(server, notes=lobby.notes())
        if limits != config.limits:
            note = say(
                "The system's limit on open files leaves room for {most} connections.",
                most=limits.connections,
            )
            now.notes.append(note)
        if config.web and keys and not config.password:
            now.notes.append(_KEYS_ALONE)
        elif config.web:
            try:
                now.site = await open_to_browsers(server, config.web, config.host)
                stack.push_async_callback(now.site.stop)
            except Refusal as refusal:
                if config.web.required:
                    raise
                now.notes.append(sentences(say("Browsers cannot join."), refusal.words))
        now.far_away = FarAway(server, now.site, config.folder)
        routes.push_async_callback(now.far_away.stop)
        if config.tunnel:
            now.far_away.keep_a_tunnel_open()
        if config.relay:
            now.far_away.open_relay(config.relay)
        # Left alone, the collector walks every module again and again, and everyone feels it.
        gc.freeze()
        # After each write to a socket, the loop waits this long for any other thread.
        sys.setswitchinterval(0.0005)
        reading = threading.Timer(_SETTLING_SECONDS, read_every_language)
        reading.daemon = True
        reading.start()
        stack.callback(reading.cancel)
        for job in (follow_the_network(server, now.when_moved), stay_awake_for(lobby)):
            stack.push_async_callback(_end, asyncio.create_task(job))
        yield now


async def _end(task: asyncio.Task[NoReturn]) -> None:
    task.cancel()
    await asyncio.wait([task])


async def open_to_browsers(server: Server, config: WebConfig, host: str | None) -> "Site":
    from gamenight.server.web.site import Site

    site = Site(server.lobby, server.admission, config, server.signatures, server.content_reader)
    site.origins.names |= {each.lower() for each in server.invitation.addresses}
    proxied = config.public_url or config.proxies
    server.lobby.invitation = replace(
        server.invitation,
        web_port=await site.listen(host, config.port),
        public_url=config.public_url,
        pass_for=site.browsers.pass_for,
        results_path=site.files.results_path,
        pictures_path=site.files.close_ups_path,
        is_local=server.invitation.is_local and not proxied,
        access=server.access.describe(local=False) if proxied else server.invitation.access,
    )
    return site
