"""Table talk."""

from collections.abc import Sequence
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from gamenight.engine.game.controls import Close, Control
from gamenight.engine.session.table_menus import SAY
from gamenight.engine.table.reactions import Reaction
from gamenight.engine.table.record import Remark, speaker
from gamenight.engine.words.fields import REMARK_CELLS
from gamenight.engine.words.message import say
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.theme import Palette, colour_of
from gamenight.tui.terminal.canvas import Ink, Span
from gamenight.tui.widgets.key_bar import Keyed, key_label
from gamenight.tui.widgets.text_field import TextField
from gamenight.tui.widgets.transcript import Paragraph, Transcript


def spans_of(remark: Remark, app: PlayerApp) -> tuple[Span, ...]:
    name = app.text(speaker(remark.name, remark.seat))
    return (f"{name}: ", _ink_of(remark.seat, app.palette)), (remark.text, app.palette.text)


def reaction_spans(reaction: Reaction, app: PlayerApp) -> tuple[Span, ...]:
    name = (app.text(speaker(reaction.name, reaction.seat)), _ink_of(reaction.seat, app.palette))
    return name, (f" {reaction.emoji} {app.text(reaction.words)}   ", app.palette.strong)


def _ink_of(seat: int | None, palette: Palette) -> Ink:
    return palette.dim if seat is None else Ink(colour_of(seat), bold=True)


class ChatPanel(Keyed, Vertical):
    """All that was said, over the foot of the board, and a line to add to it."""

    app = getters.app(PlayerApp)

    BINDINGS: ClassVar = [
        Binding("enter", "send", key_label("send")),
        Binding("up", "scroll(-1)", key_label("scroll")),
        Binding("down", "scroll(1)", key_label("scroll")),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("escape", "close", key_label("close")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.field = TextField(REMARK_CELLS)
        self._said = Transcript()

    def compose(self) -> ComposeResult:
        yield self._said
        yield self.field

    def show(self, chat: Sequence[Remark]) -> None:
        self.field.placeholder = self.app.text(say("Say something to the table"))
        said = [Paragraph(spans_of(remark, self.app)) for remark in chat]
        silence = (self.app.text(say("Nobody has said anything yet.")), self.app.palette.dim)
        self._said.show(said or [Paragraph((silence,))])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "scroll" or self._said.max_scroll_y > 0

    def action_scroll(self, lines: int) -> None:
        self._said.scroll_by(lines)

    def action_page(self, pages: int) -> None:
        self._said.turn(pages)

    def action_send(self) -> None:
        if self.field.value.strip():
            self.app.use(SAY, self.field.value)
        self.app.call_later(self.action_close)  # Their own remark is read before the panel goes.

    def action_close(self) -> None:
        self.field.clear()
        self._said.turn(999)
        self.app.use(Control(say("Close"), Close()))
