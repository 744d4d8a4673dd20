"""The baseline: six plain Textual apps in this process, with no SSH and no game."""

import asyncio
import contextvars
from statistics import median
from time import perf_counter

from textual.app import App
from textual.containers import Horizontal
from textual.driver import Driver
from textual.widgets import Static

from benchmarks.players import QUIET, SEATS


class _Unseen(Driver):
    def write(self, data):
        if not self._app.drawn.done():
            self._app.drawn.set_result(perf_counter())

    def start_application_mode(self): ...

    def stop_application_mode(self): ...

    def disable_input(self): ...


class _Plain(App):
    CSS = """
    #line { height: 1; }
    Horizontal Static { width: 1fr; height: 12; border: round $accent; }
    """

    def __init__(self):
        super().__init__(_Unseen)
        self.line = Static(id="line")
        self.cards = [Static() for _ in range(4)]
        self.drawn = asyncio.get_running_loop().create_future()

    def compose(self):
        yield self.line
        yield Horizontal(*self.cards)

    def show(self, number, with_cards):
        """Nothing is laid out again, which would cost more."""
        self.line.update(f"Move {number} was made.", layout=False)
        for place, card in enumerate(self.cards if with_cards else ()):
            card.update(f"The caption of card {number + place}", layout=False)


async def redraws():
    """Median milliseconds until all six have drawn: one line, and a line with four framed cards."""
    apps, medians = [_Plain() for _ in range(SEATS)], []
    running = [
        asyncio.create_task(each.run_async(size=(80, 24)), context=contextvars.Context())
        for each in apps
    ]
    await asyncio.sleep(1)
    for with_cards in (False, True):
        times = []
        for number in range(40):
            await asyncio.sleep(QUIET)
            began = perf_counter()
            for each in apps:
                each.call_later(each.show, number, with_cards)
                each.drawn = asyncio.get_running_loop().create_future()
            times.append((max(await asyncio.gather(*(x.drawn for x in apps))) - began) * 1000)
        medians.append(median(times))
    for each, task in zip(apps[::-1], running[::-1], strict=True):  # They give stdout back in turn.
        each.exit()
        await task
    return medians
