"""What a game gives the screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from textual.geometry import Region

from gamenight.engine.art import Art
from gamenight.engine.game import Action, View
from gamenight.engine.play.view import MatchView
from gamenight.engine.story import Line
from gamenight.tui.shell import Shell
from gamenight.tui.theme import EVENING, Palette
from gamenight.tui.widgets.animation import Animation
from gamenight.tui.widgets.canvas import Canvas
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.roster import Roster, roster_of

Frame = TypeVar("Frame")


class Board(ABC, Generic[View, Action, Frame]):
    """One match on one screen. It draws a seat's view and turns keys into actions."""

    theme: ClassVar[Palette] = EVENING
    cover: ClassVar[Art]
    """The picture on the game's box."""
    help: ClassVar[str]
    """How to play, in one screen."""

    def __init__(
        self, shell: Shell, match: MatchView[View, Action], act: Callable[[Action], None]
    ) -> None:
        self.shell, self.match, self.act = shell, match, act
        self.animation: Animation[Frame] = Animation(shell.clock)

    @property
    def view(self) -> View:
        return self.match.view

    @property
    def roster(self) -> Roster:
        return roster_of(self.match.members)

    @property
    def still(self) -> bool:
        return self.shell.connection.profile.reduced_motion

    def show(self, match: MatchView[View, Action]) -> None:
        earlier, self.match = self.match, match
        self.follow(earlier)

    def follow(self, earlier: MatchView[View, Action]) -> None:
        """Take in a new view: queue its frames, and drop what no longer applies."""

    @abstractmethod
    def draw(self, canvas: Canvas, box: Region) -> None: ...

    @abstractmethod
    def keys(self) -> Sequence[Key]: ...

    @abstractmethod
    def draw_ending(self, canvas: Canvas, box: Region) -> None: ...

    def lingering(self) -> bool:
        """Whether it is still showing something that came before the present view."""
        return self.animation.frame is not None

    # The words are the model's. A board that is behind its view says what fits what it shows.

    def prompt(self) -> Line:
        return self.match.game.prompt(self.match.turn)

    def heading(self) -> str:
        return self.match.game.heading(self.view)

    def hint(self) -> Line:
        return self.match.game.hint(self.match.turn)

    def editor(self) -> Editor | None:
        return None


AnyBoard = Board[Any, Any, Any]
