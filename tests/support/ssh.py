"""Real SSH clients for a server on loopback: one with a terminal emulator, one that reads lines."""

import asyncio
import json
import os
import re
from contextlib import AsyncExitStack
from functools import cache

import asyncssh

from tests.support.emulator import Emulator, Stream

PATIENCE = float(os.environ.get("GAMENIGHT_PATIENCE", 60))
"""Seconds before a wait counts as a hang. No test measures speed."""


@cache
def key_of(person):
    return asyncssh.generate_private_key("ssh-ed25519", comment=person)


async def eventually(condition, explain=lambda: ""):
    try:
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                await asyncio.sleep(0.01)
    except TimeoutError:
        raise AssertionError(f"It never happened.\n{explain()}") from None
    return result


class Client(asyncssh.SSHClientSession):
    def __init__(self):
        self.received = b""
        self.closed = False

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.received += data

    def connection_lost(self, exc):
        self.closed = True

    @property
    def text(self):
        return self.received.decode(errors="replace")

    def type(self, keys):
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())

    def vanish(self):
        self.channel.get_connection().abort()

    async def shows(self, pattern):
        return await eventually(lambda: re.search(pattern, self.text), lambda: self.text[-3000:])

    async def changes(self):
        before = self.text
        await eventually(lambda: self.text != before, lambda: before[-3000:])

    async def ends(self):
        await eventually(lambda: self.closed, lambda: self.text[-3000:])
        return self.channel.get_exit_status()


class Terminal(Client):
    def __init__(self, size=(80, 24)):
        super().__init__()
        self.screen = Emulator(*size)
        self._stream = Stream(self.screen)

    def data_received(self, data, datatype):
        super().data_received(data, datatype)
        self._stream.feed(data)

    @property
    def text(self):
        return "\n".join(self.screen.lines_of_text())

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.channel.change_terminal_size(width, height)

    async def code(self):
        return (await self.shows(r"Table ([A-Z]{4})"))[1]


class Program(Client):
    """A client of the JSON protocol."""

    def __init__(self):
        super().__init__()
        self.state, self.all_received = None, b""
        self._messages = asyncio.Queue()

    def data_received(self, data, datatype):
        self.all_received += data
        *lines, self.received = (self.received + data).split(b"\n")
        for message in map(json.loads, lines):
            self._messages.put_nowait(message)
            if message["type"] == "state":
                self.state = message

    async def next(self):
        return await asyncio.wait_for(self._messages.get(), PATIENCE)

    def send(self, type, **fields):
        self.type(json.dumps({"type": type, **fields}) + "\n")

    async def ask(self, type, **fields):
        """The answer to one request, once all that came before it has been read."""
        await self.catch_up()
        self.send(type, **fields)
        return await self.next()

    async def catch_up(self):
        self.send("tables")
        while (message := await self.next())["type"] != "tables":
            pass
        return message


class _Keyless(asyncssh.SSHClient):
    """Unlike OpenSSH, asyncssh tries keyboard-interactive only when told to."""

    def kbdint_auth_requested(self):
        return ""


class Clients(AsyncExitStack):
    """Connects people to one port. Each has a key of their own unless `key` says otherwise."""

    def __init__(self, port):
        super().__init__()
        self.port = port

    async def connect(self, name, key=True, **options):
        """`key` names whose key to use, or is the key itself, or a list of keys."""
        key = name if key is True else key
        key = key_of(key) if isinstance(key, str) else key
        keys = key if key is None or isinstance(key, list) else [key]
        options |= {"known_hosts": None, "agent_path": None, "config": None}
        options |= {"client_factory": _Keyless}
        connection = await asyncssh.connect(
            "127.0.0.1", self.port, username=name, client_keys=keys, **options
        )
        self.callback(connection.abort)
        return connection

    async def session(self, factory, name, command=None, login=None, **options):
        connection = await self.connect(name, **login or {})
        return (await connection.create_session(factory, command, encoding=None, **options))[1]

    async def terminal(self, name, command=None, size=(80, 24), term="xterm-256color", **options):
        emulated = (min(size[0] or 80, 320), min(size[1] or 24, 100))
        return await self.session(
            lambda: Terminal(emulated), name, command, term_type=term, term_size=size, **options
        )

    async def program(self, name, command="json", **login):
        program = await self.session(Program, name, command, login)
        program.hello = await program.next()
        return program

    async def table(self, game, names=("ann", "ben", "cy"), **options):
        host, *guests = programs = [await self.program(name) for name in names]
        code = (await host.ask("new", game=game, options=options))["table"]
        for guest in guests:
            await guest.ask("join", table=code)
        await host.ask("start")
        await in_step(programs)
        return programs


async def in_step(programs):
    for program in programs:
        await program.catch_up()


async def move(programs, rng):
    """One random move by someone whom the game is waiting for."""
    mover = next(each for each in programs if each.state["seat"] in each.state["waiting"])
    answer = await mover.ask("act", action=rng.choice(mover.state["actions"]))
    assert answer["type"] == "state", answer
    await in_step(programs)


def openssh(port, *options):
    """The real client's command line, deaf to the user's own keys and settings."""
    quiet = ("UserKnownHostsFile=/dev/null", "StrictHostKeyChecking=no")
    alone = ("IdentityAgent=none", "IdentitiesOnly=yes", "IdentityFile=/dev/null")
    return ["ssh", "-F/dev/null", f"-p{port}", *(f"-o{o}" for o in (*quiet, *alone)), *options]
