"""Plain play on this process's own standard input and output."""

import asyncio
import codecs
import io
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import cast

from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, say
from gamenight.server.cli.local import on_stop
from gamenight.server.lines.plain import PlainConversation


class _Console:
    """A link that is never congested, because printing waits. It closes when printing fails."""

    congested = False

    def __init__(self) -> None:
        self.reading = threading.Event()
        self.reading.set()
        self.closed: asyncio.Future[OSError] = asyncio.Future()

    def when_clear(self, callback: Callable[[], None]) -> None:
        callback()

    def write(self, data: bytes) -> None:
        if not self.closed.done():
            try:
                print(data.decode(), end="", flush=True)
            except OSError as error:
                self.closed.set_result(error)

    def pause_reading(self) -> None:
        self.reading.clear()

    def resume_reading(self) -> None:
        self.reading.set()


async def play_in_lines(session: Session, notes: Sequence[Words]) -> None:
    loop, console = asyncio.get_running_loop(), _Console()
    conversation = PlainConversation(console, session)

    def read() -> None:
        # A thread, because Windows cannot watch a console from the event loop.
        # Its buffer is left alone, since a lock held on that would stop Python from exiting.
        raw = cast("io.BufferedReader", sys.stdin.buffer).raw
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("surrogateescape")
        with suppress(OSError, RuntimeError):  # The terminal has closed, or the loop has.
            while console.reading.wait() and (data := raw.read(4096)):
                if text := decoder.decode(data):
                    loop.call_soon_threadsafe(
                        conversation.receive, text.encode(errors="surrogateescape")
                    )
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(conversation.receive, b"")

    console.write("".join(f"{session.language.text(note)}\n" for note in notes).encode())
    on_stop(lambda: conversation.end(say("Your game is saved.")))
    console.closed.add_done_callback(lambda _: conversation.end(None))
    threading.Thread(target=read, daemon=True).start()
    await conversation.run()
    if console.closed.done():
        raise console.closed.result()
