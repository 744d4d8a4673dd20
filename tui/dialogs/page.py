"""The frame that every screen has: a header, a notice when there is one, and its keys."""

from collections.abc import Sequence
from string import ascii_lowercase, digits
from typing import ClassVar

from rich.cells import cell_len
from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen

from gamenight.engine.game.controls import Close, Control
from gamenight.engine.session.screen import Screen
from gamenight.engine.words.message import Words, joined, say
from gamenight.tui.frame.player_app import Follower, PlayerApp
from gamenight.tui.frame.sizes import SMALLEST, is_too_small, size_classes
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.widgets.group import Group
from gamenight.tui.widgets.key_bar import Key, KeyBar, Keyed, key_label
from gamenight.tui.widgets.text import Text

_KEYS = (
    *digits, *ascii_lowercase, "enter", "space", "tab", "escape", "question_mark",
    "left", "right", "up", "down", "home", "end", "pageup", "pagedown", "backspace",
    "comma", "colon", "exclamation_mark", "less_than_sign", "asterisk",
)  # fmt: skip


class Page(Keyed, Follower, inherit_bindings=False):
    app = getters.app(PlayerApp)

    BLANK = True
    BINDINGS: ClassVar = [Binding(key, f"use('{key}')", show=False) for key in _KEYS]

    def __init__(self, subject: Screen | Words) -> None:
        """It draws one of the session's screens, or else is the terminal's own and has a title."""
        super().__init__()
        self.shown = subject if isinstance(subject, Screen) else None
        self.heading = subject.title if isinstance(subject, Screen) else subject
        self._header, self._notice, self._keys = Text(id="header"), Text(id="notice"), KeyBar()
        self._notice.display = self._is_typing = False

    def body(self) -> ComposeResult:
        yield from ()

    def take_in(self) -> None:
        """Bring the body up to date."""

    def status(self) -> list[Words]:
        """The right end of the header. If they do not all fit, the first ones stay."""
        return []

    def compose(self) -> ComposeResult:
        self.update_classes(size_classes(self.app.size), update=False)
        yield self._header
        with Group(id="body"):
            yield from self.body()
        yield self._notice
        yield self._keys

    def on_mount(self) -> None:
        self.follow()

    def on_screen_resume(self) -> None:
        self.update_classes(size_classes(self.app.size), animate=False)
        self.app.changed()

    def on_resize(self, event: events.Resize) -> None:
        self.update_classes(size_classes(event.size), animate=False)
        self.app.changed()

    def follow(self) -> None:
        if self.app.is_ending:
            return
        self.take_in()
        if self.is_active:
            self._header.show(self._header_spans())
            self._show_notice()
            self._keys.follow()

    # Keys

    def keyed_controls(self) -> Sequence[Control]:
        """In the footer's order. Of two with one key, the first has it."""
        return (*self.shown.controls, *self.shown.shortcuts) if self.shown else ()

    def control_for(self, key: str) -> Control | None:
        return next((each for each in self.keyed_controls() if key in each.keys), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "use" or self.control_for(str(parameters[0])) is not None

    def action_use(self, key: str) -> None:
        if control := self.control_for(key):
            self.app.use(control)

    def footer_keys(self) -> list[Key]:
        listed = [Key(x.key, x.verb) for x in self.keyed_controls() if x.keys and x.verb]
        return listed + super().footer_keys()

    # The frame

    def make_way_for_typing(self, typing: bool) -> None:
        """A notice then leaves the line above the keys in sight."""
        self._is_typing = typing

    def _header_spans(self) -> list[Span]:
        heading, parts = self.app.text(self.heading), list(map(self.app.text, self.status()))
        palette = self.app.palette
        room = self.app.size.width - 2 - cell_len(heading)
        while parts and cell_len(" · ".join(parts)) + 2 > room:
            parts.pop()
        status = " · ".join(parts)
        return [
            (heading, palette.accent),
            (" " * (room - cell_len(status)) + status, palette.dim),
        ]

    def _show_notice(self) -> None:
        notice, size = self.app.notice, self.app.size
        if is_too_small(size):
            advice = say(
                "Too small: {size}. Make this window at least {least}, "
                "or press Ctrl+C twice to leave.",
                size=joined("x", size),
                least=joined("x", SMALLEST),
            )
            notice = (self.app.text(advice), self.app.palette.text)
        if notice:
            self._notice.set_class(self._is_typing, "-raised")
        self._notice.show([notice] if notice else [], hide_if_empty=True)


class Dialog(Page, ModalScreen[None]):
    BINDINGS: ClassVar = [Binding("escape", "close", key_label("back"))]

    def action_close(self) -> None:
        if self.shown:
            self.app.use(Control(self.heading, Close()))
        else:
            self.dismiss(None)
