"""Finding a game on the LAN."""

import asyncio
from functools import partial

from gamenight.engine.game.controls import Blank, Control
from gamenight.engine.words.message import Verbatim, joined, say
from gamenight.tui.dialogs.menu import MenuDialog
from gamenight.tui.frame.local_controls import NOTHING_NEARBY, LocalControls, Nearby

_ADDRESS = Blank(say("What is the host's address? Add :PORT if it is not 2222."), 260)
_LOOKING = say("Looking for games on this network…")


class NearbyScreen(MenuDialog):
    def __init__(self, local: LocalControls) -> None:
        super().__init__(say("Join a game"), self._choices, _LOOKING)
        self._local = local
        self._found: list[Nearby] = []

    def on_mount(self) -> None:
        news: asyncio.Queue[list[Nearby]] = asyncio.Queue()
        self.run_worker(self._local.nearby(news))
        self.run_worker(self._list(news))

    def _choices(self) -> list[Control]:
        games = [
            Control(Verbatim(x.name), partial(self._connect, x.address), detail=Verbatim(x.address))
            for x in self._found
        ]
        return [*games, Control(say("Type an address"), self._connect, keys=("a",), blank=_ADDRESS)]

    async def _list(self, news: asyncio.Queue[list[Nearby]]) -> None:
        while True:
            self._found = await news.get()
            none_yet = joined("\n", (_LOOKING, NOTHING_NEARBY))
            self.intro = say("Games on this network") if self._found else none_yet
            self.app.changed()

    def _connect(self, address: str) -> None:
        self._local.connect_afterwards(address)
        self.app.exit()
