"""A page: something that fills the screen and answers keys."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.geometry import Region

from gamenight.tui.theme import Palette
from gamenight.tui.widgets.canvas import Canvas, Span
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.keys import Key

if TYPE_CHECKING:
    from gamenight.tui.shell import Shell


class Page(ABC):
    """A page is drawn whole each time. Only the cells that changed reach the terminal."""

    title = "gamenight"

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.theme: Palette = shell.theme

    @abstractmethod
    def draw(self, canvas: Canvas, box: Region) -> None: ...

    @abstractmethod
    def keys(self) -> Sequence[Key]: ...

    def catch_up(self) -> None:  # noqa: B027 - most pages have nothing to follow
        """Called on every page of the stack, before each key and each frame."""

    def intercept(self, key: str) -> bool:
        """Take a key before the page's own keys get it."""
        return False

    def status(self) -> str:
        """The right end of the header."""
        return ""

    def prompt(self) -> Sequence[Span]:
        """What to do now."""
        return ()

    def footnote_rows(self, height: int) -> int:
        return 1

    def draw_footnote(self, canvas: Canvas, box: Region) -> None:  # noqa: B027
        """Draw between the prompt and the keys. A notice covers the last row."""

    def editor(self) -> Editor | None:
        """Where typing goes, if anywhere."""
        return None
