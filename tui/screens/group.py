"""A group's own screen: how to get in, how far its tables are, and its menu."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from gamenight.engine.game.controls import Control, Entry
from gamenight.engine.session import ways_in
from gamenight.engine.session.charts import Chart
from gamenight.engine.session.screen import GroupScreen
from gamenight.engine.words.message import Words, say
from gamenight.tui.dialogs.menu import rows_of
from gamenight.tui.dialogs.page import Page
from gamenight.tui.frame.sizes import NARROW, TALL, WIDE
from gamenight.tui.screens.dialogs import paragraphs_of
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.widgets.game_box import Box, GameBox
from gamenight.tui.widgets.menu import Menu
from gamenight.tui.widgets.qr_code import QrCodeView, size_for
from gamenight.tui.widgets.room import whole_or_in_two
from gamenight.tui.widgets.text import Text
from gamenight.tui.widgets.transcript import Transcript

_LEAST_BESIDE_THE_CODE, _LABEL = 44, 14
_WIDEST, _BOX_COLUMNS, _SCROLLBAR = 130, 34, 3
"""As in the stylesheet."""
_SHOWN = (say("On a phone"), say("Friends type"), ways_in.PASSWORD)


class GroupPage(Page):
    BINDINGS: ClassVar = [
        Binding("pageup", "turn(-1)", show=False, priority=True),
        Binding("pagedown", "turn(1)", show=False, priority=True),
    ]

    shown: GroupScreen

    def __init__(self, screen: GroupScreen) -> None:
        super().__init__(screen)
        self._qr_code, self._ways_in = QrCodeView(), Text(id="invitation")
        self._overview, self._menu = Transcript(following=False, id="overview"), Menu()
        self._side = Vertical(id="side")
        self._prompt, self._box = Text(id="prompt"), GameBox()

    def body(self) -> ComposeResult:
        with Container(id="group"):
            with self._side:
                yield from (self._qr_code, self._box)
            with Vertical(id="beside"):
                yield self._ways_in
                yield self._overview
                yield self._menu
        yield self._prompt

    def take_in(self) -> None:
        shown, app, size = self.shown, self.app, self.app.size
        link = shown.qr_code.link if shown.qr_code and not app.display_kind.ascii_only else ""
        code = size_for(link) if link else size
        fits = size.width - code.width >= _LEAST_BESIDE_THE_CODE and size.height >= code.height + 4
        self._qr_code.show(link if fits else None)
        rows_left = size.height - 8 - (code.height if fits else 0)
        has_charts = any(isinstance(each, Chart) for each in shown.parts)
        with_box = rows_left >= 11 and size.width >= (WIDE if has_charts else NARROW)
        game = shown.game
        self._box.show(Box(game.name, game.about, game.cover, app.palette) if with_box else None)
        beside = max(code.width if fits else 0, _BOX_COLUMNS if with_box else 0)
        self._side.display = bool(beside)
        width = min(size.width, _WIDEST) - beside - 5
        self._ways_in.show_lines(self._invitation(width))
        self._ways_in.display = bool(shown.ways_in.each and (shown.qr_code or size.height >= TALL))
        self._overview.display = bool(shown.parts)
        self._overview.show(list(paragraphs_of(shown, app, width - _SCROLLBAR))[:-1])
        self._menu.show(rows_of(app, self._entries))
        self.set_focus(self._menu)
        line = shown.knock.question if shown.knock else self._menu.help or shown.prompt
        self._prompt.show(
            [(app.text(line), app.palette.accent if shown.knock else app.palette.text)]
        )

    def _entries(self) -> list[Entry]:
        return [*self.shown.controls, *self.shown.menu]

    def _invitation(self, width: int) -> Iterator[list[Span]]:
        text, palette = self.app.text, self.app.palette
        for label, fact in (each for each in self.shown.ways_in.each if each[0] in _SHOWN):
            lead = set_cell_size(text(label), max(_LABEL, cell_len(text(label)) + 1))
            if cell_len(lead + fact) <= width:
                yield [(lead, palette.dim), (fact, palette.strong)]
            else:
                yield from ([(each, palette.strong)] for each in whole_or_in_two(fact, width))

    def keyed_controls(self) -> Sequence[Control]:
        return (*(self.shown.knock.answers if self.shown.knock else ()), *self.shown.shortcuts)

    def status(self) -> list[Words]:
        member = self.app.session.in_group.member if self.app.session.in_group else None
        return [say("Hello, {name}", name=member.name)] if member else []

    def action_turn(self, pages: int) -> None:
        self._overview.turn(pages)
