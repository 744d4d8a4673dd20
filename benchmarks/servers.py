"""The servers that are compared: `python -m benchmarks.servers KIND FOLDER`, on loopback."""

import asyncio
import gc
import os
import pty
import signal
import subprocess
import sys
import termios
from contextlib import suppress
from functools import partial

import asyncssh
from aiohttp import web

from gamenight.server.ssh.server import CIPHERS

GAMENIGHT = (sys.executable, "-m", "gamenight.server")


class Open(asyncssh.SSHServer):
    def __init__(self, session):
        self.session_requested = session

    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        return True


class Session(asyncssh.SSHServerSession):
    def connection_made(self, chan):
        self.channel = chan

    def shell_requested(self):
        return True


class Bare(Session):
    """A few bytes to everyone, for each key."""

    def __init__(self, everyone):
        self.everyone = everyone

    def session_started(self):
        self.everyone.add(self)
        self.channel.write(b"Open a table")

    def data_received(self, data, datatype):
        for each in self.everyone:
            each.channel.write(b"\x1b[5;5Hok")

    def connection_lost(self, exc):
        self.everyone.discard(self)


class OwnProcess(Session):
    """The whole app, in a process for this player alone."""

    def __init__(self, folder):
        self.folder = f"{folder}/{id(self)}"

    def session_started(self):
        self.terminal, self.process = on_a_terminal(*GAMENIGHT, "--data-dir", self.folder)
        asyncio.get_running_loop().add_reader(self.terminal, self.forward)

    def forward(self):
        with suppress(OSError):
            self.channel.write(os.read(self.terminal, 65536))

    def data_received(self, data, datatype):
        os.write(self.terminal, data)

    def connection_lost(self, exc):
        asyncio.get_running_loop().remove_reader(self.terminal)
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)


def on_a_terminal(*command):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = os.environ | {"TERM": "xterm-256color"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    return ours, process


async def serve(session):
    server = await asyncssh.listen(
        "127.0.0.1",
        0,
        server_factory=partial(Open, session),
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        encryption_algs=CIPHERS,
        encoding=None,
        line_editor=False,
        gss_host=None,
        config=None,
    )
    print(f"listening on 127.0.0.1:{server.get_port()}", flush=True)
    await asyncio.Event().wait()


async def serve_sockets():
    """A few bytes to every WebSocket, for each message."""
    everyone = set()

    async def socket(request):
        await (response := web.WebSocketResponse(compress=False)).prepare(request)
        everyone.add(response)
        async for _ in response:
            for each in everyone:
                await each.send_str('{"parts":{"a":"b"}}')
        everyone.discard(response)
        return response

    (app := web.Application()).router.add_get("/socket", socket)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(f"listening on http://127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


def real(folder, flags):
    """`gamenight serve`, which also counts its apps and tasks on SIGUSR1."""
    from gamenight.server.cli import main
    from gamenight.tui.app import GameNightApp

    def count(*_):
        gc.collect()
        apps = sum(type(each) is GameNightApp for each in gc.get_objects())
        os.write(1, f"apps {apps} tasks {len(asyncio.all_tasks())}\n".encode())

    signal.signal(signal.SIGUSR1, count)
    limits = "--max-connections 5000 --max-per-address 5000 --web"
    main([*f"serve --host 127.0.0.1 --port 0 --seed 1 {limits} --data-dir".split(), folder, *flags])


if __name__ == "__main__":
    kind, folder, *flags = sys.argv[1:]
    if kind == "real":
        real(folder, flags)
    elif kind == "bare sockets":
        asyncio.run(serve_sockets())
    else:
        asyncio.run(serve(partial(Bare, set()) if kind == "bare" else partial(OwnProcess, folder)))
