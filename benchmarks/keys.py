"""How soon terminals answer: at one table, at a table of 30, in a class, and on a busy server."""

import asyncio
import gc
from functools import cache
from random import Random
from statistics import median
from time import perf_counter

from benchmarks import stock
from benchmarks.figures import p99, report
from benchmarks.players import SEATS, Table, at_terminals, connect, server, to_everyone
from gamenight.engine.life_style.rules.model import Place
from tests.support.evening import GAMES, NAMES
from tests.support.ssh import in_step

_CLASS, _BUSY = 28, 102


@cache
def one_table_alone():
    """By game, moves that are made back to back."""

    async def both():
        async with server("real") as clients:
            return {
                game: await (await Table.seated(clients, game, number)).moves(100)
                for number, game in enumerate(GAMES)
            }

    return asyncio.ensure_future(both())


async def _p99_alone():
    return p99([x for moves in (await one_table_alone()).values() for x in to_everyone(moves)])


def _lock_ins(moves):
    return [each for each in moves if isinstance(each.action, Place) and not each.is_in_a_reveal]


async def keys():
    line, cards = await stock.redraws()
    for game, moves in (alone := await one_table_alone()).items():
        report(
            f"A move to six terminals, median, {game}", median(to_everyone(moves)), "ms", cards, 0.4
        )
        report("  the mover's own screen", median(each.own for each in moves), "ms")
    lock_ins = to_everyone(_lock_ins(alone["life-style"]))
    report("A lock-in to six terminals, median", median(lock_ins), "ms", line, 3)


async def thirty():
    """Both tables reveal in turn, so that they make the same kinds of move."""
    six = (await one_table_alone())["life-style"]
    async with server("real") as clients:
        table = await Table.seated(clients, "life-style", 0, {"reveal": "in-turn"}, seats=30)
        thirty = await table.moves(70)
    for what, times_of, most in (
        ("The mover's own screen at 30, median", lambda moves: [x.own for x in moves], 1.5),
        ("A move to all 30, median", to_everyone, 5),
        ("  in a reveal", lambda moves: to_everyone(x for x in moves if x.is_in_a_reveal), 5),
    ):
        report(what, median(times_of(thirty)), "ms", median(times_of(six)), most)


async def seat(clients, players):
    """A third of them have sharp pictures, by one protocol or the other."""
    kinds = ("silent", "silent", "sixel", "silent", "silent", "kitty")
    tables = range(players // SEATS)
    return [await Table.seated(clients, GAMES[n % 2], n, graphics=kinds[n % 6]) for n in tables]


async def under_load(clients, tables, what, most, seconds=30):
    """Each table makes six moves in ten seconds, at uneven moments. Returns whether it kept up."""
    moves, end = [], perf_counter() + seconds

    async def play(table, rng):
        due = perf_counter()
        while table.copy.waiting and (due := due + rng.uniform(0.2, 1.8) * 10 / SEATS) < end:
            await asyncio.sleep(due - perf_counter())
            moves.append(await table.move())

    gc.collect()
    gc.freeze()
    clients.process.cpu_percent()
    await asyncio.gather(*(play(table, Random(n)) for n, table in enumerate(tables)))
    times, alone = to_everyone(moves), await _p99_alone()
    report(f"{what}, p99 of {len(times)} moves", p99(times), "ms", alone, most)
    report("  median", median(times), "ms")
    report("  the server's use of a core", clients.process.cpu_percent(), "%")
    return p99(times) <= most * alone


async def a_class():
    await one_table_alone()
    async with server("real") as clients:
        leader = await clients.program("leader")
        invitation = (await leader.ask("new_group", name="Class"))["invitation"]
        pupils = {name: await clients.program(name) for name in NAMES[:_CLASS]}
        for each in pupils.values():
            await each.ask("join_group", invitation=invitation)
        await leader.ask("seat_everyone", game="life-choice")
        await leader.ask("start_all")
        await in_step(pupils.values())
        tables, by_seat = [], sorted(pupils, key=lambda name: pupils[name].state["seat"])
        for number, code in enumerate({each.state["table"] for each in pupils.values()}):
            names = [name for name in by_seat if pupils[name].state["table"] == code]
            players = await at_terminals(clients, names, [pupils[name] for name in names])
            tables.append(Table(clients, code, players, number))
        await (await connect(clients, "leader", invitation)).sees(b"Table 4")
        await under_load(clients, tables, f"A class of {_CLASS} with its overview", 3)


async def busy():
    await one_table_alone()
    async with server("real") as clients:
        await under_load(clients, await seat(clients, _BUSY), f"{_BUSY} busy terminals", 5)


async def breaking():
    """More and more busy terminals, until the server no longer keeps up."""
    await one_table_alone()
    for players in range(72, 3001, 24):
        async with server("real") as clients:
            if not await under_load(clients, await seat(clients, players), f"{players} busy", 5):
                return
