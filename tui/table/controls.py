"""The keys and pages that lead to a table's menus."""

from collections.abc import Callable
from functools import partial

from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus, prompts
from gamenight.engine.play.entries import Entry, Submenu
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.play.view import TableView
from gamenight.tui.dialogs import MenuPage, Reader
from gamenight.tui.screens.entries import items_of, open_submenu
from gamenight.tui.shell import Shell
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.menu import Item


class Controls:
    def __init__(self, shell: Shell) -> None:
        self.shell, self.menus = shell, TableMenus(shell.connection)

    @property
    def table(self) -> TableView:
        return self.menus.table

    def missing(self) -> list[str]:
        """The absent players whom the game is waiting for."""
        table = self.table
        return [table.names[seat] for seat in table.waiting if table.members[seat].missing]

    def deal_with_missing(self) -> None:
        def find(name: str = self.missing()[0]) -> Submenu | None:
            names = self.table.names
            return self.menus.player(names.index(name)) if name in names else None

        open_submenu(self.shell, find)

    def keys_for(self, kind: type, key: str) -> list[Key]:
        return [
            Key(key, partial(self.shell.connection.do, offer.command), offer.label.lower())
            for offer in self.menus.beside_the_game()
            if isinstance(offer.command, kind)
        ]

    def keys_afterwards(self) -> list[Key]:
        connection = self.shell.connection
        keys: dict[str, tuple[c.Command, str]] = {
            "r": (c.Start(), "rematch"),
            "g": (c.Reopen(), "change game or options"),
            "q": (c.Leave(), "leave"),
        }
        return [
            Key(key, partial(connection.do, command), label)
            for key, (command, label) in keys.items()
            if self.table.hosting or connection.allows(command)
        ]

    def open_menu(self, show_help: Callable[[], None]) -> None:
        def entries() -> list[Entry]:
            return [lobby_menus.preferences(self.shell.connection), *self.menus.any_time()]

        def items() -> list[Item]:
            found = [Item("How to play", show_help, "?")]
            if self.shell.invitation:
                found.append(Item("Invite friends, and how to come back", self._invite, "i"))
            return found + items_of(self.shell, entries)

        self.shell.push(MenuPage(self.shell, "Menu", items, self.table.game.title))

    def _invite(self) -> None:
        facts = prompts.invitation(self.shell.connection, self.table)
        text = "\n\n".join(f"# {heading}\n{fact}" for heading, fact in facts.items())
        self.shell.push(Reader(self.shell, "Invite friends", text))
