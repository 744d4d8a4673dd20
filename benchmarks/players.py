"""Clients that press keys and note when bytes come back."""

import asyncio
import json
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter
from typing import NamedTuple

import asyncssh
import psutil

from gamenight.engine import games
from gamenight.engine.life_choice.rules import model as choice
from gamenight.engine.life_style.rules import model as style
from gamenight.engine.life_style.rules.cards import CATEGORIES
from gamenight.engine.table.match import Match, read_move
from gamenight.engine.words.languages import own_names
from gamenight.server.store.folder import DataFolder
from tests.support.evening import NAMES
from tests.support.graphics import ANSWERS, CELL
from tests.support.process import started
from tests.support.ssh import Clients

SEATS = 6
QUIET = 0.12
LANGUAGES = list(own_names())
"""Seats take them in turn."""


@asynccontextmanager
async def server(kind, *flags):
    with tempfile.TemporaryDirectory() as folder:
        command = (sys.executable, "-m", "benchmarks.servers", kind, folder, *flags)
        async with started(*command, stdout=subprocess.PIPE) as process:
            port = re.search(r":(\d+)", text := (await process.stdout.read(4096)).decode())[1]
            async with Clients(int(port)) as clients:
                clients.process, clients.pipe = psutil.Process(process.pid), process.stdout
                clients.site = "".join(re.findall(r"http://[^/\s]+", text)[:1])
                clients.folder = DataFolder(Path(folder))
                yield clients
            await asyncio.sleep(0.5)


def memory_of(clients):
    """The server's, with that of its helpers."""
    family = (clients.process, *clients.process.children())
    return sum(each.memory_full_info().uss for each in family)


async def leftovers(clients):
    """How many apps and tasks the real server holds."""
    clients.process.send_signal(signal.SIGUSR1)
    return tuple(map(int, (await clients.pipe.readline()).split()[1::2]))


class Player(asyncssh.SSHClientSession):
    """`graphics` names the kind of terminal whose answers it gives."""

    def __init__(self, graphics="silent"):
        self._answers, self._tail = ANSWERS[graphics], b""
        self.listen()
        self.last = perf_counter()

    def listen(self):
        self.began = perf_counter()
        self.received, self.first = b"", asyncio.get_running_loop().create_future()

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.received += data
        self.last = perf_counter()
        cut = re.search(rb"\x1b\[5?\Z", data[-3:])  # A receipt may be asked for in two parts.
        data, self._tail = self._tail + data, cut[0] if cut else b""
        if answers := b"".join(answer * data.count(q) for q, answer in self._answers.items()):
            self.channel.write(answers)
        if not self.first.done():
            self.first.set_result(self.last)

    async def sees(self, text):
        """When this text arrived."""
        async with asyncio.timeout(60):
            while text not in self.received:
                self.first = asyncio.get_running_loop().create_future()
                await self.first
        return self.last


async def connect(
    clients, name, command=None, term="xterm-256color", graphics="silent", size=(80, 24), seat=0
):
    window = (*size, size[0] * CELL[0], size[1] * CELL[1])
    player = partial(Player, graphics)
    shell = {"LANG": LANGUAGES[seat % len(LANGUAGES)]}
    return await clients.session(player, name, command, term_type=term, term_size=window, env=shell)


async def quiet(players, seconds=QUIET):
    await asyncio.sleep(seconds)
    while (left := max(each.last for each in players) + seconds - perf_counter()) > 0:
        await asyncio.sleep(left)


async def press(players, seat, key):
    """Milliseconds from a key until each of these screens has begun to change."""
    for each in players:
        each.listen()
    began = perf_counter()
    players[seat].channel.write(key)
    return [(x - began) * 1000 for x in await asyncio.gather(*(each.first for each in players))]


class Move(NamedTuple):
    action: object
    own: float
    """Milliseconds until the mover's screen shows it."""
    everyone: float | None
    """Until the last screen does, if they all do."""
    is_in_a_reveal: bool
    """Whether it begins one, or is made during one."""


class Table:
    """Screens in a game. A copy of the game, read from the server's journal, says what to press."""

    def __init__(self, clients, code, players, number=0):
        self.code, self.players, self.rng = code, players, Random(number)
        self.journal = clients.folder.archive("server")
        record = next(x for x in map(json.loads, self.journal.tables()) if x["code"] == code)
        self.match, game = record["match"], games()[record["game"]]
        self.copy = Match.restored(game, self.journal.moves(self.match), self.journal.photo)

    @classmethod
    async def seated(cls, clients, game, number=0, options=None, seats=SEATS, **terminal):
        if game == "life-style":
            # Different categories, so that tables with one seed are dealt different pictures.
            categories = [each.key for each in Random(number).sample(CATEGORIES, 3)]
            options = {"rounds": 200, "categories": categories} | (options or {})
        names = [f"{name}{number}" for name in NAMES[:seats]]
        programs = await clients.table(game, names, **options or {})
        code = programs[0].state["table"]
        return cls(clients, code, await at_terminals(clients, names, programs, **terminal), number)

    async def move(self):
        seat, before = self.copy.waiting[0], self.copy.state.phase
        action, keys = self._choose(seat)
        for number, each in enumerate(self.players):
            # One key ends an animation, whose frames would pass for the answer. In a crowd,
            # Enter then puts the last round's scoring away.
            lingers = isinstance(before, style.Keeping) and number != seat
            each.channel.write(b"x\r" if lingers else b"x")
        self.players[seat].channel.write(keys[:-1])
        await quiet(self.players)
        async with asyncio.timeout(60):
            if isinstance(before, choice.Asking) and self.copy.waiting[1:]:  # It is secret.
                (own,), everyone = await press([self.players[seat]], 0, keys[-1:]), None
            else:
                times = await press(self.players, seat, keys[-1:])
                own, everyone = times[seat], max(times)
            await self._catch_up()
        phases = (before, self.copy.state.phase)
        return Move(action, own, everyone, any(isinstance(x, style.Revealing) for x in phases))

    async def moves(self, most):
        return [await self.move() for _ in range(most) if self.copy.waiting]

    async def _catch_up(self):
        while not (new := self.journal.moves(self.match)[self.copy.moves :]):
            await asyncio.sleep(0.02)
        for each in new:
            self.copy = self.copy.after(read_move(self.copy.game, each, self.journal.photo))

    def _choose(self, seat):
        actions = self.copy.actions(seat)
        match actions[0]:
            case style.Place():
                order = "ABCD" if seat == self.copy.state.candidate else "BADC"
                return style.Place(order), f"{order}\r".encode()
            case style.Reveal():
                may_call_on = any(isinstance(each, style.CallOn) for each in actions)
                return actions[0], b"\r\r" if may_call_on else b"\x15\r"
            case style.Ready() | choice.Roll() | choice.Pass():
                return actions[0], b"\r"
            case choice.Eat() | choice.GiveUp():
                return actions[0], b"1"
            case _:
                number = self.rng.randrange(len(actions) - (style.PassQuestion() in actions))
                return actions[number], str(number + 1).encode()


async def at_terminals(clients, names, programs, **terminal):
    """Those who sat down as programs come back with screens."""
    players = [
        await connect(clients, name, program.state["table"], seat=seat, **terminal)
        for seat, (name, program) in enumerate(zip(names, programs, strict=True))
    ]
    for program, player in zip(programs, players, strict=True):
        await player.sees(b"Life")
        program.vanish()
    return players


def to_everyone(moves):
    return [each.everyone for each in moves if each.everyone]
