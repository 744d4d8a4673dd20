"""Phones: clients of a page's socket, which tap whatever takes the game on."""

import asyncio
import gc
import re
from contextlib import AsyncExitStack
from random import Random
from statistics import median
from time import perf_counter

from markupsafe import escape

from benchmarks.figures import MIB, p99, report
from benchmarks.players import LANGUAGES, SEATS, memory_of, server
from gamenight.engine.words.languages import language_of
from gamenight.engine.words.message import say
from tests.support.browser import Phone
from tests.support.evening import GAMES
from tests.support.ssh import eventually

PROXY = ("--trusted-proxy", "127.0.0.1")
"""So that each phone has an address of its own."""
_MAIN = re.compile(
    r'(?s)data-do="(\w+)" class="main"|class="main" data-do="(\w+)"|why" data-do="(\w+)"'
)
_CARD = re.compile(r'<button data-do="(\w+)">\s*<span class="unseen">([^<]+)')
_CHOICE = re.compile(r'(?s)<button[^>]* data-do="(\w+)"(?! aria-pressed| class="icon)')


class Timed(Phone):
    """It pings as a page does."""

    def __init__(self, site, number):
        code, address = LANGUAGES[number % len(LANGUAGES)], f"10.0.{number // 250}.{number % 250}"
        super().__init__(site, {"X-Forwarded-For": address, "Accept-Language": code})
        self.language = language_of(code)
        self.first, self.largest = asyncio.get_running_loop().create_future(), 0
        self.rng, self.is_tapping = Random(number), False

    async def _read(self, socket):
        async def ping():
            while True:
                await asyncio.sleep(10)
                await socket.send_json({"type": "ping"})

        pinging = asyncio.create_task(ping())
        await super()._read(socket)
        pinging.cancel()

    def take(self, update):
        super().take(update)
        del self.updates[:-1]
        self.largest = max(self.largest, sum(map(len, update.get("parts", {}).values())))
        if (update or self.is_tapping) and not self.first.done():
            self.first.set_result(perf_counter())

    async def press(self, control, audience, text=""):
        """Milliseconds until the last of these has been sent something, if they all are."""
        for each in audience:
            each.first = asyncio.get_running_loop().create_future()
        began = perf_counter()
        await self.socket.send_json(self.tap_message(control, text))
        self.is_tapping = True
        await asyncio.wait_for(self.first, 60)
        self.is_tapping = False
        sent, unchanged = await asyncio.wait([each.first for each in audience], timeout=1)
        return None if unchanged else (max(each.result() for each in sent) - began) * 1000

    async def tap(self, words, text=""):
        control = await eventually(lambda: self.control(self.said(words)), lambda: self.text)
        await self.press(control, [self], text)

    def said(self, english):
        return escape(self.language.text(say(english)))

    def next_tap(self):
        """A control, and whether everyone will see what it does."""
        main = _MAIN.search(actions := self.parts.get("actions", ""))
        if any(f"{self.said(each)}<" in actions for each in ("Go on", "Skip")):
            return _CHOICE.search(actions)[1], False
        if "my-move" not in self.parts["meta"]:
            return None, False
        if main:
            return main[main.lastindex], True
        if cards := _CARD.findall(self.parts["play"]):
            control, verb = self.rng.choice(cards)
            return control, not verb.startswith(self.said("Rank"))
        choice = _CHOICE.search(self.parts.get("play", "") + self.parts["side"] + actions)
        return choice[1], True


async def table_of_phones(stack, site, game, number, rounds=None):
    people = [Timed(site, number * SEATS + seat) for seat in range(SEATS)]
    for each in people:
        stack.push_async_callback(each.close)
    if (host := await people[0].open()).control(host.said("I have no code")):
        await host.tap("I have no code")
    await host.tap("Come in", "Ann")
    await host.press(host.controls(host.said("Open a table"))[GAMES.index(game)], [host])
    code = re.search(r'data-path="(/\w+)"', host.parts["meta"])[1]
    for seat, guest in enumerate(people[1:]):
        await (await guest.open(code)).tap("Join the table", f"Guest {seat}")
    if rounds:
        await host.press(re.search(rf'value="(\w+)">{rounds} rounds', host.html)[1], [host])
    await host.tap("Start the game")
    return people


