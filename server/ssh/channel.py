"""One SSH session: a link to a client, and the conversation that runs over it."""

import asyncio
import contextvars
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Protocol

import asyncssh

from gamenight.engine import faults
from gamenight.engine.words.languages import LOCALE_VARIABLES
from gamenight.engine.words.message import Words
from gamenight.engine.words.refusal import Refusal
from gamenight.server.lines.echo import Echo
from gamenight.server.link import GOODBYE, Conversation, Window
from gamenight.server.ssh.requests import Request

BACKLOG = 64 * 1024
"""The most that waits for a client before it counts as having stopped reading."""
_LOOK_AGAIN_SECONDS = 0.25


class Client(Protocol):
    def greet(self, link: "SshLink", request: Request) -> Conversation:
        """Raises `Refusal` with what to tell the client."""

    def ended(self, link: "SshLink") -> None: ...

    def may_have_a_terminal(self) -> bool: ...


class SshLink(asyncssh.SSHServerSession[bytes]):
    """It refuses subsystems such as sftp, as asyncssh's base class does."""

    def __init__(self, client: Client, connection: asyncssh.SSHServerConnection) -> None:
        self._client, self._connection = client, connection
        self._channel: asyncssh.SSHServerChannel[bytes]
        self._conversation: Conversation | None = None
        self._echo: Echo | None = None
        self._stream_for_refusals: int | None = None
        self._waiting: Callable[[], None] | None = None
        self.task: asyncio.Task[None] | None = None

    def end(self, why: Words | None) -> None:
        if self._conversation:
            self._conversation.end(why)

    # From asyncssh

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return self._client.may_have_a_terminal()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        channel = self._channel
        term = channel.get_terminal_type()
        environment: Mapping[str, str] = {**_environment(channel), "TERM": term or ""}
        size = None if term is None else Window(*channel.get_terminal_size())
        request = Request((channel.get_command() or "")[:200].split(), size, environment)
        self._echo = Echo() if size and request.wants_lines else None
        if request.wants_a_file:  # In the file, nobody would read one.
            self._stream_for_refusals = asyncssh.EXTENDED_DATA_STDERR
        try:
            self._conversation = self._client.greet(self, request)
        except Refusal as refusal:
            self._refuse(refusal)
            channel.exit(1)
            return
        # A fresh context, because Textual keeps the running app in context variables.
        run = self._run(self._conversation)
        self.task = asyncio.create_task(run, context=contextvars.Context())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._echo:
            shown, data = self._echo.feed(data)
            if shown and not self.congested:
                self.write(shown)
            if self._echo.hung_up:
                self.end(GOODBYE)
        if data and self._conversation:
            self._conversation.receive(data)

    def eof_received(self) -> bool:
        if self._conversation:
            self._conversation.receive(b"")
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._conversation:
            self._conversation.resize(Window(width, height, pixwidth, pixheight))

    def connection_lost(self, exc: Exception | None) -> None:
        self._waiting = None
        self.end(None)
        if not self.task or self.task.done():
            self._client.ended(self)

    # As a link

    @property
    def congested(self) -> bool:
        # asyncssh ignores its socket's backlog, and a client chooses its own window.
        socket = getattr(self._connection, "_transport", None)
        unsent = self._channel.get_write_buffer_size()
        return unsent + (socket.get_write_buffer_size() if socket else 0) > BACKLOG

    def when_clear(self, callback: Callable[[], None]) -> None:
        if self._waiting is None:
            asyncio.get_running_loop().call_later(_LOOK_AGAIN_SECONDS, self._look_again)
        self._waiting = callback

    def write(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data.replace(b"\n", b"\r\n") if self._echo else data)

    def pause_reading(self) -> None:
        self._channel.pause_reading()

    def resume_reading(self) -> None:
        self._channel.resume_reading()

    def _look_again(self) -> None:
        callback, self._waiting = self._waiting, None
        if callback and self.congested:
            self.when_clear(callback)
        elif callback:
            callback()

    def _refuse(self, refusal: Refusal) -> None:
        has_a_terminal = self._channel.get_terminal_type() is not None
        text = f"{refusal}\n".replace("\n", "\r\n" if has_a_terminal else "\n")
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(), self._stream_for_refusals)

    async def _run(self, conversation: Conversation) -> None:
        status = 1
        try:
            status = await conversation.run()
        except Refusal as refusal:
            self._refuse(refusal)
        except Exception as error:
            faults.report("A session", error)
        finally:
            self._conversation = None
            self._channel.exit(status)
            self._client.ended(self)


def _environment(channel: asyncssh.SSHServerChannel[bytes]) -> dict[str, str]:
    sent = channel.get_environment_bytes()
    return {
        name: sent.get(name.encode(), b"").decode(errors="ignore")
        for name in ("COLORTERM", "NO_COLOR", *LOCALE_VARIABLES)
    }
