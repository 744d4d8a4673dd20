"""Rendered pictures, made once for all players and never on the event loop."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import partial

from gamenight.engine import faults
from gamenight.engine.art import Art
from gamenight.tui.display import Display
from gamenight.tui.widgets.canvas import Cells

_Key = tuple[Art, int, int, Display]

RETRY_SECONDS = 0.5
_RETRIES, _FAILURES_REMEMBERED = 4, 256


class Gallery:
    def __init__(self, most_cells: int = 150_000) -> None:
        self._most_cells, self._cells = most_cells, 0
        self._rendered: OrderedDict[_Key, Cells] = OrderedDict()
        self._awaited: dict[_Key, set[Callable[[], None]]] = {}
        self._painter = ThreadPoolExecutor(1, "pictures")
        self._busy = False
        self._failures: Counter[Art] = Counter()

    def get(
        self, art: Art, columns: int, rows: int, display: Display, when_ready: Callable[[], None]
    ) -> Cells | None:
        """The picture if it is ready. If not, it is made and `when_ready` is called."""
        key = (art, columns, rows, display.for_pictures)
        if key in self._rendered:
            self._rendered.move_to_end(key)
            return self._rendered[key]
        self._awaited.setdefault(key, set()).add(when_ready)
        self._start_next()
        return None

    def forget(self, when_ready: Callable[[], None]) -> None:
        """Stop waiting, so that the sizes which a window passed through are never made."""
        for key, callers in tuple(self._awaited.items()):
            callers.discard(when_ready)
            if not callers:
                del self._awaited[key]

    def _start_next(self) -> None:
        if self._awaited and not self._busy:
            self._busy, key = True, next(iter(self._awaited))
            job = asyncio.get_running_loop().run_in_executor(self._painter, _render, key)
            job.add_done_callback(partial(self._finished, key), context=Context())

    def _finished(self, key: _Key, job: "asyncio.Future[Cells]") -> None:
        self._busy = False
        callers = self._awaited.pop(key, set())
        if error := job.exception():
            self._failed(key[0], error, callers)
            self._start_next()
            return
        self._rendered[key] = job.result()
        self._cells += key[1] * key[2]
        while self._cells > self._most_cells and len(self._rendered) > 1:
            (_, columns, rows, _), _ = self._rendered.popitem(last=False)
            self._cells -= columns * rows
        # A screen is told once, when the last of its pictures is ready.
        for when_ready in callers.difference(*self._awaited.values()):
            when_ready()
        self._start_next()

    def _failed(self, art: Art, error: BaseException, callers: set[Callable[[], None]]) -> None:
        """Its screens ask again a few times, and after that whenever they are next painted."""
        if len(self._failures) > _FAILURES_REMEMBERED:
            self._failures.clear()
        if not (failures := self._failures[art]):
            faults.report("A picture", error)
        self._failures[art] += 1
        for when_ready in callers if failures < _RETRIES else ():
            asyncio.get_running_loop().call_later(RETRY_SECONDS * 2**failures, when_ready)


def _render(key: _Key) -> Cells:
    # Imported here so that the home screen does not wait for Pillow.
    from gamenight.tui.pictures.cells import render

    return render(*key)