async def move(people):
    """One move, after whatever taps lead up to it. Returns the time of its last tap, or None."""
    while not all("ending" in each.parts["meta"] for each in people):
        taps = [(each, *each.next_tap()) for each in people]
        mover, control, shared = min(taps, key=lambda tap: (not tap[1], tap[2]))
        if not control:
            await asyncio.sleep(0.02)
        elif not shared:
            await mover.press(control, [mover])
        elif took := await mover.press(control, people):
            return took
    return None


async def _alone(site):
    times = {}
    async with AsyncExitStack() as stack:
        for number, game in enumerate(GAMES):
            people, times[game] = await table_of_phones(stack, site, game, number), []
            while len(times[game]) < 100 and (took := await move(people)):
                times[game].append(took)
                await asyncio.sleep(0.02)
    return times


async def taps():
    async with server("bare sockets") as clients:
        people, bare = [await Timed(clients.site, n).open() for n in range(SEATS)], []
        for number in range(300):
            await asyncio.sleep(0.02)
            bare.append(await people[number % SEATS].press("", people))
        for each in people:
            await each.close()
    async with server("real", *PROXY) as clients:
        for game, times in (await _alone(clients.site)).items():
            report(f"A tap to six phones, median, {game}", median(times), "ms", median(bare), 6)


async def first_use_of_a_language():
    """One phone pings without a pause, while five others come in."""

    async def longest_wait(site, stack, numbers):
        async def come_in():
            for number in numbers:
                stack.push_async_callback((await Timed(site, number).open()).close)

        coming, waits = asyncio.create_task(come_in()), []
        while not coming.done():
            waits.append(await waiting.press("", [waiting]))
            await asyncio.sleep(0.07)  # Or it would tap faster than it may.
        return max(waits)

    async with server("real", *PROXY) as clients, AsyncExitStack() as stack:
        stack.push_async_callback((waiting := await Timed(clients.site, 0).open()).close)
        await asyncio.sleep(5)
        first, again = [await longest_wait(clients.site, stack, range(1, 6)) for _ in range(2)]
    report("Another page's longest wait at five new languages", first, "ms", again)


async def page_sizes():
    async with server("real", *PROXY) as clients, AsyncExitStack() as stack:
        people = await table_of_phones(stack, clients.site, GAMES[0], 2, rounds=20)
        page = await (await people[0].http.get("/")).text()
        files = [
            await (await people[0].http.get(x)).read()
            for x in re.findall(r'"(/static/\S+?)"', page)
        ]
        first = len(page) + sum(map(len, files)) + len(people[0].html)
        report("A first visit, without pictures", first / 1000, "KB", most=100)
        largest = {}
        while await move(people):
            await asyncio.sleep(0.08)  # Or a phone would tap faster than it may.
            number = int(re.search(r"Round (\d+)", people[0].parts["top"])[1])
            largest[number], people[0].largest = max(largest.get(number, 0), people[0].largest), 0
        early, late = (
            max(largest[n] for n in pair) / 1000 for pair in ((2, 3), sorted(largest)[-3:-1])
        )
        report(
            f"The largest update near round {max(largest)}, and in round 2", late, "KB", early, 1.1
        )


async def thousand():
    for count in (600, 1002):
        await _crowd(count)


async def _crowd(count, seconds=60):
    async def play(people, rng):
        due = perf_counter()
        while (due := due + rng.uniform(0.2, 1.8) * 10 / SEATS) < end:
            await asyncio.sleep(due - perf_counter())
            times.extend(filter(None, [await move(people)]))

    async with server("real", *PROXY) as clients, AsyncExitStack() as stack:
        alone = p99([each for times in (await _alone(clients.site)).values() for each in times])
        empty, times, tables = memory_of(clients), [], []
        for number in range(2, 2 + count // SEATS):
            tables.append(await table_of_phones(stack, clients.site, GAMES[number % 2], number))
        gc.collect()
        gc.freeze()
        clients.process.cpu_percent()
        end = perf_counter() + seconds
        await asyncio.gather(*(play(people, Random(n)) for n, people in enumerate(tables)))
        report(f"{count} phones, p99 of {len(times)} moves", p99(times), "ms", alone, 5)
        report("  median", median(times), "ms")
        report("  the server's use of a core", clients.process.cpu_percent(), "%")
        report("  memory for each", (memory_of(clients) - empty) / count / MIB, "MiB", most=0.2)
