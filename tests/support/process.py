"""The `gamenight` command as a process of its own."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.support.ssh import PATIENCE, Clients, Terminal

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
COMMAND = (sys.executable, "-m", "gamenight.server")
LOOPBACK = ("--host", "127.0.0.1", "--port", "0")


def run(*arguments, stdin="", command=COMMAND, **options):
    command = [*command, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, timeout=PATIENCE * 2, **options
    )


@asynccontextmanager
async def started(*command, **options):
    process = await asyncio.create_subprocess_exec(*map(str, command), **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


@asynccontextmanager
async def serving(*arguments, command=COMMAND, **options):
    """Yields clients of `gamenight serve`, with its `process` and its start-up `text`."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    async with started(*command, "serve", *LOOPBACK, *arguments, **pipes | options) as process:
        text = (await asyncio.wait_for(process.stdout.read(4096), PATIENCE)).decode()
        assert "listening" in text, text
        async with Clients(int(re.search(r"listening on \S+:(\d+)", text)[1])) as clients:
            clients.process, clients.text = process, text
            yield clients


@asynccontextmanager
async def on_a_terminal(*command, size=(80, 24), **environment):
    """Yields a terminal emulator on a pseudo-terminal, with the command as its `process`."""
    import fcntl
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    terminal, loop = Terminal(size), asyncio.get_running_loop()
    terminal.type = lambda keys: os.write(ours, keys.encode())
    loop.add_reader(ours, lambda: terminal.data_received(os.read(ours, 65536), None))
    inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
    try:
        async with started(
            *command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=inherited | {"TERM": "xterm-256color"} | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        ) as terminal.process:
            yield terminal
    finally:
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)
