"""Finding a game on the LAN."""

import asyncio
from functools import partial

from gamenight.engine.words.message import Verbatim, joined, say
from gamenight.tui.dialogs.ask import Ask
from gamenight.tui.dialogs.menu import MenuScreen
from gamenight.tui.frame.local_controls import NOTHING_NEARBY, LocalControls, Nearby
from gamenight.tui.widgets.menu import Item
from gamenight.tui.widgets.text_field import TextField

_LONGEST_ADDRESS = 260
_LOOKING = say("Looking for games on this network…")


class NearbyScreen(MenuScreen[None]):
    def __init__(self, local: LocalControls) -> None:
        super().__init__(say("Join a game"), self._choices, _LOOKING)
        self._local = local
        self._found: list[Nearby] = []

    def on_mount(self) -> None:
        news: asyncio.Queue[list[Nearby]] = asyncio.Queue()
        self.run_worker(self._local.nearby(news))
        self.run_worker(self._list(news))

    def _choices(self) -> list[Item]:
        games = [
            Item(
                Verbatim(e.name), partial(self._connect, e.address), value=Verbatim(e.address), id=e
            )
            for e in self._found
        ]
        return [*games, Item(say("Type an address"), self._ask, "a")]

    async def _list(self, news: asyncio.Queue[list[Nearby]]) -> None:
        while True:
            self._found = await news.get()
            none_yet = joined("\n", (_LOOKING, NOTHING_NEARBY))
            self.intro = say("Games on this network") if self._found else none_yet
            self.app.changed()

    def _ask(self) -> None:
        question = say("What is the host's address? Add :PORT if it is not 2222.")
        self.app.open(Ask(self.heading, question, TextField(_LONGEST_ADDRESS), self._connect))

    def _connect(self, address: str) -> None:
        self._local.connect_afterwards(address)
        self.app.exit()
