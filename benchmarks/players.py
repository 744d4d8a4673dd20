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

import asyncssh
import psutil

from gamenight.engine import games
from gamenight.engine.life_choice.rules import model as choice
from gamenight.engine.life_choice.rules.outlook import own_cards
from gamenight.engine.life_style.rules import model as style
from gamenight.engine.life_style.rules.cards import CATEGORIES
from gamenight.engine.words.languages import own_names
from gamenight.server.store.folder import DataFolder
from tests.support.evening import NAMES
from tests.support.games import Playing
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
                clients.games, clients.site = (
                    games(),
                    "".join(re.findall(r"http://[^/\s]+", text)[:1]),
                )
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
    """Milliseconds from a key until the last of these screens has begun to change."""
    for each in players:
        each.listen()
    began = perf_counter()
    players[seat].channel.write(key)
    return (max(await asyncio.gather(*(each.first for each in players))) - began) * 1000


class Table:
    """Screens in a game. A copy of the game, with the server's luck, says what to press."""

    @classmethod
    async def seated(cls, clients, game, number=0, packs=None, seats=SEATS, **terminal):
        self = cls()
        self.rng = Random(number)
        options = {}
        if game == "life-style":
            # Different categories, so that tables with one seed are dealt different pictures.
            categories = [each.key for each in self.rng.sample(CATEGORIES, 3)]
            options = {"first": 0, "rounds": 200, "categories": categories}
            options |= {"packs": packs, "categories": None} if packs else {}
        self.copy = Playing(clients.games[game], seats, "luck 1", **options)
        names = [f"{name}{number}" for name in NAMES[:seats]]
        programs = await clients.table(game, names, **options)
        self.code, self.made = programs[0].state["table"], 1
        self.journal = clients.folder.archive("server")
        records = map(json.loads, self.journal.tables())
        self.match = next(each["match"] for each in records if each["code"] == self.code)
        self.players = [
            await connect(clients, name, self.code, seat=seat, **terminal)
            for seat, name in enumerate(names)
        ]
        for program, player in zip(programs, self.players, strict=True):
            await player.sees(b"Life")
            program.vanish()
        return self

    async def move(self):
        """Make one move. Returns its action and its time, or no time if not all screens show it."""
        await self._caught_up()
        seat = self.copy.waiting[0]
        action, keys = self._choose(seat)
        for each in self.players:
            each.channel.write(b"x")  # Ends an animation, whose frames would pass for the answer.
        self.players[seat].channel.write(keys[:-1])
        await quiet(self.players)
        unseen = isinstance(self.copy.state.phase, choice.Asking) and self.copy.waiting[1:]
        self.copy.act(seat, action)
        async with asyncio.timeout(60):
            if unseen:
                await press([self.players[seat]], 0, keys[-1:])
                return action, None
            return action, await press(self.players, seat, keys[-1:])

    async def _caught_up(self):
        """Keys that overtook the last move on a busy server would put the copy out of step."""
        async with asyncio.timeout(60):
            while len(self.journal.moves(self.match)) < self.made:
                await asyncio.sleep(0.02)
        self.made += 1

    def _choose(self, seat):
        actions = self.copy.actions(seat)
        match actions[0]:
            case style.Place():
                order = "ABCD" if seat == self.copy.state.candidate else "BADC"
                return style.Place(order), f"{order}\r".encode()
            case style.Reveal():
                return actions[0], b"\x15\r"
            case style.Ready() | choice.Roll() | choice.Pass():
                return actions[0], b"\r"
            case choice.Eat() | choice.GiveUp():
                return type(actions[0])(own_cards(self.copy.view(seat))[0].id), b"1"
            case _:
                number = self.rng.randrange(len(actions) - (style.PassQuestion() in actions))
                return actions[number], str(number + 1).encode()
