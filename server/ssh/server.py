"""Listening for SSH connections, and saying goodbye to them."""

import asyncio
import ipaddress
import shlex
import socket
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from inspect import signature
from typing import Any

import asyncssh

from gamenight.engine.faults import log
from gamenight.engine.lobby import Lobby
from gamenight.engine.session.session import Session
from gamenight.engine.table.invitation import Invitation, Outside
from gamenight.engine.words.languages import asked_for_by_shell
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean
from gamenight.server.admission import Admission, Limits
from gamenight.server.group_content import ContentReader
from gamenight.server.lan.addresses import own_addresses
from gamenight.server.link import Conversation
from gamenight.server.port import ListeningPort
from gamenight.server.signatures import Signatures, same
from gamenight.server.ssh.access import Access, Login
from gamenight.server.ssh.channel import SshLink
from gamenight.server.ssh.requests import Request, conversation_for
from gamenight.tui.frame.alarm import RedrawQueue
from gamenight.tui.terminal.pictures.gallery import Gallery

STOPPING = say("The server is stopping. Your game is saved: connect again when it is back.")
_GOODBYE_SECONDS = 3
CIPHERS = "-chacha20-poly1305@openssh.com"
"""All the usual ones but this, which costs asyncssh several times as much for each packet."""
KEY_EXCHANGES = "^curve25519-sha256"
"""Dropbear guesses this one, and asyncssh mishandles a wrong guess. Clients still choose freely."""
_LIBRARY_LIMITS = ("max_startups", "max_auth_tries")
"""asyncssh has these from 2.25 on. They would cut off part of a room that logs in together, and
someone whose agent holds many keys. `Admission` has limits for both, so they are switched off."""


