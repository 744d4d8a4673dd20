"""Remote forwards on an SSH server that the host can log in to."""

import asyncio
import os
import shutil
import socket
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any, NoReturn

import asyncssh

from gamenight.engine.table.invitation import Relayed
from gamenight.engine.words.message import Words, say, sentences
from gamenight.engine.words.text import clean
from gamenight.server.address import Address
from gamenight.server.far.login import log_in
from gamenight.server.far.route import Route, RouteError

_LOGIN_SECONDS, _CHECK_SECONDS = 15, 5
_AFTER_A_REFUSED_LOGIN = 300
"""Many servers ban an address that is refused several times in a few minutes."""
_TOO_MANY_KEYS = "Too many authentication failures"
_TRIES_FOR_THE_OLD_PORT = 3
_SSH_IS_PRIVATE = say("The relay cannot read ssh.")
_HTTP_IS_NOT = say("Its link is plain http, which the relay and the networks on the way can read.")
_Endpoint = tuple[str, int]
Accept = Callable[[socket.socket], Coroutine[Any, Any, None]]

_accepting: set[asyncio.Task[None]] = set()


@dataclass
class Forward:
    """One of this server's ports, as it is offered on the relay."""

    port: int
    flag: str
    """The flag that chooses the port."""
    accept: Accept
    greeting: bytes
    answer: bytes
    """How this server's answer to the greeting begins."""
    public_url: str = ""
    """If there is one, friends come by a proxy, and the port need not be open to them."""
    has_worked: bool = False
    has_moved: bool = False
    times_taken: int = 0


def for_ssh(port: int, accept: Accept) -> Forward:
    return Forward(port, "--port", accept, b"", b"SSH-")


def for_browsers(port: int, accept: Accept, public_url: str = "") -> Forward:
    return Forward(port, "--web-port", accept, b"HEAD / HTTP/1.0\r\n\r\n", b"HTTP/", public_url)


class Relay(Route):
    LONGEST_PAUSE = 15

    def __init__(
        self, address: Address, ssh: Forward, web: Forward | None, changed: Callable[[], None]
    ) -> None:
        super().__init__(say("Logging in to the relay {host}…", host=address.host), changed)
        self._address, self._ssh, self._web = address, ssh, web
        self.name = address.host
        """What friends call it. `~/.ssh/config` may know it by another name."""
        self.reached: Relayed | None = None

    async def _attempt(self) -> NoReturn:
        async with AsyncExitStack() as stack:
            await self._carry_guests(await self._log_in(stack))

    async def _carry_guests(self, connection: asyncssh.SSHClientConnection) -> NoReturn:
        self.name = connection.get_extra_info("host") or self.name
        closed = asyncio.create_task(connection.wait_closed())
        try:
            await self._forward(connection, self._ssh, self.name)
            while not closed.done() and not await self._open_to_friends(connection):
                await asyncio.wait([closed], timeout=self.LONGEST_PAUSE)
            await closed
            raise self._dropped()
        finally:
            self.reached = None
            closed.cancel()

    async def _open_to_friends(self, connection: asyncssh.SSHClientConnection) -> bool:
        """Terminals get in even while browsers cannot. Returns whether all do."""
        words: list[Words] = [say("The relay {host} is open.", host=self.name), _SSH_IS_PRIVATE]
        web_port, web_host = None, ""
        if self._web:
            web_host = await _public_address(self.name)
            try:
                await self._forward(connection, self._web, web_host)
            except RouteError as error:
                if connection.is_closed():
                    raise
                words = [say("The relay lets in terminals, but no browsers."), error.words]
            else:
                web_port = self._web.port
                if not self._web.public_url.startswith("https:"):
                    words.append(_HTTP_IS_NOT)
        if self._ssh.has_moved or (self._web and self._web.has_moved):
            words.append(say("It has another port than before, so invite your friends again."))
        self.reached = Relayed(self.name, self._ssh.port, web_port, web_host)
        self._report("open", sentences(*words))
        return bool(web_port or not self._web)

    async def _log_in(self, stack: AsyncExitStack) -> asyncssh.SSHClientConnection:
        if not (shutil.which("ssh") and shutil.which("ssh-keygen")):
            raise RouteError(say("A relay needs the ssh command. Install the OpenSSH client."))
        login = self._address.as_arguments()
        try:
            async with asyncio.timeout(_LOGIN_SECONDS):
                return await log_in(login.split(), stack)
        except asyncssh.HostKeyNotVerifiable:
            advice = say(
                "The relay's host key is unknown, or has changed. "
                "Check it in another terminal with: ssh {login}",
                login=login,
            )
            raise RouteError(advice) from None
        except (OSError, ValueError, asyncssh.Error) as error:
            if not (isinstance(error, asyncssh.PermissionDenied) or _TOO_MANY_KEYS in str(error)):
                raise RouteError(_why_no_login(error, self._address.host, login)) from None
            advice = say(
                "The relay refused the login. Check the user name, and unlock your key with "
                "ssh-add or install it with: ssh-copy-id {login}",
                login=login,
            )
            raise RouteError(advice, _AFTER_A_REFUSED_LOGIN) from None

    async def _forward(
        self, connection: asyncssh.SSHClientConnection, forward: Forward, host: str
    ) -> None:
        """Listen on the relay, and then come in by that port as a friend would."""
        listener = await self._listen(connection, forward)
        try:
            if not forward.public_url:
                await _check_from_outside(host, forward)
        except RouteError as error:
            listener.close()
            raise _advice_for_its_software(connection, forward, error) from None
        forward.has_worked, forward.times_taken = True, 0

    async def _listen(
        self, connection: asyncssh.SSHClientConnection, forward: Forward
    ) -> asyncssh.SSHListener:
        def session(host: str, port: int) -> Any:
            return hand_over((host, port), (self.name, forward.port), forward.accept)

        with suppress(asyncssh.ChannelListenError):
            return await connection.create_server(session, "", forward.port)
        # sshd gives no reason. If it grants some other port, this one is taken.
        try:
            other = await connection.create_server(session, "", 0)
        except asyncssh.ChannelListenError:
            if connection.is_closed():
                raise self._dropped() from None
            advice = say(
                "The relay does not forward port {port}. Allow it with AllowTcpForwarding and "
                "PermitListen in its sshd_config, and check your key's options there.",
                port=forward.port,
            )
            raise _advice_for_its_software(connection, forward, RouteError(advice)) from None
        forward.times_taken += 1
        may_move = forward.has_worked and not forward.public_url
        if may_move and forward.times_taken > _TRIES_FOR_THE_OLD_PORT:
            forward.port, forward.has_moved = other.get_port(), True
            return other
        other.close()
        # A dead login of ours may hold the port. sshd notices once it has something to send on it.
        with suppress(RouteError):
            await _check_from_outside(self.name, forward, seconds=1)
        if forward.has_worked:
            raise self._dropped()
        raise RouteError(
            say(
                "Port {port} on the relay is taken. Stop what uses it, or choose another {flag}.",
                port=forward.port,
                flag=forward.flag,
            )
        )

    def _dropped(self) -> RouteError:
        return RouteError(say("The relay {host} has dropped. Trying again…", host=self.name))


