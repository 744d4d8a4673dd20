"""Plain play on this process's own standard input and output."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from gamenight.engine.play.connection import Connection
from gamenight.server.cli.signals import on_stop
from gamenight.server.lines.plain import PlainConversation


class _Console:
    """A link that is never congested, because printing waits."""

    congested = False

    def __init__(self) -> None:
        self.reading = threading.Event()
        self.reading.set()

    def when_clear(self, callback: Callable[[], None]) -> None:
        callback()

    def write(self, data: bytes) -> None:
        print(data.decode(), end="", flush=True)

    def pause_reading(self) -> None:
        self.reading.clear()

    def resume_reading(self) -> None:
        self.reading.set()


async def converse(connection: Connection, notes: Sequence[str]) -> None:
    loop, console = asyncio.get_running_loop(), _Console()
    conversation = PlainConversation(console, connection)

    def read() -> None:
        # A thread, because Windows cannot watch a console from the event loop.
        with suppress(RuntimeError):
            data = b"start"
            while data and console.reading.wait():
                data = os.read(sys.stdin.fileno(), 4096)
                loop.call_soon_threadsafe(conversation.receive, data)

    console.write("".join(f"{note}\n" for note in notes).encode())
    on_stop(lambda: conversation.end("Your game is saved."))
    threading.Thread(target=read, daemon=True).start()
    await conversation.run()
