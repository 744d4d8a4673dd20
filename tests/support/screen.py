"""A player's real app, on a terminal emulator, with no network between them."""

import asyncio
import contextvars
from functools import cache, lru_cache, partial

from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.pilot import Pilot

from gamenight.server.link import Window
from gamenight.server.ssh.terminal import RemoteTerminal
from gamenight.tui.app import GameNightApp
from gamenight.tui.terminal.display import Display
from tests.support.emulator import Emulator, Stream
from tests.support.ssh import eventually

OPEN = []


class Painter:
    """A gallery that paints on the spot."""

    make = staticmethod(cache(lambda order: order.make()))

    def get(self, order, viewer):
        return self.make(order)

    def forget(self, viewer):
        pass


class BareWalls(Painter):
    """A gallery whose pictures never arrive, for tests that draw thousands of frames."""

    def get(self, *_):
        return None


async def open_screen(session, size=(80, 24), pictures=False, depth="true", **options):
    screen, gallery = Screen(session, size), Painter() if pictures else BareWalls()
    make_app = partial(GameNightApp, session, gallery, Display(depth), **options)
    screen.terminal = terminal = RemoteTerminal(screen, make_app, session.clock, Window(*size))
    screen.task = asyncio.create_task(terminal.run(), context=contextvars.Context())
    while not (terminal._app or screen.task.done()):
        await asyncio.sleep(0)
    screen.app, screen.pilot = terminal._app, Pilot(terminal._app)
    OPEN.append(screen)
    await screen.rest()
    return screen


@lru_cache(50_000)
def _look_of(cell):
    return (cell.bg, cell.reverse) if cell.data == " " else cell


async def close_screens():
    while OPEN:
        await OPEN[-1].close()


class Screen:
    """It is also the link that its app writes to."""

    congested = False

    def __init__(self, session, size):
        self.session, self.size = session, size
        self._received, self._unread = bytearray(), bytearray()
        self.emulator = Emulator(*size)
        self._stream = Stream(self.emulator)

    def write(self, data):
        self._received += data
        self._unread += data

    @property
    def received(self):
        return bytes(self._received)

    @received.setter
    def received(self, data):
        self._received = bytearray(data)

    @property
    def closed(self):
        return self.task.done()

    async def close(self):
        OPEN.remove(self)
        self.terminal.end(None)
        assert await self.task == 0

    async def rest(self):
        """Let the app deal with all that has happened, and paint without waiting for its timer."""
        for _ in range(50):
            await self.app.settled()
            if self.app.is_ending or not self.app.is_running:
                await eventually(self.task.done)
                return
            top = self.app.screen
            due = (top._layout_required, top._scroll_required, top._repaint_required)
            if not (any(due) or top._dirty_widgets or top._callbacks):
                return
            top.call_later(top._on_timer_update)
        raise AssertionError("the screen never comes to rest")

    async def _catch_up(self):
        await self.rest()
        self._stream.feed(self._unread)
        self._unread = bytearray()

    async def cells(self):
        await self._catch_up()
        return self.emulator.rows()

    async def looks(self):
        """The cells, without the ink of those that show none."""
        return [list(map(_look_of, row)) for row in await self.cells()]

    async def text(self):
        await self._catch_up()
        return "\n".join(map(str.rstrip, self.emulator.lines_of_text()))

    async def words(self):
        """The text with its line breaks and padding folded away."""
        return " ".join((await self.text()).split())

    async def line(self, number):
        return (await self.text()).split("\n")[number]

    async def send(self, *messages):
        for message in messages:
            self.app.post_message(message)
        await self.rest()

    async def press(self, *keys):
        """All at once, as when they arrive in one packet."""
        named = ((key, None) if key[1:] else (_character_to_key(key), key) for key in keys)
        await self.send(*(events.Key(*key) for key in named))

    async def type(self, text):
        await self.press(*text, "enter")

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def point(self, x, y, *kinds):
        await self.send(*(kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds))

    async def click_at(self, x, y):
        await self.point(x, y, events.MouseDown, events.MouseUp)

    async def find(self, text):
        lines = enumerate((await self.text()).split("\n"))
        found = [(line.index(text), y) for y, line in lines if text in line]
        assert found, await self.text()
        return found[0]

    async def click(self, text):
        await self.click_at(*await self.find(text))

    async def wheel_up(self, text, times=1):
        await self.point(*await self.find(text), *[events.MouseScrollUp] * times)

    async def resize(self, size):
        await self._catch_up()
        self.size = size
        self.emulator.resize(*size[::-1])
        await self.send(events.Resize(Size(*size), Size(*size)))
        self.app.call_later(self.app._check_resize)
        await self.rest()

    async def wait(self, seconds=10):
        """By default, long enough for every animation to run out."""
        await self.rest()
        self.session.clock.advance(seconds)
        await self.rest()
