"""Finished pictures, made once for all players, in the worker process."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable
from contextvars import Context
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from gamenight.engine import faults
from gamenight.engine.art.art import Art
from gamenight.engine.art.worker import WorkerProcess
from gamenight.tui.terminal.abilities import Graphics
from gamenight.tui.terminal.canvas import Cells
from gamenight.tui.terminal.display import Display

if TYPE_CHECKING:
    from gamenight.tui.terminal.pictures.encoding import Box
Made = TypeVar("Made")
Viewer = Callable[[], None]
"""Whoever wants a picture, known by how they are told that it is ready."""

RETRY_SECONDS = 0.5
_RETRIES, _FAILURES_REMEMBERED = 4, 256
_BYTES_A_CELL = 150
_LARGE_CELLS = 1000
"""Even in whole cells, a picture this large shows more than a card at 80x24 does."""


class Order(Protocol[Made]):
    """Equal orders give the same picture."""

    def make(self) -> Made: ...

    def weigh(self, made: Made) -> int:
        """About how many bytes it takes to keep."""


class Gallery:
    """What is on someone's screen is kept. The rest goes, oldest first, past `most_bytes`."""

    def __init__(self, worker: WorkerProcess, most_bytes: int = 48 * 2**20) -> None:
        self._most_bytes, self.bytes = most_bytes, 0
        self._made: OrderedDict[Order[Any], Any] = OrderedDict()
        self._awaited: dict[Order[Any], set[Viewer]] = {}
        self._wanted: dict[Viewer, set[Order[Any]]] = {}
        self._worker, self._busy = worker, False
        self._failures: Counter[Order[Any]] = Counter()

    def get(self, order: Order[Made], viewer: Viewer) -> Made | None:
        """The picture if it is ready. If not, it is made and `viewer` is called."""
        self._wanted.setdefault(viewer, set()).add(order)
        if order in self._made:
            self._made.move_to_end(order)
            made: Made = self._made[order]
            return made
        self._awaited.setdefault(order, set()).add(viewer)
        self._start_next()
        return None

    def forget(self, viewer: Viewer) -> None:
        """Let go of their pictures, so that sizes which a window passed through are not made."""
        for order in self._wanted.pop(viewer, ()):
            if (viewers := self._awaited.get(order)) is not None:
                viewers.discard(viewer)
                if not viewers:
                    del self._awaited[order]

    def _start_next(self) -> None:
        if self._awaited and not self._busy:
            self._busy, order = True, next(iter(self._awaited))
            job = self._worker.make(order.make)
            job.add_done_callback(partial(self._finished, order), context=Context())

    def _finished(self, order: Order[Any], job: "asyncio.Future[Any]") -> None:
        self._busy = False
        viewers = self._awaited.pop(order, set())
        if job.cancelled():
            return
        if error := job.exception():
            self._failed(order, error, viewers)
        else:
            self._keep(order, job.result())
            for viewer in viewers:  # Each is told once, when the last of theirs is ready.
                if self._awaited.keys().isdisjoint(self._wanted.get(viewer, ())):
                    viewer()
        self._start_next()

    def _keep(self, order: Order[Made], made: Made) -> None:
        self._made[order] = made
        self.bytes += order.weigh(made)
        if self.bytes > self._most_bytes:
            on_screen = set().union(*self._wanted.values())
            for old in [each for each in self._made if each not in on_screen]:
                if self.bytes > self._most_bytes:
                    self.bytes -= old.weigh(self._made.pop(old))

    def _failed(self, order: Order[Any], error: BaseException, viewers: set[Viewer]) -> None:
        """Its screens ask again a few times, and after that whenever they are next painted."""
        if not viewers:
            return
        if len(self._failures) > _FAILURES_REMEMBERED:
            self._failures.clear()
        if not (failures := self._failures[order]):
            faults.report("A picture", error)
        self._failures[order] += 1
        for viewer in viewers if failures < _RETRIES else ():
            asyncio.get_running_loop().call_later(RETRY_SECONDS * 2**failures, viewer)


class Framed(NamedTuple):
    """Art at a size in cells. A photo fills it, or lies whole on a `mat` of that colour."""

    art: Art
    columns: int
    rows: int
    mat: int | None = None


class InCells(NamedTuple):
    picture: Framed
    display: Display

    @classmethod
    def of(cls, picture: Framed, display: Display) -> "InCells":
        """On a slow link a large picture is drawn as for ASCII: one colour for each cell."""
        if display.is_slow and picture.columns * picture.rows >= _LARGE_CELLS:
            display = display._replace(ascii_only=True)
        return cls(picture, display.for_pictures)

    def make(self) -> Cells:
        # Here, so that the home screen need not wait for Pillow.
        from gamenight.tui.terminal.pictures.cells import render

        art, columns, rows, mat = self.picture
        return render(art, columns, rows, self.display, mat)

    def weigh(self, made: Cells) -> int:
        return _BYTES_A_CELL * self.picture.columns * self.picture.rows


class InPixels(NamedTuple):
    picture: Framed
    graphics: Graphics
    pieces: "tuple[Box, ...]"

    def make(self) -> tuple[str, ...]:
        from gamenight.tui.terminal.pictures.encoding import encode

        return encode(*self.picture, self.graphics, self.pieces)

    def weigh(self, made: tuple[str, ...]) -> int:
        return sum(map(len, made))
