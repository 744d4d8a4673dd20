"""Table talk: the panel with all of it, and the footnote with what is new."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from gamenight.engine.game.controls import Close, Control
from gamenight.engine.session import prompts
from gamenight.engine.session.screen import OpenReplay, TableScreen
from gamenight.engine.session.table_menus import SAY
from gamenight.engine.table.chat import Reaction
from gamenight.engine.table.record import Remark, speaker
from gamenight.engine.words.fields import REMARK_CELLS
from gamenight.engine.words.message import Words, say, sentences
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.sizes import CRAMPED, ROOMY
from gamenight.tui.frame.theme import HINT, Palette, colour_of
from gamenight.tui.terminal.canvas import Ink, Span
from gamenight.tui.widgets.key_bar import Keyed, key_label
from gamenight.tui.widgets.text import Text
from gamenight.tui.widgets.text_field import TextField
from gamenight.tui.widgets.transcript import Paragraph, Transcript

_MOST_REACTIONS, _ROOMY_LINES = 4, 3


def _remark_spans(remark: Remark, app: PlayerApp) -> tuple[Span, ...]:
    name = app.text(speaker(remark.name, remark.seat))
    return (f"{name}: ", _ink_of(remark.seat, app.palette)), (remark.text, app.palette.text)


def _reaction_spans(reaction: Reaction, app: PlayerApp) -> tuple[Span, ...]:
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
        said = [Paragraph(_remark_spans(remark, self.app)) for remark in chat]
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


class Footnote(Text):
    """Under a table's prompt: new remarks and reactions for a while, or else a tip."""

    app = getters.app(PlayerApp)

    def follow(self, shown: TableScreen, *, typing: bool) -> None:
        height = self.app.size.height
        text = partial(self.app.language.text, names=shown.table.names)
        lines = [[(tip, HINT)]] if (tip := text(self._tip(shown))) else []
        if shown.announcement and not shown.knock:
            lines.append([(text(shown.announcement), self.app.palette.accent)])
        lines += [list(_remark_spans(remark, self.app)) for remark in shown.remarks]
        if felt := shown.reactions[-_MOST_REACTIONS:]:
            lines.append([span for each in felt for span in _reaction_spans(each, self.app)])
        self.show_lines(lines[-_ROOMY_LINES if height >= ROOMY else -1 :])
        wanted = bool(lines) or height >= CRAMPED
        self.display = height >= ROOMY or bool(felt) or (wanted and not typing)

    def _tip(self, shown: TableScreen) -> Words | None:
        """There is room for one."""
        table, way_in = shown.table, self.app.session.invitation
        if shown.knock:
            return shown.knock.question
        for missed in (each for each in shown.controls if isinstance(each.request, OpenReplay)):
            by_its_key = say("v shows how it ended.")
            how = by_its_key if missed.keys else say("Esc, then v, shows how it ended.")
            return sentences(missed.label, how)
        if shown.notes or shown.ending or not shown.scene:
            return next(iter(shown.notes), None if shown.scene else prompts.watching(table))
        if way_in and table.seat is None and not shown.hint:
            address = way_in.link(table.code) or way_in.command(table.code)
            return say("Join in: {address}", address=address)
        return shown.hint
