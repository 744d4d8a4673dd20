"""A player's pages with no terminal: keys in, a canvas out."""

from functools import cache

from gamenight.tui.pictures.cells import render
from gamenight.tui.screens.home import Home
from gamenight.tui.shell import Shell


class Painter:
    """A gallery that paints on the spot."""

    paint = staticmethod(cache(render))

    def get(self, art, columns, rows, display, when_ready):
        return self.paint(art, columns, rows, display.for_pictures)

    def forget(self, when_ready):
        pass


class BareWalls(Painter):
    """A gallery whose pictures never arrive, for tests that draw thousands of frames."""

    def get(self, *_):
        return None


class Screen:
    def __init__(self, connection, size=(80, 24), pictures=False, machine=None):
        self.connection, self.size = connection, size
        self.rings, self.closed = 0, False
        gallery = Painter() if pictures else BareWalls()
        self.shell = Shell(connection, gallery, "true", machine)
        self.shell.window = self
        self.shell.push(Home(self.shell))
        self.draw()

    def repaint(self):
        pass

    def bell(self):
        self.rings += 1

    def close(self):
        self.closed = True

    def draw(self):
        return self.shell.draw(*self.size)

    @property
    def text(self):
        return self.draw().as_text()

    @property
    def words(self):
        """The text with its line breaks and padding folded away."""
        return " ".join(self.text.split())

    def press(self, *keys):
        for key in keys:
            self.shell.press(key)
            self.draw()

    def type(self, text):
        self.press(*text, "enter")

    def click(self, text):
        y, line = next(each for each in enumerate(self.text.splitlines()) if text in each[1])
        self.shell.click(line.index(text), y)

    def settle(self):
        """Let every animation run out."""
        self.draw()
        self.connection.clock.advance(10)
        self.draw()
