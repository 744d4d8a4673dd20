"""Real WebKit, as in Safari: WebKitGTK's MiniBrowser, under Xvfb and its own WebDriver."""

import asyncio
import os
import shutil
import signal
import socket
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp

from tests.support.ssh import PATIENCE

BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
IS_HERE = bool(BROWSER and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"))


class WebKit:
    def __init__(self, http):
        self._http, self._session = http, ""

    async def ask(self, path, **body):
        async with self._http.post(f"/session{self._session}{path}", json=body) as response:
            value = (await response.json())["value"]
            assert response.ok, value
            return value

    async def begin(self):
        options = {"webkitgtk:browserOptions": {"binary": str(BROWSER), "args": ["--automation"]}}
        async with asyncio.timeout(3 * PATIENCE):
            while not self._session:
                with suppress(aiohttp.ClientConnectionError):
                    answer = await self.ask("", capabilities={"alwaysMatch": options})
                    self._session = f"/{answer['sessionId']}"
                await asyncio.sleep(0.1)

    async def run(self, function):
        return await self.ask("/execute/sync", script=f"return ({function})()", args=[])


@asynccontextmanager
async def webkit(url):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.DEVNULL)
    command = ("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}")
    driver = await asyncio.create_subprocess_exec(*command, start_new_session=True, **quiet)
    try:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            await (browser := WebKit(http)).begin()
            await browser.ask("/url", url=url)
            yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        await driver.wait()
