"""Switches a server's relay and tunnel, and keeps its invitation true to them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from gamenight.engine.table.player import random_code
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.address import Address
from gamenight.server.far.relay import Relay, for_browsers, for_ssh
from gamenight.server.far.route import Route
from gamenight.server.far.tunnel import MISSING, Tunnel, cloudflared
from gamenight.server.ssh.server import Server
from gamenight.server.store.folder import DataFolder
from gamenight.tui.frame.local_controls import RouteName, RouteStatus, SeatLink

if TYPE_CHECKING:
    from gamenight.server.web.site import Site


class FarAway:
    """It does nothing, and reaches nowhere, until a relay or a tunnel is opened."""

    def __init__(self, server: Server, site: "Site | None", folder: DataFolder) -> None:
        self._server, self._site, self._folder = server, site, folder
        self._routes: dict[RouteName, Route] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._told: dict[RouteName, RouteStatus] = {}
        self.subscribers: list[Callable[[RouteStatus], None]] = []
        """Told each new status, once the invitation is up to date."""

    @property
    def statuses(self) -> dict[RouteName, RouteStatus]:
        return {name: route.status for name, route in self._routes.items()}

    def open_relay(self, address: str) -> None:
        relay, way_in = Address.read(address), self._server.invitation
        self._require_a_password()
        ssh = for_ssh(way_in.port, self._server.accept)
        site = self._site
        web = for_browsers(site.port.number, site.accept, way_in.public_url) if site else None
        self._add("relay", Relay(relay, ssh, web, self._changed))

    def open_tunnel(self) -> None:
        """Without the program nothing changes, so no password is made for nothing."""
        if not cloudflared():
            raise Refusal(MISSING)
        self.keep_a_tunnel_open()

    def keep_a_tunnel_open(self) -> None:
        """It waits for the program to be installed, if need be."""
        if not self._site:
            raise Refusal(
                say(
                    "A tunnel is for browsers, and none is served. Start again with a free "
                    "--web-port, and with a password if you list keys."
                )
            )
        self._require_a_password()
        settings = self._folder.file("cloudflared.yml")
        self._add("tunnel", Tunnel(self._site.listen_for_a_tunnel, settings, self._changed))

    def close(self, name: RouteName) -> None:
        """The password stays, since whoever has it is still welcome."""
        if route := self._routes.pop(name, None):
            route.task.cancel()
            self._changed()

    def try_now(self) -> None:
        for route in self._routes.values():
            route.try_now()

    async def stop(self) -> None:
        for route in self._routes.values():
            route.task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def seat_links(self) -> list[SeatLink]:
        """For guests who are away. Their cookie does not follow a link to another name."""
        if not (site := self._site):
            return []
        link, found = self._server.invitation.link, []
        for table in self._server.lobby:
            record, here = table.record, {each.player for each in table.present}
            found += [
                SeatLink(record.code, holder.name, link(site.browsers.seat_path(record, holder)))
                for holder in site.browsers.guests_at(record)
                if holder.player not in here
            ]
        return found

    def _add(self, name: RouteName, route: Route) -> None:
        self.close(name)
        self._routes[name] = route
        self._tasks.add(route.task)
        route.task.add_done_callback(self._tasks.discard)
        self._changed()

    def _require_a_password(self) -> None:
        """Makes one for an open server. Whoever is here needs none, so locked phones return."""
        server = self._server
        server.lobby.invitation = replace(server.invitation, is_local=False)
        if not server.access.is_open:
            return
        try:
            password = read_or_make_password(self._folder.file("made_password"))
        except OSError:
            raise Refusal(
                say("A password cannot be saved in {folder}.", folder=str(self._folder.path))
            ) from None
        here = {each.player for table in server.lobby for each in table.present}
        if self._site:
            here |= set(self._site.sockets)
        server.require_password(password, except_of=here)
        server.lobby.invitation = replace(
            server.invitation, made_password=password, access=server.access.describe(local=False)
        )

    def _changed(self) -> None:
        relay, tunnel = self._routes.get("relay"), self._routes.get("tunnel")
        reached = relay.reached if isinstance(relay, Relay) else None
        url = tunnel.url if isinstance(tunnel, Tunnel) else ""
        if self._site:
            names = (reached and reached.host.lower(), urlsplit(url).hostname)
            self._site.origins.names |= {name for name in names if name}
        invitation = replace(self._server.invitation, relay=reached, tunnel_url=url)
        self._server.lobby.change_invitation(invitation)
        told, self._told = self._told, self.statuses
        for name, status in self._told.items():
            if status != told.get(name):
                for subscriber in self.subscribers:
                    subscriber(status)


def read_or_make_password(path: Path) -> str:
    """It is kept in a file, so that a restart shuts nobody out."""
    with suppress(FileNotFoundError, UnicodeError):
        if (kept := path.read_text("ascii").strip()) and kept.isprintable():
            return kept
    made = "-".join(random_code(4).lower() for _ in range(3))
    path.touch(mode=0o600)
    path.write_text(f"{made}\n", "ascii")
    return made
