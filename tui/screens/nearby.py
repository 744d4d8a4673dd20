"""Finding a game on the LAN."""

from functools import partial

from gamenight.engine.words.message import Verbatim, say
from gamenight.tui.dialogs.ask import Ask
from gamenight.tui.dialogs.menu import MenuScreen
from gamenight.tui.frame.local_controls import NOTHING_NEARBY, LocalControls, Nearby
from gamenight.tui.widgets.menu import Item
from gamenight.tui.widgets.text_field import TextField

_LONGEST_ADDRESS = 260


class NearbyScreen(MenuScreen[None]):
    def __init__(self, local: LocalControls) -> None:
        super().__init__(say("Join a game"), self._choices)
        self._local = local
        self._found: list[Nearby] = []

    def on_mount(self) -> None:
        self._look()

    def _choices(self) -> list[Item]:
        games = [
            Item(Verbatim(e.name), partial(self._connect, e.address), value=Verbatim(e.address))
            for e in self._found
        ]
        return [
            *games,
            Item(say("Type an address"), self._ask, "a"),
            Item(say("Look again"), self._look, "l"),
        ]

    def _look(self) -> None:
        async def look() -> None:
            self._found = await self._local.nearby()
            self.intro = say("Games on this network") if self._found else NOTHING_NEARBY
            self.app.changed()

        self.intro = say("Looking for games on this network…")
        self.run_worker(look(), exclusive=True)

    def _ask(self) -> None:
        question = say("What is the host's address? Add :PORT if it is not 2222.")
        self.app.open(Ask(self.heading, question, TextField(_LONGEST_ADDRESS), self._connect))

    def _connect(self, address: str) -> None:
        self._local.connect_afterwards(address)
        self.app.exit()
