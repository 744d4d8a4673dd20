"""Whoever presses a key sees its answer before the rest of the table is told of their move."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gamenight.engine import faults

_running: ContextVar["MoverFirst | None"] = ContextVar("mover", default=None)


class MoverFirst:
    """For a front end that takes several turns of the event loop to answer."""

    def __init__(self) -> None:
        self._mover: object = None
        self._held_back: dict[object, Callable[[], None]] = {}

    @property
    def others_are_waiting(self) -> bool:
        return bool(self._held_back)

    def adopt_this_task(self) -> None:
        """Whatever it changes from now on, or any task that it starts, is this mover's doing."""
        _running.set(self)

    @contextmanager
    def answering(self, session: object) -> Iterator[None]:
        self._mover = session
        try:
            yield
        finally:
            held_back, self._mover, self._held_back = self._held_back, None, {}
            for news in held_back.values():
                faults.tell(news)

    @staticmethod
    def tell(session: object, news: Callable[[], None]) -> None:
        """Now, or as soon as the mover has had their answer."""
        if (running := _running.get()) and running._mover not in (None, session):
            running._held_back[session] = news
        else:
            news()
