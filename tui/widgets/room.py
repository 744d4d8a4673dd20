"""The waiting room: who is here, how to invite more, and the host's options."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.cells import cell_len, set_cell_size
from textual import getters
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical

from gamenight.engine.play import prompts
from gamenight.engine.play.view import TableView
from gamenight.engine.words.message import NameOf, say
from gamenight.engine.words.text import cut
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.sizes import NARROW, SMALLEST, TALL
from gamenight.tui.terminal.canvas import Span, width_of
from gamenight.tui.widgets.menu import Item, Menu
from gamenight.tui.widgets.qr_code import QrCode, size_for
from gamenight.tui.widgets.roster import Roster, roster_of
from gamenight.tui.widgets.text import Text

_LABEL = 14
_MOST_IN_A_LIST = 10
_CROWD_WIDTH = 48
"""The columns that the stylesheet gives a crowd beside the menu, apart from padding."""


class Room(Horizontal):
    app = getters.app(PlayerApp)

    def __init__(self) -> None:
        super().__init__()
        self.menu, self._invitation, self._people = Menu(), Text(id="invitation"), Text(id="people")
        self._qr_code = QrCode()
        self._width = 0
        """What is left beside the QR code."""

    def compose(self) -> ComposeResult:
        yield self._qr_code
        with Vertical(id="welcome"):
            yield self._invitation
            with Container(id="company"):
                yield self._people
                yield self.menu

    def show(self, table: TableView, items: Sequence[Item]) -> None:
        self._show_the_qr_code(table)
        self.set_class(self._width < NARROW, "-stacked")
        self.set_class(len(table.members) > _MOST_IN_A_LIST, "-crowded")
        self._invitation.show_lines(self._how_to_invite(table))
        self._people.show_lines(self._who_is_here(table))
        self.menu.show(items)

    def _show_the_qr_code(self, table: TableView) -> None:
        """The host's screen and a watcher's are the ones that the room can see."""
        screen, link = self.app.size, prompts.qr_link(self.app.connection, table)
        wanted = (
            link and (table.hosting or table.seat is None) and not self.app.display_kind.ascii_only
        )
        size = size_for(link) if wanted else screen
        fits = screen.width - size.width >= SMALLEST.width and screen.height >= size.height + 6
        self._width = screen.width - size.width - 1 if fits else screen.width
        self.set_class(fits, "-with-qr-code")
        self._qr_code.show(link if fits else None)

    def _how_to_invite(self, table: TableView) -> Iterator[list[Span]]:
        palette, connection, size = self.app.palette, self.app.connection, self.app.size
        if not (invitation := connection.invitation):
            yield [(self.app.text(table.game.about), palette.text)]
            return
        facts = {
            say("Table code"): (table.code, palette.accent),
            say("On a phone"): (invitation.link(table.code), palette.strong),
            say("On the TV"): (invitation.link(f"{table.code}/tv"), palette.text),
            say("Friends type"): (invitation.command(table.code), palette.strong),
            say("Host key"): (invitation.fingerprint, palette.dim),
        }
        if size.height < TALL:
            del facts[say("On the TV")]
        if size.width < NARROW and size.height < TALL:  # The header and the menu have these too.
            del facts[say("Table code")], facts[say("Host key")]
        if table.seat is not None and connection.identity.rejoin_code:
            advice = self.app.text(say("Note your rejoin code: Esc, then c"))
            facts[say("Coming back")] = (advice, palette.text)
        labelled = {self.app.text(label): fact for label, fact in facts.items() if fact[0]}
        columns = max(_LABEL, *(cell_len(label) + 2 for label in labelled))
        for label, fact in labelled.items():
            line = [(set_cell_size(label, columns), palette.dim), fact]
            yield line if width_of(line) <= self._width - 4 else [fact]

    def _who_is_here(self, table: TableView) -> Iterator[list[Span]]:
        """In one column beside the menu, or in two above it."""
        roster = roster_of(table.members, self.app.connection.language)
        palette, width = self.app.palette, self._width
        heading = roster.spans(prompts.players(table), palette.accent)
        if table.watchers:
            watching = roster.text(say("+{number} watching", number=len(table.watchers)))
            heading.append((f" {watching}", palette.dim))
        yield heading
        if len(roster) > _MOST_IN_A_LIST:
            yield from self._the_crowd(table, roster)
            return
        across, slot = (2, (width - 4) // 2) if width < NARROW else (1, 0)
        for first in range(0, len(roster), across):
            line: list[Span] = []
            for seat in range(first, min(first + across, len(roster))):
                standing = roster.text(prompts.standing(table, seat))
                entry = [*roster.badge(seat), (f" {standing}", palette.dim)]
                if slot and width_of(entry) >= slot:
                    entry.pop()
                line += [*entry, (" " * (slot - width_of(entry)), palette.dim)]
            yield line

    def _the_crowd(self, table: TableView, roster: Roster) -> Iterator[list[Span]]:
        """Names in columns. Where those would leave the menu no room, figures and the newest."""
        dim, stacked = self.app.palette.dim, self._width < NARROW
        width = self._width - 4 if stacked else _CROWD_WIDTH
        rows = self.app.size.height - 21 if stacked else _MOST_IN_A_LIST
        across = max(width // (roster.widest_badge + 1), ceil(len(roster) / max(1, rows)))
        with_names = width // across >= min(roster.widest_badge + 1, 10)
        across, slot = (across, width // across) if with_names else (width // 3, 3)
        for first in range(0, len(roster), across):
            line: list[Span] = []
            for seat in range(first, min(first + across, len(roster))):
                name, ink = roster.name(seat)
                if with_names and cell_len(name) > slot - 4:
                    name = f"{cut(name, slot - 5)}…"
                name = set_cell_size(f" {cut(name, slot - 4)}", slot - 2)
                line += [roster.figure(seat), (name, dim if table.members[seat].away else ink)]
            yield line
        if not with_names:
            yield roster.spans(say("Last to sit down: {who}", who=NameOf(len(roster) - 1)), dim)
