"""The home screen, which is also a server's lobby."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from textual.geometry import Region

from gamenight.engine.game import AnyGame
from gamenight.engine.play import lobby_menus
from gamenight.engine.play.entries import Offer
from gamenight.engine.story import counted
from gamenight.tui.dialogs import Choose, Confirm, MenuPage, Reader, column
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.entries import carry_out, items_of, open_submenu
from gamenight.tui.screens.history import history
from gamenight.tui.screens.nearby import NearbyPage
from gamenight.tui.screens.page import Page
from gamenight.tui.screens.table import TablePage
from gamenight.tui.shell import NARROW, Shell
from gamenight.tui.widgets.blocks import lettering
from gamenight.tui.widgets.canvas import Canvas, Span
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.menu import Item, Menu

CREDITS = """
# Credits

Life Style and Life Choice are adapted from the tabletop games of those names. Life Choice was \
designed by Kamil and Maciej.

The sprites in the pictures are Twemoji, copyright Twitter, Inc. and other contributors, under \
CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). They are scaled and set into scenes.
"""


class Home(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._menu = Menu(self._items)
        self._leaving: Page | None = None
        shell.on_interrupt = self._leave

    def catch_up(self) -> None:
        shell = self.shell
        if shell.connection.visit and not any(isinstance(page, TablePage) for page in shell.pages):
            shell.pages[1:] = [TablePage(shell)]

    # What can be done

    def keys(self) -> Sequence[Key]:
        shell, quick = self.shell, lobby_menus.quick_starts(self.shell.connection)
        return [
            *(Key(str(n), partial(carry_out, shell, each)) for n, each in enumerate(quick, 1)),
            *self._menu.keys(),
            Key("y", lambda: shell.push(history(shell)), "history"),
            Key(
                "s",
                partial(open_submenu, shell, lambda: lobby_menus.preferences(shell.connection)),
                "settings",
            ),
            Key("?", self._rules, "rules"),
            Key("q", self._leave, "quit"),
        ]

    def _items(self) -> list[Item]:
        shell, connection = self.shell, self.shell.connection
        items = [self._listed(each) for each in lobby_menus.tables(connection, mine=True)]
        if items:
            items[0] = replace(items[0], key="r")
        if shell.invitation:
            items.append(Item("Open a table", self.choose_game, "n", "invite friends"))
            items += items_of(shell, lambda: lobby_menus.by_code(connection))
        else:
            resuming = shell.local and shell.local.was_hosting
            hosting = "resume your table" if resuming else "they join with ssh"
            items += [
                Item("Play on this terminal", self.choose_game, "n", "pass it around"),
                Item("Host for friends", self.host, "h", hosting),
                Item("Join a game", lambda: shell.push(NearbyPage(shell)), "j", "on this network"),
            ]
        items += items_of(shell, lambda: lobby_menus.about_them(connection))
        return items + [self._listed(each) for each in lobby_menus.tables(connection, mine=False)]

    def _listed(self, offer: Offer) -> Item:
        return Item(offer.label, partial(carry_out, self.shell, offer), value=offer.detail)

    def choose_game(self) -> None:
        items = [
            Item(
                each.label,
                partial(carry_out, self.shell, each),
                str(n),
                each.detail,
                help=each.help,
            )
            for n, each in enumerate(lobby_menus.new_tables(self.shell.connection), 1)
        ]
        self.shell.push(Choose(self.shell, "Open a table", lambda: items, "Which game?"))

    def host(self) -> None:
        async def start() -> None:
            assert self.shell.local
            self.shell.become(await self.shell.local.host())
            self.begin_hosting()

        self.shell.tell("Opening the door…")
        self.shell.run(start)

    def begin_hosting(self) -> None:
        """Go straight on to opening a table, unless there is one to resume."""
        assert self.shell.invitation
        self.shell.tell(self.shell.invitation.access)
        del self.shell.pages[1:]
        if not any(table.mine for table in self.shell.connection.tables()):
            self.choose_game()

    def _rules(self) -> None:
        def read(title: str, text: Callable[[], str]) -> Item:
            return Item(title, lambda: self.shell.push(Reader(self.shell, title, text())))

        items = [read(game.title, game.rules) for game in self.shell.connection.games.values()]
        items.append(read("Credits", lambda: CREDITS))
        self.shell.push(MenuPage(self.shell, "Rules", lambda: items))

    def _leave(self) -> None:
        shell, question = self.shell, ""
        if shell.local and (guests := shell.local.guests()):
            question = f"Quitting cuts off {counted(guests, 'guest')}. Their games are saved."
        elif (table := shell.connection.view()) and table.status == "playing":
            question = "Leave in the middle of the game? Your seat is kept."
        if not question or self._leaving in shell.pages:
            shell.quit()
        else:
            self._leaving = Confirm(shell, question, "Yes, quit", shell.quit)
            shell.push(self._leaving)

    # Drawing

    def status(self) -> str:
        return f"Hello, {self.shell.connection.profile.name}"

    def prompt(self) -> Sequence[Span]:
        if self.shell.local and self.shell.invitation:
            command = self.shell.invitation.command()
            return [("Friends type  ", self.theme.dim), (command, self.theme.strong)]
        return [("New here? Press a game's number to learn it against bots.", self.theme.dim)]

    def draw(self, canvas: Canvas, box: Region) -> None:
        games, narrow = list(self.shell.connection.games.values()), box.width < NARROW
        across = 1 if narrow else 2
        shelves, large = ceil(len(games) / across), box.height >= 32 and box.width >= 110
        card_rows = 9 if large else 5 if shelves > 1 else 7
        box = column(box, 110 if large else 78, 20 + card_rows * shelves)
        y = box.y + 1
        if (large or shelves == 1) and not self.shell.display.ascii_only:
            for game, night in zip(lettering("GAME"), lettering("NIGHT"), strict=True):
                canvas.centred(
                    box, y, [(game, self.theme.accent), (f" {night}", self.theme.strong)]
                )
                y += 1
            y += 1
        width = (box.width + 2) // across - 2
        for number, each in enumerate(games):
            row, place = divmod(number, across)
            card = Region(box.x + place * (width + 2), y + row * (card_rows + 1), width, card_rows)
            self._draw_game(canvas, card, each, str(number + 1))
        y += shelves * (card_rows + 1)
        self._menu.draw(canvas, Region(box.x, y, box.width, box.bottom - y), self.theme)

    def _draw_game(self, canvas: Canvas, card: Region, game: AnyGame, key: str) -> None:
        board, theme = BOARDS[game.key], self.theme
        canvas.fill(card, board.theme.panel)
        picture, words = card.split_vertical(card.height * 2 + (card.height != 7))
        self.shell.picture(canvas, picture, board.cover)
        margin = (card.height - 5) // 2
        words = words.shrink((margin, 1, margin, 1))
        canvas.text(words.x, words.y, game.title, board.theme.accent)
        canvas.paragraph(words.shrink((1, 0, 1, 0)), [(game.blurb, board.theme.text)])
        start = [(f" {key} ", theme.chosen), (" quick start", theme.text)]
        canvas.spans(words.x, words.bottom - 1, start, words.width)
        canvas.clickable(card, key)
