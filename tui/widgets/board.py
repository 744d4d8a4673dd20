"""One match on one screen. A board hands each widget its part, and each key to its control."""

from functools import cache
from pkgutil import resolve_name
from string import ascii_lowercase, digits
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from textual import events, getters
from textual.binding import Binding
from textual.widget import Widget

from gamenight.engine import faults
from gamenight.engine.game.controls import Control
from gamenight.engine.game.game import AnyGame, Game
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.scene import Scene
from gamenight.engine.words.message import Words, say, say_in
from gamenight.engine.words.refusal import Refusal
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.theme import EVENING, Palette
from gamenight.tui.widgets.group import SeeThrough
from gamenight.tui.widgets.key_bar import Key, Keyed
from gamenight.tui.widgets.roster import Roster, roster_of

Parts = TypeVar("Parts")
Part = TypeVar("Part")

_CONFIRMING = ("enter", "space")
_KEYS = (*digits, *ascii_lowercase, *_CONFIRMING, "backspace")


class Drawn(NamedTuple, Generic[Part]):
    """What a widget is given: a part, and the people and the language to draw it with."""

    part: Part
    roster: Roster
    lit: Control | None = None
    """The control that the arrow keys are on."""

    def is_lit(self, control: Control | None) -> bool:
        return control is not None and control == self.lit


class Board(Keyed, SeeThrough, Generic[Parts], can_focus=True):
    app = getters.app(PlayerApp)

    PALETTE: ClassVar[Palette] = EVENING
    HOW_TO_PLAY: ClassVar[Words | None] = None
    """It fits one screen. With none, the help is the game's rules."""
    FOCUS_ON_CLICK = False
    BINDINGS: ClassVar = [
        *(Binding(key, f"use('{key}')", show=False) for key in _KEYS),
        Binding("left,up", "move(-1)", show=False),
        Binding("right,down", "move(1)", show=False),
    ]

    ending_pane: Widget | None = None
    """What takes the keys once the game is over, if its ending scrolls."""

    def __init__(self, presenter: AnyPresenter, scene: Scene[Parts]) -> None:
        super().__init__()
        self.presenter, self.scene = presenter, scene
        self._cursor: int | None = None
        self.make_widgets()

    def make_widgets(self) -> None:
        raise NotImplementedError

    def follow(self, presenter: AnyPresenter, scene: Scene[Parts]) -> None:
        if scene.step != self.scene.step:
            self._cursor = None
        self.presenter, self.scene = presenter, scene

    def present(self, parts: Parts, /) -> None:
        """Hand each widget its part."""
        raise NotImplementedError

    @property
    def roster(self) -> Roster:
        return roster_of(self.presenter.match.seats, self.app.language)

    def drawn(self, part: Part | None, *, lit: bool = False) -> Drawn[Part] | None:
        return None if part is None else Drawn(part, self.roster, self.lit if lit else None)

    # Keys

    @property
    def lit(self) -> Control | None:
        picks = self.scene.picks
        return picks[self._cursor % len(picks)] if picks and self._cursor is not None else None

    def control_for(self, key: str) -> Control | None:
        """A control's own key comes first, then the lit control, and then its other keys."""
        having = [each for each in self.scene.controls if key in each.keys]
        own = [each for each in having if each.key == key and not each.why_not]
        lit = [self.lit] if self.lit and key in _CONFIRMING else []
        return next(iter([*own, *lit, *having]), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "use", (str(key),):
                return bool(self.control_for(key) or (key == "enter" and self.scene.picks))
            case "move", _:
                return bool(self.scene.picks)
        return not self.presenter.animating

    def footer_keys(self) -> list[Key]:
        usable = (each for each in self.scene.controls if each.keys and not each.why_not)
        keys = [Key(each.key, each.verb) for each in usable if each.verb]
        if self.lit and self.control_for("enter") == self.lit:
            keys.append(Key("enter", self.lit.verb or say_in("key", "confirm")))
        return keys + super().footer_keys()

    def action_use(self, key: str) -> None:
        if not (control := self.control_for(key)):
            raise Refusal(say("Pick one first: by its key, the arrows or the mouse."))
        self.app.use(control)

    def action_move(self, by: int) -> None:
        self._cursor = min(0, by) if self._cursor is None else self._cursor + by

    # It looks the same with and without the focus, so its pictures need not be sent again.

    def on_focus(self, event: events.Focus) -> None:
        event.prevent_default()

    def on_blur(self, event: events.Blur) -> None:
        event.prevent_default()


AnyBoard = Board[Any]


def board_for(game: AnyGame) -> type[AnyBoard]:
    return _board_called(game.terminal_board)


@cache
def _board_called(name: str) -> type[AnyBoard]:
    """The home screen asks for every game's, so a broken one must not take it down."""
    try:
        board: type[AnyBoard] = resolve_name(name)
    except Exception as error:
        faults.report(f"Loading {name}", error)
        board = resolve_name(Game.terminal_board)
    return board
