"""Showing the pictures on the table in this machine's browser, with no file left behind."""

import os
import secrets
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

from aiohttp import web

from gamenight.engine.session.session import Session
from gamenight.server.web.close_ups import CloseUps
from gamenight.server.web.files import PUBLIC_ROUTES
from gamenight.server.web.site import add_headers


@asynccontextmanager
async def serving_close_ups(session: Session) -> AsyncIterator[str]:
    """Gives a link that only this machine can reach, and that its other users cannot guess."""
    close_ups = CloseUps(
        lambda _: session.at_table.table if session.at_table else None, lambda _: session.language
    )
    app, path = web.Application(), f"/{secrets.token_urlsafe(16)}"
    app.add_routes([*close_ups.routes(path), *PUBLIC_ROUTES])
    app.on_response_prepare.append(add_headers)
    await (runner := web.AppRunner(app, access_log=None, shutdown_timeout=1)).setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}{path}"
    finally:
        await runner.cleanup()


def open_in_the_browser(link: str) -> None:
    """Not on a Linux with no desktop, where a text browser would take the terminal over."""
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        # A browser that is named in BROWSER is waited for, so this must not hold up the exit.
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
