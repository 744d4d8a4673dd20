"""What a game gives the screen."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from textual import events, getters
from textual.widget import Widget

from gamenight.engine.game import Action, View
from gamenight.engine.play.shown import ShownMatch
from gamenight.engine.play.view import MatchView
from gamenight.engine.presenting.animation import Animation
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.theme import EVENING, Palette
from gamenight.tui.widgets.key_bar import Keyed
from gamenight.tui.widgets.roster import Roster, roster_of

Frame = TypeVar("Frame")


class Board(Keyed, ShownMatch[View, Action], Widget, Generic[View, Action, Frame], can_focus=True):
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
    def roster(self) -> Roster:
        return roster_of(self.match.members)

    @property
    def still(self) -> bool:
        return self.app.connection.profile.reduced_motion

    def start_from(self, match: MatchView[View, Action]) -> None:
        """Show a view that does not follow from the last."""
        self.match = match
        self.animation: Animation[Frame] = Animation(self.app.connection.clock)

    def advance(self) -> None:
        """Bring the animation up to now."""
        self.app.alarm.set(self.animation.advance())

    def present(self, *, ending: bool) -> None:
        """Hand each widget what it is to show."""
        raise NotImplementedError

    @property
    def lingering(self) -> bool:
        return self.animation.frame is not None

    # It looks the same with and without the focus, so its pictures need not be sent again.

    def on_focus(self, event: events.Focus) -> None:
        event.prevent_default()

    def on_blur(self, event: events.Blur) -> None:
        event.prevent_default()


AnyBoard = Board[Any, Any, Any]
