"""A TV that its table has not let in. Nobody holds a TV, so it tries again by itself."""

from collections.abc import Callable

from gamenight.engine.lobby import NoSuchTable
from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words
from gamenight.engine.words.refusal import Refusal

RETRY_SECONDS = 3


class WaitingTv:
    def __init__(
        self, session: Session, code: str, changed: Callable[[], None], why: Words | None
    ) -> None:
        self._session, self._changed = session, changed
        self.code, self.why, self.tries_again = code, why, True
        self._timer = session.clock.later(RETRY_SECONDS, self.try_again)

    def try_again(self) -> None:
        self.stop()
        try:
            self._session.do(c.Watch(self.code, tv=True))
        except Refusal as refusal:
            # Asking again for a table that is not there would count as guessing.
            self.why, self.tries_again = refusal.words, not isinstance(refusal, NoSuchTable)
            if self.tries_again:
                self._timer = self._session.clock.later(RETRY_SECONDS, self.try_again)
        self._changed()

    def stop(self) -> None:
        self._timer.cancel()
