"""What one table's heavy use does to another, and what a slow link does to a large screen."""

import asyncio
import io
from contextlib import AsyncExitStack, suppress
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from PIL import Image

from benchmarks.figures import MIB, report
from benchmarks.phones import PROXY, Timed
from benchmarks.players import Table, connect, memory_of, quiet, server
from tests.support.ssh import Clients, move

STRETCH_SECONDS, MOST_STRETCHES = 20, 6
LEVEL = 1.03
RATE, ROUND_TRIP = 256_000 / 8, 0.3


async def a_game(clients, **options):
    return await clients.table("life-style", ("p", "q"), finish=60, **options)


async def resizing(clients, stack):
    programs = await a_game(clients)
    await move(programs, Random(0))
    screen = await connect(clients, "big", f"watch {programs[0].state['table']}")
    yield
    for size in cycle(((200, 60), (320, 100))):
        screen.channel.change_terminal_size(*size)
        screen.listen()
        await asyncio.sleep(0.05)
        yield


async def watchers(clients, stack):
    programs, rng = await a_game(clients, rounds=200), Random(0)
    watch = f"watch {programs[0].state['table']}"
    screens = [
        await connect(clients, f"w{n}", watch, size=(200 + 5 * n, 54 + 2 * n)) for n in range(24)
    ]
    await quiet(screens, 1)
    while True:
        yield
        await move(programs, rng)
        for each in screens:
            each.listen()
        await asyncio.sleep(0.5)


async def replays(clients, stack):
    programs = await clients.table("life-style", tuple("pqrstu"), finish=60, rounds=100)
    while waiting := programs[0].state["waiting"]:
        state = (mover := programs[waiting[0]]).state
        wrong = state["seat"] != state["view"]["candidate"] and len(state["actions"]) > 20
        mover.send(
            "act", action={"type": "place", "order": "BADC"} if wrong else state["actions"][0]
        )
        await asyncio.gather(*(each.next() for each in programs))
    await (screen := await connect(clients, "p")).sees(b"Open a table")
    screen.channel.write(b"l")
    while True:
        yield
        for keys in (b"\r", b"q"):
            screen.listen()
            screen.channel.write(keys)
            await asyncio.sleep(0.7)


async def clicks(clients, stack):
    await (screen := await connect(clients, "big", size=(200, 60))).sees(b"four-letter")
    screen.channel.write(b"\x1b")
    await screen.sees(b"Open a table")
    while True:
        yield
        screen.channel.write(b"\x1b[<0;2;2M" * 290)
        await asyncio.sleep(3.5)


async def uploads(clients, stack):
    noise = Image.effect_noise((1000, 750), 40).resize((4000, 3000)).convert("RGB")
    noise.save(photo := io.BytesIO(), "JPEG", quality=95)
    phones = []
    for number in range(10):
        if number % 5 == 0:
            host = await clients.program(f"host{number}")
            code = (await host.ask("new", game="life-style"))["table"]
            await host.ask("set_sharing")
        phones.append(phone := await Timed(clients.site, number).open(f"/{code}"))
        stack.push_async_callback(phone.close)
        await phone.tap("Join the table", f"Guest {number}")
    while True:
        yield
        posts = (each.http.post("/photo", data=io.BytesIO(photo.getvalue())) for each in phones)
        for response in await asyncio.gather(*posts):
            response.release()


async def stalls():
    async def times_for(table, seconds):
        end, times = perf_counter() + seconds, []
        while perf_counter() < end:
            times.append((await table.move()).everyone)
        return times

    async def keep_up(steps):
        async for _ in steps:
            pass

    for load in (resizing, watchers, replays, clicks, uploads):
        async with server("real", *PROXY) as clients, AsyncExitStack() as stack:
            table = await Table.seated(clients, "life-style")
            idle = median(await times_for(table, 5))
            await anext(steps := load(clients, stack))
            running, times, memory = asyncio.create_task(keep_up(steps)), [], []
            while len(memory) < MOST_STRETCHES and not _is_level(memory):
                times += await times_for(table, STRETCH_SECONDS)
                memory.append(memory_of(clients) / MIB)
            assert not running.done(), running.exception()
            running.cancel()
        report(f"The worst delay beside {load.__name__}", max(times), "ms", idle, 10)
        what = f"  memory after {len(memory) * STRETCH_SECONDS} s, and {STRETCH_SECONDS} s before"
        report(what, memory[-1], "MiB", memory[-2], LEVEL)


def _is_level(memory):
    return len(memory) > 1 and memory[-1] <= LEVEL * memory[-2]


async def _slowly(reader, writer, rate):
    """It holds any amount, as the buffers along a real link nearly do."""
    loop, free = asyncio.get_running_loop(), 0
    with suppress(ConnectionError):
        while data := await reader.read(1400):
            free = max(free, loop.time()) + len(data) / rate
            loop.call_at(
                free + ROUND_TRIP / 2, lambda data=data: writer.is_closing() or writer.write(data)
            )
    writer.close()


async def slow_link():
    async def relay(reader, writer):
        far = await asyncio.open_connection("127.0.0.1", clients.port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(_slowly(reader, far[1], RATE), _slowly(far[0], writer, RATE))

    for game in ("life-style", "life-choice"):
        async with (
            server("real") as clients,
            await asyncio.start_server(relay, "127.0.0.1", 0) as link,
        ):
            programs, rng, lags = await clients.table(game), Random(0), []
            async with Clients(link.sockets[0].getsockname()[1]) as far_away:
                watch = f"watch {programs[0].state['table']}"
                screen = await connect(far_away, "far", watch, "xterm-direct", "tmux", (320, 100))
                for _ in range(3):
                    await quiet([screen], 2)
                    for _ in range(11):
                        await asyncio.sleep(0.7)
                        await move(programs, rng)
                    began = perf_counter()
                    screen.channel.write(b"x")  # Or the rest of an animation would count as lag.
                    await quiet([screen], 1.5)
                    lags.append(screen.last - began)
        report(f"Catching up at 256 kbit/s and 320x100, worst, {game}", max(lags), "s", most=3)
