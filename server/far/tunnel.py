"""A Cloudflare quick tunnel, run by the host's own `cloudflared` and followed through its log."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NoReturn

from gamenight.engine.words.message import say, sentences
from gamenight.engine.words.text import clean
from gamenight.server.far import watchdog
from gamenight.server.far.route import Route, RouteError

GIVE_UP_SECONDS = 90
"""cloudflared keeps its name while it reconnects, but also retries a tunnel that is gone."""
NEW_NAME_SECONDS = 10
"""DNS needs a moment to learn a new name. Whoever asks sooner is told "none" for half an hour."""
_AFTER_TOO_MANY = 300

_URL = re.compile(r"\|\s+(https://[a-z0-9.-]+)\s+\|")
_CONNECTED = "Registered tunnel connection"
_TOO_MANY = "429 Too Many Requests"
_LOST = re.compile("Retrying connection in|Connection terminated|Unregistered tunnel connection")
_LOG_LINE = re.compile(r"(?:\S+ (DBG|INF|WRN|ERR|FTL) )?(.*)")
_OPEN = say("The tunnel is open. Cloudflare can read its pages, photos and password.")
_RENAMED = say(
    "Its link is new, so send it again. Whoever had a seat needs their own link back to it."
)
_REFUSED_FOR_NOW = say(
    "Cloudflare gives this network no more tunnels for now, as it has asked for too many. "
    "Trying again in 5 minutes."
)
MISSING = say(
    "The tunnel needs the program cloudflared on the PATH. "
    "Install it from https://github.com/cloudflare/cloudflared/releases"
)


def cloudflared() -> str | None:
    return shutil.which("cloudflared")


class Tunnel(Route):
    LONGEST_PAUSE = 60

    def __init__(
        self, listen: Callable[[], Awaitable[int]], settings: Path, changed: Callable[[], None]
    ) -> None:
        """`listen` gives the loopback port for the tunnel to lead to."""
        super().__init__(say("Opening the tunnel…"), changed)
        self._listen, self._settings = listen, settings
        self.url = ""
        """It is empty unless the tunnel is open."""
        self._last_url = ""

    async def _attempt(self) -> NoReturn:
        process = await self._start()
        assert process.stdin
        assert process.stdout
        try:
            await self._follow(process.stdout)
        finally:
            self.url = ""
            process.stdin.close()
            await process.communicate()

    async def _start(self) -> asyncio.subprocess.Process:
        if not (program := cloudflared()):
            raise RouteError(MISSING)
        # The host's own settings could make it publish other services, or silence its log.
        self._settings.write_text("no-autoupdate: true\n")
        environment = {k: v for k, v in os.environ.items() if not k.startswith("TUNNEL_")}
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", watchdog.__file__, program, "tunnel", "--no-autoupdate"),
            *("--config", self._settings, "--metrics", "127.0.0.1:0"),
            # Left alone, a quick tunnel uses only QUIC, and many networks let no UDP out.
            *("--protocol", "http2"),
            *("--url", f"http://127.0.0.1:{await self._listen()}"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            start_new_session=True,
            limit=2**20,
        )

    async def _follow(self, log: asyncio.StreamReader) -> NoReturn:
        url, complaint, loop = "", "", asyncio.get_running_loop()
        name_is_known_at, opening = 0.0, None
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS) as patience:
                async for raw in log:
                    line = _LOG_LINE.match(raw.decode(errors="replace").strip())
                    assert line
                    level, text = line.groups()
                    if found := _URL.search(text):
                        url, name_is_known_at = found[1], loop.time() + NEW_NAME_SECONDS
                    elif _TOO_MANY in text and not url:
                        raise RouteError(_REFUSED_FOR_NOW, _AFTER_TOO_MANY)
                    elif _CONNECTED in text and url and not opening:
                        patience.reschedule(None)
                        complaint = ""
                        opening = loop.call_at(name_is_known_at, self._opened, url)
                    elif _LOST.search(text) and opening:
                        patience.reschedule(loop.time() + GIVE_UP_SECONDS)
                        opening.cancel()
                        self.url, opening = "", None
                        self._report("down", say("The tunnel has dropped. Trying again…"))
                    elif text and level in (None, "ERR", "FTL"):
                        complaint = clean(text[:160])
        except TimeoutError:
            advice = say(
                "The tunnel does not connect. Trying again. "
                "Check that this network lets cloudflared out on port 7844."
            )
            raise RouteError(advice) from None
        finally:
            if opening:
                opening.cancel()
        stopped = say("cloudflared has stopped. Trying again. Check this machine's internet link.")
        said = say("It said: {complaint}", complaint=complaint) if complaint else None
        raise RouteError(sentences(stopped, said))

    def _opened(self, url: str) -> None:
        renamed = self._last_url not in ("", url)
        self.url = self._last_url = url
        self._report("open", sentences(_OPEN, _RENAMED if renamed else None))
