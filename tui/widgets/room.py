"""The waiting room: who is here, how to invite more, and the host's options."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.cells import cell_len, set_cell_size
from textual import getters
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Region

from gamenight.engine.session import prompts, ways_in
from gamenight.engine.session.view import TableView
from gamenight.engine.words.message import NameOf, Words, say
from gamenight.engine.words.text import cut
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.sizes import NARROW, ROOMY, SMALLEST, TALL, VAST
from gamenight.tui.terminal.canvas import Canvas, Span, width_of
from gamenight.tui.widgets.banner import draw_large
from gamenight.tui.widgets.game_box import Box, GameBox
from gamenight.tui.widgets.menu import Menu, Row
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.qr_code import QrCodeView, size_for
from gamenight.tui.widgets.roster import Roster, roster_of
from gamenight.tui.widgets.text import Text

_PADDING = 4
_LABEL = 14
_BOX_COLUMNS, _BOX_ROWS = (34, 48), 11
"""The stylesheet has the same widths: the usual one, and that for a vast screen."""
_MOST_IN_A_LIST = 10
_CROWD_WIDTH = 48
"""The columns that the stylesheet gives a crowd beside the menu, apart from padding."""


class LargeCode(Painted[str]):
    def paint(self, canvas: Canvas, box: Region, code: str) -> None:
        draw_large(canvas, box.x + 2, box.y, [(" ".join(code), self.app.palette.accent)])


class Room(Horizontal):
    app = getters.app(PlayerApp)

    def __init__(self) -> None:
        super().__init__()
        self.menu, self._invitation, self._people = Menu(), Text(id="invitation"), Text(id="people")
        self._qr_code, self._box, self._code = QrCodeView(), GameBox(), LargeCode()
        self._side = Vertical(self._qr_code, self._box, id="side")
        self._width = 0
        """What is left beside the QR code and the game's box."""

    def compose(self) -> ComposeResult:
        yield self._side
        with Vertical(id="welcome"):
            yield self._code
            yield self._invitation
            with Container(id="company"):
                yield self._people
                yield self.menu

    def show(self, table: TableView, rows: Sequence[Row]) -> None:
        self._show_the_side(table)
        self.set_class(self._width < NARROW, "-stacked")
        self.set_class(len(table.seats) > _MOST_IN_A_LIST, "-crowded")
        has_room = self.app.size.height >= ROOMY and not self.app.display_kind.ascii_only
        is_hosted = self.app.session.invitation is not None and not self.app.session.in_group
        self._code.show(table.code if has_room and is_hosted and table.seat is not None else None)
        self._invitation.show_lines(_invitation_lines(self.app, table, self._width - _PADDING))
        self._people.show_lines(self._who_is_here(table))
        self.menu.show(rows)

    def _show_the_side(self, table: TableView) -> None:
        """The QR code is for the screens that the room sees. It never squeezes the invitation."""
        screen, link = self.app.size, ways_in.qr_link(self.app.session, table)
        is_seen = (table.hosting or table.seat is None) and not table.number
        size = size_for(link) if link and is_seen else screen
        needed = max(SMALLEST.width, _longest_fact(self.app, table) + _PADDING + 1)
        fits = screen.width - size.width >= needed and screen.height >= size.height + 6
        with_code = fits and not self.app.display_kind.ascii_only
        beside = size.width if with_code else 0
        box = _BOX_COLUMNS[screen.height >= VAST]
        rows_left = screen.height - 8 - (size.height if with_code else 0)
        with_box = screen.width - box >= max(needed, NARROW + 1) and rows_left >= _BOX_ROWS
        beside = max(beside, box if with_box else 0)
        self._width = screen.width - beside - bool(beside)
        self._side.display = bool(beside)
        self.set_class(bool(beside), "-with-a-side")
        self._qr_code.show(link if with_code else None)
        game, palette = table.game, self.app.palette
        self._box.show(Box(game.name, game.about, game.cover, palette) if with_box else None)

    def _who_is_here(self, table: TableView) -> Iterator[list[Span]]:
        """In one column beside the menu, or in two above it."""
        roster = roster_of(table.seats, self.app.language)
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
                line += [roster.figure(seat), (name, dim if table.seats[seat].away else ink)]
            yield line
        if not with_names:
            yield roster.spans(say("Last to sit down: {who}", who=NameOf(len(roster) - 1)), dim)


# How to get to a table, in lines that never break a link, a command or a code by chance


def _link_and_command(app: PlayerApp, table: TableView) -> dict[Words, str]:
    if not (way_in := app.session.invitation):
        return {}
    link = ways_in.link_to(app.session, table)
    command = way_in.command(ways_in.word_for(app.session, table))
    return {say("On a phone"): link, say("Friends type"): command}


def _longest_fact(app: PlayerApp, table: TableView) -> int:
    return max(map(cell_len, _link_and_command(app, table).values()), default=0)


def _invitation_lines(app: PlayerApp, table: TableView, width: int) -> Iterator[list[Span]]:
    """A fact that does not fit beside its label goes under it."""
    if not app.session.invitation or table.number:
        yield [(app.text(table.game.about), app.palette.text)]
        return
    facts = {app.text(label): fact for label, fact in _facts(app, table, width).items() if fact[0]}
    columns = max(_LABEL, *(cell_len(label) + 2 for label in facts))
    for label, (fact, ink) in facts.items():
        if columns + cell_len(fact) <= width:
            yield [(set_cell_size(label, columns), app.palette.dim), (fact, ink)]
            continue
        yield [(label, app.palette.dim)]
        yield from ([(each, ink)] for each in whole_or_in_two(fact, width))


def whole_or_in_two(fact: str, width: int) -> tuple[str, ...]:
    """A link or a command that is too long has its last word on a line of its own."""
    before, gap, word = fact.rpartition("/" if "://" in fact else " ")
    return (fact,) if cell_len(fact) <= width else (before + gap, word)


def _facts(app: PlayerApp, table: TableView, width: int) -> dict[Words, Span]:
    """Where rows are scarce, it leaves out what the header and the menu have too."""
    palette, way_in, tall = app.palette, app.session.invitation, app.size.height >= TALL
    assert way_in
    facts: dict[Words, Span] = {}
    if (tall or app.size.width >= NARROW) and not app.session.in_group:
        facts[say("Table code")] = (table.code, palette.accent)
    for label, fact in _link_and_command(app, table).items():
        facts[label] = (fact, palette.strong)
    facts[ways_in.PASSWORD] = (ways_in.password_to_show(app.session), palette.strong)
    tv = (link := ways_in.link_to(app.session, table)) and f"{link}/tv"
    if tall or _LABEL + cell_len(tv) <= width:
        facts[say("On the TV")] = (tv, palette.text)
    if cell_len(way_in.fingerprint) + (0 if tall else _LABEL) <= width:
        facts[say("Host key")] = (way_in.fingerprint, palette.dim)
    if table.seat is not None and app.session.player.rejoin_code:
        reminder = app.text(say("Note your rejoin code: Esc, then r"))
        facts[say("Coming back")] = (reminder, palette.text)
    return facts
