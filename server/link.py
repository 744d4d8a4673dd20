"""A way to send bytes to one client. Nothing above this knows that it is SSH."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from gamenight.engine.words.message import Words, say

GOODBYE = say("Thanks for playing.")


class Window(NamedTuple):
    """A terminal's size. Not every client knows it in pixels."""

    columns: int
    rows: int
    width: int = 0
    height: int = 0

    @property
    def cell(self) -> tuple[int, int]:
        return self.width // max(1, self.columns), self.height // max(1, self.rows)


class Link(Protocol):
    @property
    def congested(self) -> bool:
        """Whether the client has stopped reading. Write nothing more until it clears."""

    def when_clear(self, callback: Callable[[], None]) -> None:
        """Call this once, when the client reads again."""

    def write(self, data: bytes) -> None: ...

    def pause_reading(self) -> None: ...

    def resume_reading(self) -> None: ...


class Conversation(Protocol):
    """The full screen, plain lines or JSON, for one client."""

    def receive(self, data: bytes) -> None:
        """Take what the client sent. No bytes means that it will send no more."""

    def resize(self, window: Window) -> None: ...

    def end(self, why: Words | None) -> None:
        """Make `run` return soon, with any last words to the player."""

    async def run(self) -> int:
        """Returns an exit status, or raises `Refusal` with why it could not do its job."""
