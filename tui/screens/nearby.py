"""Finding a game on the LAN."""

from functools import partial

from gamenight.tui.dialogs import Ask, MenuPage
from gamenight.tui.local_controls import NOTHING_NEARBY, Nearby
from gamenight.tui.shell import Shell
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.menu import Item


class NearbyPage(MenuPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Join a game", self._choices)
        self._found: list[Nearby] = []
        self._look()

    def _choices(self) -> list[Item]:
        return [
            *(
                Item(e.name, partial(self._connect, e.address), value=e.address)
                for e in self._found
            ),
            Item("Type an address", self._ask, "a"),
            Item("Look again", self._look, "l"),
        ]

    def _look(self) -> None:
        async def look() -> None:
            assert self.shell.local
            self._found = await self.shell.local.nearby()
            self.intro = "Games on this network" if self._found else NOTHING_NEARBY

        self.intro = "Looking for games on this network…"
        self.shell.run(look)

    def _ask(self) -> None:
        question = "What is the host's address? Add :PORT if it is not 2222."
        self.shell.push(Ask(self.shell, self.title, question, Editor(260), self._connect))

    def _connect(self, address: str) -> None:
        assert self.shell.local
        self.shell.local.connect_afterwards(address)
        self.shell.quit()