async def _public_address(name: str) -> str:
    """Browsers refuse plain http to a name under HSTS, such as any in .dev, but not to an address.

    A name that leads to a private address here may lead elsewhere for friends, so it is kept.
    """
    with suppress(OSError, UnicodeError):
        found = await asyncio.get_running_loop().getaddrinfo(name, None, family=socket.AF_INET)
        if ip_address(address := str(found[0][4][0])).is_global:
            return address
    return name


async def _check_from_outside(host: str, forward: Forward, seconds: float = _CHECK_SECONDS) -> None:
    try:
        async with asyncio.timeout(seconds):
            reader, writer = await asyncio.open_connection(host, forward.port)
            with closing(writer):
                writer.write(forward.greeting)
                if await reader.readexactly(len(forward.answer)) == forward.answer:
                    return
    except ConnectionRefusedError:
        advice = say(
            "The relay keeps port {port} to itself. Set GatewayPorts clientspecified in its "
            "sshd_config, reload sshd, and open the port in its firewall.",
            port=forward.port,
        )
        raise RouteError(advice) from None
    except (OSError, EOFError):
        pass
    raise RouteError(
        say(
            "Port {port} on the relay does not answer from outside. Open it in the relay's "
            "firewall, and set GatewayPorts clientspecified in its sshd_config.",
            port=forward.port,
        )
    )


def _advice_for_its_software(
    connection: asyncssh.SSHClientConnection, forward: Forward, error: RouteError
) -> RouteError:
    """Advice about `sshd_config` is of use only with OpenSSH."""
    software = connection.get_extra_info("server_version").removeprefix("SSH-2.0-")
    if "OpenSSH" in software:
        return error
    return RouteError(
        say(
            "The relay runs {software}, and does not open port {port} to friends. A service that "
            "picks its own ports, such as sish or Pinggy, cannot be a relay. Use a server with "
            "OpenSSH, or a tunnel.",
            software=clean(software[:40]),
            port=forward.port,
        )
    )


def _why_no_login(error: Exception, host: str, login: str) -> Words:
    reason = clean(str(error)[:100]).rstrip(".")
    if isinstance(error, OSError) and error.errno and not error.filename:
        # asyncio's text names no cause, except on Windows, where the number does not.
        by_number = error.errno > 0 and not getattr(error, "winerror", None)
        reason = os.strerror(error.errno) if by_number else str(error.strerror).rstrip(".")
    return say(
        "Cannot reach the relay {host} ({reason}). Trying again. Check it with: ssh {login}",
        host=host,
        reason=reason or say("no answer"),
        login=login,
    )


class _GuestSocket(socket.socket):
    """One end of a local pair, with the addresses of the connection that the relay accepted."""

    guest: _Endpoint
    relay: _Endpoint

    def getpeername(self) -> _Endpoint:
        return self.guest

    def getsockname(self) -> _Endpoint:
        return self.relay


async def hand_over(guest: _Endpoint, relay: _Endpoint, accept: Accept) -> Any:
    """Returns the session for a relay's channel, and gives its other end to `accept`.

    That end is a socket which names the guest, so that limits count their own address.
    """
    ours, theirs = socket.socketpair()
    inner = _GuestSocket(fileno=theirs.detach())
    inner.guest, inner.relay = guest, relay
    loop = asyncio.get_running_loop()
    _, forwarder = await loop.create_connection(asyncssh.SSHForwarder, sock=ours)
    # The task starts once the channel has its session, so no first word is lost.
    _accepting.add(task := asyncio.create_task(accept(inner)))
    task.add_done_callback(_accepting.discard)
    return asyncssh.SSHForwarder(forwarder)
