"""Table talk."""

from collections.abc import Sequence
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.message import Message

from gamenight.engine.play import commands as c
from gamenight.engine.table.reactions import Reaction
from gamenight.engine.table.record import Remark
from gamenight.engine.words.text import REMARK_CELLS
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.theme import FIGURES, Palette
from gamenight.tui.terminal.canvas import Ink, Span
from gamenight.tui.widgets.key_bar import Keyed
from gamenight.tui.widgets.text_field import TextField
from gamenight.tui.widgets.transcript import Paragraph, Transcript


def spans_of(remark: Remark, palette: Palette) -> tuple[Span, ...]:
    ink = palette.dim if remark.seat is None else Ink(FIGURES[remark.seat], bold=True)
    return (f"{remark.name}: ", ink), (remark.text, palette.text)


def reaction_spans(reaction: Reaction, palette: Palette) -> tuple[Span, ...]:
    ink = palette.dim if reaction.seat is None else Ink(FIGURES[reaction.seat], bold=True)
    return (reaction.name, ink), (f" {reaction.emoji} {reaction.words}   ", palette.strong)


class ChatPanel(Keyed, Vertical):
    """All that was said, over the foot of the board, and a line to add to it."""

    app = getters.app(PlayerApp)

    BINDINGS: ClassVar = [
        Binding("enter", "send", "send"),
        Binding("up", "scroll(-1)", "scroll"),
        Binding("down", "scroll(1)", "scroll"),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("escape", "close", "close"),
    ]

    class Closed(Message): ...

    def __init__(self) -> None:
        super().__init__()
        self.field = TextField(REMARK_CELLS, placeholder="Say something to the table")
        self._said = Transcript()

    def compose(self) -> ComposeResult:
        yield self._said
        yield self.field

    def show(self, chat: Sequence[Remark]) -> None:
        palette = self.app.palette
        said = [Paragraph(spans_of(remark, palette)) for remark in chat]
        self._said.show(said or [Paragraph((("Nobody has said anything yet.", palette.dim),))])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "scroll" or self._said.max_scroll_y > 0

    def action_scroll(self, lines: int) -> None:
        self._said.scroll_by(lines)

    def action_page(self, pages: int) -> None:
        self._said.turn(pages)

    def action_send(self) -> None:
        if self.field.value.strip():
            self.app.connection.do(c.Say(self.field.value))
        self.app.changed()
        self.app.call_later(self.action_close)  # Their own remark is read before the panel goes.

    def action_close(self) -> None:
        self.field.clear()
        self._said.turn(999)
        self.post_message(self.Closed())
