"""Stopping politely when the system asks."""

import asyncio
import signal
from collections.abc import Callable


def on_stop(callback: Callable[[], object]) -> None:
    """Windows has no `loop.add_signal_handler`, and no SIGHUP."""
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(
                number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(callback)
            )
