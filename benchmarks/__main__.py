"""Each part prints its figures beside its baseline and its target."""

import asyncio
import gc
import os
import resource
import sys
import tempfile
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter

from PIL import Image

from benchmarks import growth, loads, phones
from benchmarks.figures import MIB, p99, report
from benchmarks.players import SEATS, Table, connect, leftovers, memory_of, press, quiet, server
from benchmarks.servers import GAMENIGHT, on_a_terminal
from gamenight.engine.art.compose import compose
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.life_style.rules.model import (
    BUILT_IN,
    Choosing,
    PickPile,
    Place,
    Placing,
    Revealing,
)
from tests.support.evening import GAMES
from tests.support.games import games_with

HOME = b"Open a table"


@cache
def one_table_alone():
    async def moves(clients, game, number):
        table, times = await Table.seated(clients, game, number), []
        while table.copy.waiting and len(times) < 300:
            times += filter(None, [(await table.move())[1]])
        return times

    async def both():
        async with server("real") as clients:
            return {game: await moves(clients, game, number) for number, game in enumerate(GAMES)}

    return asyncio.ensure_future(both())


async def keys():
    async with server("bare") as clients:
        players, bare = [await connect(clients, "ann") for _ in range(SEATS)], []
        for number in range(300):
            await quiet(players)
            bare.append(await press(players, number % SEATS, b"x"))
    for game, times in (await one_table_alone()).items():
        report(f"A key to six screens, median, {game}", median(times), "ms", median(bare), 12)


async def ranking():
    """Everyone types an order at once, at a person's pace."""

    async def rank(player, rng, times):
        for key in (b"a", b"b", b"c", b"d", *[b"\x7f"] * 4):
            await asyncio.sleep(rng.uniform(0.3, 0.9))
            times.append(await press([player], 0, key))

    found = []
    for seats in (SEATS, 30):
        async with server("real") as clients:
            table, times = await Table.seated(clients, "life-style", seats=seats), []
            while type(table.copy.state.phase) is not Placing:
                await table.move()
            await quiet(table.players, 1)
            for round in range(60 // seats):
                players = enumerate(table.players, round * seats)
                await asyncio.gather(*(rank(player, Random(n), times) for n, player in players))
        found.append(p99(times))
    report("30 rank at once, p99 until one's own key shows", found[1], "ms", found[0], 3)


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


async def seat(clients, players):
    """A third of them have sharp pictures, by one protocol or the other."""
    kinds = ("silent", "silent", "sixel", "silent", "silent", "kitty")
    tables = range(players // SEATS)
    return [await Table.seated(clients, GAMES[n % 2], n, graphics=kinds[n % 6]) for n in tables]


async def busy(tables, seconds):
    """Each table makes six moves in ten seconds, at uneven moments."""
    times, end = [], perf_counter() + seconds

    async def play(table, rng):
        due = perf_counter()
        while table.copy.waiting and (due := due + rng.uniform(0.2, 1.8) * 10 / SEATS) < end:
            await asyncio.sleep(due - perf_counter())
            times.extend(filter(None, [(await table.move())[1]]))

    gc.collect()
    gc.freeze()
    await asyncio.gather(*(play(table, Random(n)) for n, table in enumerate(tables)))
    return times


async def under_load(clients, tables):
    alone = p99([each for times in (await one_table_alone()).values() for each in times])
    clients.process.cpu_percent()
    times = await busy(tables, 60)
    players = len(tables) * SEATS
    report(f"{players} players, p99 of {len(times)} moves", p99(times), "ms", alone, 5)
    report("  median", median(times), "ms")
    report("  the server's use of a core", clients.process.cpu_percent(), "%")
    return p99(times) <= 5 * alone


async def crowd():
    await one_table_alone()
    async with server("processes") as clients:
        for number in range(SEATS):
            await (player := await connect(clients, "ann")).sees(b"Life Style")
            player.channel.write(b"11" if number % 2 else b"2")
            await asyncio.sleep(2)
        alone = mean(each.memory_full_info().uss for each in clients.process.children()) / MIB
    async with server("real") as clients:
        empty = memory_of(clients)
        await under_load(clients, tables := await seat(clients, 300))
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


async def breaking():
    await one_table_alone()
    for players in range(24, 3001, 12):
        async with server("real") as clients:
            if not await under_load(clients, await seat(clients, players)):
                return


async def output():
    for term in ("xterm-256color", "xterm-kitty"):
        async with server("real") as clients:
            table, sizes = await Table.seated(clients, "life-style", term=term), {}
            for _ in range(150):
                action, _ = await table.move()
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
        offered = games_with(packs=[read_pack(photos, Path(folder, "cache"), lambda *_: None)])
        for kind, pack in product(("silent", "sixel", "kitty"), (BUILT_IN, "photos")):
            async with server("real", "--pack", photos) as clients:
                clients.games, rounds = offered, []
                table = await Table.seated(clients, "life-style", packs=[pack], graphics=kind)
                while len(rounds) < 7:
                    if type(table.copy.state.phase) is Choosing:
                        await quiet(table.players, 0.6)
                    if isinstance((await table.move())[0], PickPile):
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


PARTS = (
    phones.taps,
    phones.thousand,
    loads.stalls,
    loads.slow_link,
    keys,
    ranking,
    connecting,
    crowd,
    output,
    pictures,
    churn,
    size,
    bots,
    starting,
    breaking,
)


async def main(wanted):
    parts = {part.__name__: part for part in PARTS}
    if not set(wanted) <= set(parts):
        sys.exit(f"The parts are: {' '.join(parts)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for name in wanted or parts:
        await parts[name]()


asyncio.run(main(sys.argv[1:]))
