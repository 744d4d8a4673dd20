"""This machine's own terminal: what it can show, its signals, and the full screen on it."""

import asyncio
import io
import logging
import os
import signal
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gamenight.engine.words.language import Language
from gamenight.engine.words.languages import asked_for_by_shell
from gamenight.engine.words.refusal import Refusal
from gamenight.server.link import Window
from gamenight.server.store.folder import DataFolder
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.terminal.display import Display
from gamenight.tui.terminal.internals import parse_own_terminal_with
from gamenight.tui.terminal.key_parser import KeyParser

_CHECK_SECONDS = 0.5


def own_display() -> Display:
    display = Display.of(os.environ)
    return display if "utf" in sys.stdout.encoding.lower() else display._replace(ascii_only=True)


def own_language() -> Language | None:
    return asked_for_by_shell(os.environ)


def own_cell_size() -> tuple[int, int]:
    """Windows Terminal tells this only when it is asked."""
    if sys.platform != "win32":
        import fcntl
        import termios

        with suppress(OSError):
            packed = fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8))
            rows, columns, width, height = struct.unpack("4H", packed)
            return Window(columns, rows, width, height).cell
    return 0, 0


def need_a_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise Refusal("This needs a terminal. Try --plain for lines, or serve for no screen.")


def log_to_file(folder: DataFolder) -> None:
    """A log line on the terminal would land in the middle of the board."""
    handler = logging.FileHandler(folder.file("gamenight.log"), encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(message)s")
    logging.captureWarnings(True)


class _Screen(io.FileIO):
    """A failed write would end Textual's writing thread, which the app then waits for forever."""

    def write(self, data: Any) -> int:
        with suppress(OSError):
            return super().write(data)
        return len(data)


async def _end_with_the_terminal(app: PlayerApp) -> None:
    """SIGHUP does not always come, and Textual reads on past the end of its input."""
    while sys.stdin.isatty():
        await asyncio.sleep(_CHECK_SECONDS)
    app.exit()


async def show(app: PlayerApp, folder: DataFolder) -> None:
    on_stop(app.exit)
    if sys.platform != "win32":
        screen = io.BufferedWriter(_Screen(sys.stderr.fileno(), "w", closefd=False))
        vars(sys)["__stderr__"] = io.TextIOWrapper(screen, sys.stderr.encoding, "replace")
    watching = asyncio.create_task(_end_with_the_terminal(app))
    parse_own_terminal_with(KeyParser)
    app.cell_size = own_cell_size
    try:
        await app.run_async()
    finally:
        watching.cancel()
        app.release()
    if app.crashed:
        log = folder.file("gamenight.log")
        raise Refusal(f"The screen hit a bug. Your game is saved. The details are in {log}.")


def on_stop(callback: Callable[[], object]) -> None:
    """Windows has no `loop.add_signal_handler`, and no SIGHUP."""
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(
                number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(callback)
            )
