"""What a player costs in memory and in bytes, and how long it takes to get in."""

import asyncio
import gc
import os
import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from PIL import Image

from benchmarks import growth
from benchmarks.figures import MIB, report
from benchmarks.keys import seat
from benchmarks.players import SEATS, Table, connect, leftovers, memory_of, quiet, server
from benchmarks.servers import GAMENIGHT, on_a_terminal
from gamenight.engine.art.compose import compose
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.rules.model import (
    BUILT_IN,
    Choosing,
    PickPile,
    Place,
    Revealing,
)
from tests.support.evening import GAMES

HOME = b"Open a table"


async def connecting():
    medians = {}
    for kind, count in (("bare", 100), ("real", 100), ("processes", 10)):
        async with server(kind) as clients:
            times = []
            for _ in range(count):
                began = perf_counter()
                player = await connect(clients, "ann")
                times.append(
                    await player.sees(b"Life Style" if kind == "processes" else HOME) - began
                )
                await quiet([player])
            medians[kind] = median(times) * 1000
    report("Connecting to the first frame, median", medians["real"], "ms", medians["bare"], 12)
    report("  with a process for each player", medians["processes"], "ms")


async def crowd():
    async with server("processes") as clients:
        for number in range(SEATS):
            await (player := await connect(clients, "ann")).sees(b"Life Style")
            player.channel.write(b"11" if number % 2 else b"2")
            await asyncio.sleep(2)
        alone = mean(each.memory_full_info().uss for each in clients.process.children()) / MIB
    async with server("real") as clients:
        empty = memory_of(clients)
        tables = await seat(clients, 300)
        for first in range(0, len(tables), 5):  # All at once would be more than one core can do.
            await asyncio.gather(*(table.moves(36) for table in tables[first : first + 5]))
        each = (memory_of(clients) - empty) / 300 / MIB
        report("Memory for each of 300 seated players", each, "MiB", alone, 1 / 20)

        players = [player for table in tables for player in table.players]
        await quiet(players, 4)
        for player in players:
            player.listen()
        clients.process.cpu_percent()
        await asyncio.sleep(60)
        report("300 idle players, use of a core", clients.process.cpu_percent(), "%", most=1)
        report("  sent to screens", sum(len(each.received) for each in players), "B", most=0)


async def output():
    for term in ("xterm-256color", "xterm-kitty"):
        async with server("real") as clients:
            table, sizes = await Table.seated(clients, "life-style", term=term), {}
            for _ in range(150):
                action = (await table.move()).action
                await quiet(table.players, 0.2 if isinstance(action, PickPile | Place) else 0.02)
                began = isinstance(action, Place) and type(table.copy.state.phase) is Revealing
                largest = max(len(each.received) for each in table.players) / 1000
                sizes.setdefault(Revealing if began else type(action), []).append(largest)
        report(f"A lock-in, largest, {term}", max(sizes[Place]), "KB", most=1)
        report("  the last one, which also lays out the reveal", max(sizes[Revealing]), "KB")
        report(f"A new round, largest, {term}", max(sizes[PickPile]), "KB", most=30)


def holiday(folder, count=40):
    """Stand-ins for photos: scenes with grain, which compresses as badly."""
    folder.mkdir()
    for number, card in enumerate(built_in.pack().decks[0].pictures[:count]):
        image = compose(card.front.art, 1280, 960)
        grain = Image.effect_noise((320, 240), 60).resize(image.size).convert("RGB")
        Image.blend(image, grain, 0.25).save(folder / f"{number}.jpg")
    return folder


async def pictures():
    with tempfile.TemporaryDirectory() as folder:
        photos = holiday(Path(folder, "photos"))
        for kind, pack in product(("silent", "sixel", "kitty"), (BUILT_IN, "photos")):
            async with server("real", "--pack", photos) as clients:
                options, rounds = {"packs": [pack], "categories": None}, []
                table = await Table.seated(clients, "life-style", 0, options, graphics=kind)
                while len(rounds) < 7:
                    if type(table.copy.state.phase) is Choosing:
                        await quiet(table.players, 0.6)
                    if isinstance((await table.move()).action, PickPile):
                        await quiet(table.players, 1)
                        took = max(each.last for each in table.players) - table.players[0].began
                        rounds.append((len(table.players[0].received) / 1000, took * 1000))
            size, took = map(median, zip(*rounds, strict=True))
            report(f"A new round, {kind.replace('silent', 'cells')}, {pack}", size, "KB")
            report("  until six screens have all of it", took, "ms")


async def churn():
    async def come_and_go(clients, code, count):
        for number in range(count):
            player = await connect(clients, "flo0" if number % 2 else f"guest{number % 50}", code)
            await player.sees(b"menu")
            connection = player.channel.get_connection()
            connection.abort() if number % 3 else connection.close()
        await asyncio.sleep(1)
        return await leftovers(clients), clients.process.memory_info().rss / MIB

    async with server("real") as clients:
        code = (await Table.seated(clients, "life-choice")).code
        before, warm = await come_and_go(clients, code, 200)
        after, used = await come_and_go(clients, code, 1000)
    report("Memory after 1,000 joins and leaves", used, "MiB", warm, 1.1)
    report("  apps left", after[0] - SEATS, "", most=0)
    report("  tasks left", after[1] - before[1], "", most=0)


async def size():
    usual, large = growth.measure(1), growth.measure(10)
    names = ("start-up with 10 open tables", *(f"a move of {game}" for game in GAMES))
    for name, ours, baseline in zip(names, large, usual, strict=True):
        report(f"Ten times the size: {name}", ours, "ms", baseline)


async def bots():
    longest = {"life-style": (10, {"advanced": True, "to_finish": True, "finish": 60})}
    gc.freeze()  # As the server does.
    for game in GAMES:
        seats, options = longest.get(game, (SEATS, {}))
        times = list(growth.bot_decisions(game, seats, **options))
        report(f"A bot's decision, slowest of {len(times)}, {game}", max(times), "ms", most=5)


async def starting():
    def until(text, *command):
        began, shown = perf_counter(), b""
        terminal, process = on_a_terminal(*command)
        while text not in shown:
            shown += os.read(terminal, 65536)
        took = perf_counter() - began
        process.kill()
        process.wait()
        os.close(terminal)
        return took * 1000

    empty = (sys.executable, "-c", "from textual.app import App; App().run()")
    with tempfile.TemporaryDirectory() as folder:
        ours = (*GAMENIGHT, "--data-dir", folder)
        pairs = [(until(b"Life Style", *ours), until(b" " * 80, *empty)) for _ in range(15)]
    ours, baseline = map(median, zip(*pairs, strict=True))
    report("Starting to the home screen, median", ours, "ms", baseline, 1.5)
