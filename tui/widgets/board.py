"""What a game gives the screen."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from textual import events, getters
from textual.widget import Widget

from gamenight.engine.game import Action, View
from gamenight.engine.play import prompts
from gamenight.engine.play.animation import Animation
from gamenight.engine.play.view import MatchView
from gamenight.engine.story import Line
from gamenight.tui.player_app import PlayerApp
from gamenight.tui.theme import EVENING, Palette
from gamenight.tui.widgets.key_bar import Keyed
from gamenight.tui.widgets.roster import Roster, roster_of

Frame = TypeVar("Frame")


class Board(Keyed, Widget, Generic[View, Action, Frame], can_focus=True):
    """One match on one screen. It composes the game's widgets, and binds keys to its actions."""

    app = getters.app(PlayerApp)

    PALETTE: ClassVar[Palette] = EVENING
    HELP: ClassVar[str]
    """How to play, in one screen."""
    BLANK = True
    FOCUS_ON_CLICK = False

    def __init__(self, match: MatchView[View, Action], act: Callable[[Action], None]) -> None:
        super().__init__()
        self.act = act
        self.start_from(match)

    @property
    def view(self) -> View:
        return self.match.view

    @property
    def roster(self) -> Roster:
        return roster_of(self.match.members)

    @property
    def still(self) -> bool:
        return self.app.connection.profile.reduced_motion

    def start_from(self, match: MatchView[View, Action]) -> None:
        """Show a view that does not follow from the last."""
        self.match = match
        self.animation: Animation[Frame] = Animation(self.app.connection.clock)

    def move_to(self, match: MatchView[View, Action]) -> None:
        """Take in the next view: queue its frames, and drop what no longer applies."""
        self.match = match

    def advance(self) -> None:
        """Bring the animation up to now."""
        self.app.alarm.set(self.animation.advance())

    def present(self, *, ending: bool) -> None:
        """Hand each widget what it is to show."""
        raise NotImplementedError

    def lingering(self) -> bool:
        """Whether it is still showing something that came before the present view."""
        return self.animation.frame is not None

    # The words are the model's. A board that is behind its view says what fits what it shows.

    def prompt(self) -> Line:
        return prompts.in_play(self.match)

    def heading(self) -> str:
        return self.match.game.heading(self.view)

    def spotlight(self) -> Line:
        return self.match.game.spotlight(self.view)

    def hint(self) -> Line:
        return self.match.game.hint(self.match.turn)

    # It looks the same with and without the focus, so its pictures need not be sent again.

    def on_focus(self, event: events.Focus) -> None:
        event.prevent_default()

    def on_blur(self, event: events.Blur) -> None:
        event.prevent_default()


AnyBoard = Board[Any, Any, Any]