class Server:
    def __init__(self, lobby: Lobby, gallery: Gallery, access: Access, limits: Limits) -> None:
        self.lobby, self.gallery, self.access, self.limits = lobby, gallery, access, limits
        self.admission = Admission(limits, access.prepared_password(), lobby.services.clock.now)
        self.redraws = RedrawQueue(lobby.services.clock)
        self.content_reader = ContentReader()
        self.clients: set[_Client] = set()
        self.turned_away: set[_Client] = set()
        self.links: set[SshLink] = set()
        self.addresses: list[str] = []
        """Those at which it can be reached, the likeliest first."""

    async def listen(
        self, host: str | None, port: int, key: asyncssh.SSHKey, shown: Outside | None = None
    ) -> None:
        self.signatures, self._key = Signatures(key), key
        self.port = await ListeningPort().open(self._listen_at, host, port, "--port")
        bound = self.port.hosts
        self.addresses = own_addresses() if self.port.is_on_every_address else bound
        choice = tuple(dict.fromkeys([shown.host, *self.addresses] if shown else self.addresses))
        loopback = all(ipaddress.ip_address(each).is_loopback for each in bound)
        # Another address for a loopback server means that a tunnel leads here.
        local = loopback and set(choice) <= {*bound, "localhost"}
        self.lobby.invitation = Invitation(
            choice[0],
            self.port.number,
            key.get_fingerprint(),
            self.access.describe(local=local),
            choice,
            outside=shown,
            recap_signature=self.signatures.of_recap,
            word=lambda: self.signatures.of_the_server(self.admission.secret),
            is_local=local,
        )

    async def accept(self, connected: socket.socket) -> None:
        """Serve a connection that came by another way than the port."""
        with suppress(OSError, asyncssh.Error):
            await asyncssh.run_server(connected, **self._options())

    def require_password(self, password: str, except_of: Iterable[str]) -> None:
        """From now on, by every way in."""
        self.access = replace(self.access, password=password)
        self.admission.require_password(password, except_of)

    async def _listen_at(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(host, port, backlog=512, **self._options())

    def _options(self) -> dict[str, Any]:
        known = signature(asyncssh.SSHServerConnectionOptions.prepare).parameters
        switched_off: dict[str, Any] = {name: None for name in _LIBRARY_LIMITS if name in known}
        return dict(
            server_factory=lambda: _Client(self),
            server_host_keys=[self._key],
            encryption_algs=CIPHERS,
            kex_algs=KEY_EXCHANGES,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            config=None,
            login_timeout=self.limits.login_seconds,
            keepalive_interval=self.limits.keepalive_seconds,
            **switched_off,
        )

    @property
    def invitation(self) -> Invitation:
        assert self.lobby.invitation
        return self.lobby.invitation

    async def stop(self) -> None:
        self.port.close()
        for link in tuple(self.links):
            link.end(STOPPING)
        if tasks := [link.task for link in self.links if link.task]:
            await asyncio.wait(tasks, timeout=_GOODBYE_SECONDS)
        for _ in range(50):  # Clients hang up once they have read the goodbye.
            if self.clients:
                await asyncio.sleep(0.01)
        for client in self.clients | self.turned_away:
            client.connection.abort()
        self.content_reader.close()
        self.lobby.close(STOPPING)


class _Client(Login):
    """One connection. asyncssh's base class refuses every kind of forwarding."""

    def __init__(self, server: Server) -> None:
        super().__init__(server.access, server.admission, server.lobby)
        self._server = server
        self._links: set[SshLink] = set()
        self._no_room: Words | None = None
        self._logged_in = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, conn.get_extra_info("peername")[0]
        server = self._server
        self._no_room = server.admission.admit(self.address)
        if not self._no_room:
            server.clients.add(self)
        elif len(server.turned_away) < server.limits.told_why:
            server.turned_away.add(self)
        else:
            asyncio.get_running_loop().call_soon(self._turn_away_if_no_room)

    def begin_auth(self, username: str) -> bool:
        # A client that is cut off before this point often reports a broken pipe, not the reason.
        self._turn_away_if_no_room()
        if not self._no_room:
            self.announce_the_password()
        return True

    def _turn_away_if_no_room(self) -> None:
        if self._no_room:
            why = self._server.lobby.services.language.text(self._no_room)
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, why)

    def auth_completed(self) -> None:
        self._logged_in = True
        self._server.admission.note_login()
        self._player = self.player()

    def connection_lost(self, exc: Exception | None) -> None:
        if isinstance(exc, asyncssh.ProtocolError | asyncssh.KeyExchangeFailed):
            log.warning("The SSH client at %s failed: %s", self.address, clean(exc.reason[:200]))
        self._server.turned_away.discard(self)
        if self in self._server.clients:
            self._server.clients.discard(self)
            self._server.admission.release(self.address, logged_in=self._logged_in)

    def session_requested(self) -> SshLink:
        if not self.is_let_in:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "")
        if len(self._links) >= (most := self._server.limits.sessions_per_connection):
            reason = f"One connection can hold {most} sessions."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        self._links.add(link := SshLink(self, self.connection))
        self._server.links.add(link)
        return link

    def greet(self, link: SshLink, request: Request) -> Conversation:
        server, user = self._server, self.connection.get_extra_info("username")
        asked_for = asked_for_by_shell(request.environment)
        word = server.invitation.word()
        words = [each for each in request.words if not same(each.upper(), word)]
        invited = self.is_invited or len(words) < len(request.words)
        request = replace(request, words=words)
        session = Session(
            server.lobby, self._player, user, self.address, asked_for, invited=invited
        )
        # The address that they came by is one that they can reach, unless a tunnel brought them.
        reached = Outside(*self.connection.get_extra_info("sockname")[:2])
        outside, relay = server.invitation.outside, server.invitation.relay
        relayed = relay and relay.host == reached.host
        host, port = outside if outside and outside.port and not relayed else reached
        way_in = replace(
            server.invitation,
            address=f"{shlex.quote(clean(user))}@{host}",
            port=port or server.invitation.port,
            relay=None,
        )
        try:
            return conversation_for(
                link,
                request,
                session,
                way_in,
                server.gallery,
                server.redraws,
                server.content_reader,
            )
        except Refusal as refusal:
            raise Refusal(session.language.text(refusal.words)) from None

    def ended(self, link: SshLink) -> None:
        self._links.discard(link)
        self._server.links.discard(link)
