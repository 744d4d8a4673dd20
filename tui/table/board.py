"""What a game gives the screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from textual.geometry import Region

from gamenight.engine.art import Art
from gamenight.engine.story import Line, listed
from gamenight.engine.table.view import TableView
from gamenight.tui.shell import Shell
from gamenight.tui.widgets.animation import Animation
from gamenight.tui.widgets.canvas import Canvas
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.roster import Roster, roster_of
from gamenight.tui.widgets.theme import EVENING, Theme

View = TypeVar("View")
Frame = TypeVar("Frame")


class Board(ABC, Generic[View, Frame]):
    """One match on one screen. It draws a seat's view and turns keys into actions."""

    theme: ClassVar[Theme] = EVENING
    cover: ClassVar[Art]
    """The picture on the game's box."""
    help: ClassVar[str]
    """How to play, in one screen."""

    def __init__(self, shell: Shell, table: TableView, act: Callable[[Any], None]) -> None:
        self.shell, self.table, self.act = shell, table, act
        self.shared = False
        """Whether several players sit at this terminal."""
        self.animation: Animation[Frame] = Animation(shell.clock)

    @property
    def view(self) -> View:
        view: View = self.table.view
        return view

    @property
    def roster(self) -> Roster:
        return roster_of(self.table.members)

    @property
    def still(self) -> bool:
        return self.shell.connection.profile.reduced_motion

    def show(self, table: TableView) -> None:
        earlier, self.table = self.table, table
        self.follow(earlier)

    def follow(self, earlier: TableView) -> None:
        """Take in a new view: queue its frames, and drop what no longer applies."""

    @abstractmethod
    def draw(self, canvas: Canvas, box: Region) -> None: ...

    @abstractmethod
    def keys(self) -> Sequence[Key]: ...

    @abstractmethod
    def prompt(self) -> Line:
        """Whose move it is, and what to do."""

    @abstractmethod
    def draw_ending(self, canvas: Canvas, box: Region) -> None: ...

    def lingering(self) -> bool:
        """Whether it is still showing something that came before the present view."""
        return self.animation.frame is not None

    def secret(self) -> bool:
        """Whether this seat's move must be hidden from others at the same terminal."""
        return False

    def heading(self) -> str:
        return ""

    def hint(self) -> str:
        """A line that teaches the step at hand."""
        return ""

    def editor(self) -> Editor | None:
        return None

    def you(self, ask: str) -> Line:
        """A request to the player, by name if the terminal is shared."""
        if self.shared and self.table.seat is not None:
            return (self.table.seat, f", {ask[0].lower()}{ask[1:]}")
        return (ask,)

    def waiting_for(self, what: str) -> Line:
        waiting = self.table.waiting
        who = listed(waiting) if len(waiting) <= 3 else (f"{len(waiting)} players",)
        away = any(self.roster.is_away(seat) for seat in waiting)
        return ("Waiting for ", *who, f" {what}", " (away)." if away else ".")


AnyBoard = Board[Any, Any]
