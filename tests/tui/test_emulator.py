"""The tests' own terminal emulator must show what pyte does."""

from random import Random

import pyte
import pytest

from tests.support.emulator import Emulator, Stream
from tests.support.evening import GAMES
from tests.support.fuzz import NASTY
from tests.support.screen import open_screen

ODDITIES = ("\x1b[4hin\x1b[4l", "\x1b[?5h\x1b[0mx\x1b[?5l", "\x1b]0;\x1b[1m\a", "e\u0301", "y" * 90)


@pytest.mark.parametrize("game", GAMES)
async def test_the_short_cuts_change_no_cell_wherever_the_bytes_are_cut(evening, game):
    screen = await open_screen(evening.table(game, NASTY[3:])[0], pictures=True)
    data, rng = screen.received + "".join((*ODDITIES, *NASTY)).encode(), Random(0)
    ours, theirs = Emulator(80, 24), pyte.Screen(80, 24)
    streams = Stream(ours), pyte.ByteStream(theirs)
    while data:
        length = rng.randrange(1, 200)
        for stream in streams:
            stream.feed(data[:length])
        data = data[length:]
        assert ours.buffer == theirs.buffer
        assert (ours.cursor.x, ours.cursor.y) == (theirs.cursor.x, theirs.cursor.y)
