import asyncio
import threading

import pytest

from gamenight.engine.art import scene
from gamenight.tui.display import Display, reducing
from gamenight.tui.nearest_colour import of_256
from gamenight.tui.pictures import cells
from gamenight.tui.pictures.gallery import Gallery
from gamenight.tui.widgets.canvas import Canvas, Ink
from tests.support.screen import open_screen

RED, BLUE = (255, 0, 0), (0, 0, 255)
TENT = scene("sky", "⛺")


async def painted(gallery, *key):
    ready = asyncio.Event()
    if gallery.get(*key, ready.set) is None:
        await ready.wait()
    return gallery.get(*key, ready.set)


@pytest.mark.parametrize(
    ("pixels", "cell"),
    [
        ((RED, RED, BLUE, BLUE), ("▀", 0xFF0000, 0x0000FF, False)),
        ((BLUE, BLUE, BLUE, RED), ("▗", 0xFF0000, 0x0000FF, False)),
        ((RED,) * 4, (" ", 0xFF0000, 0xFF0000, False)),
    ],
)
def test_a_cell_gets_its_best_quadrant_and_two_colours(pixels, cell):
    assert cells.fit(pixels) == cell


def test_a_dark_brown_is_not_reduced_to_red():
    assert (of_256(0x382E29), of_256(0xFFAF5F)) == (236, 215)


async def test_a_picture_is_painted_once_for_all_and_off_the_event_loop(monkeypatch):
    threads, render = [], cells.render
    monkeypatch.setattr(
        cells, "render", lambda *key: threads.append(threading.current_thread()) or render(*key)
    )
    gallery = Gallery()
    one, other = [await painted(gallery, TENT, 18, 9, Display(depth)) for depth in ("true", "256")]
    assert one is other
    assert (len(one), len(one[0]), len(threads)) == (9, 18, 1)
    assert threads[0] is not threading.current_thread()


async def test_the_gallery_is_bounded():
    gallery = Gallery(most_cells=400)
    for columns in (18, 19, 20):
        await painted(gallery, TENT, columns, 9, Display())
    assert gallery.get(TENT, 20, 9, Display(), print)
    assert gallery.get(TENT, 18, 9, Display(), lambda: None) is None


def test_half_a_wide_glyph_is_never_left_on_a_canvas():
    canvas = Canvas(6, 1, 0)
    canvas.text(0, 0, "日本語", Ink(1))
    canvas.text(1, 0, "ab", Ink(1))
    assert canvas.as_text() == " ab 語"


@pytest.mark.parametrize("depth", ["true", "256", "16", "none"])
async def test_every_depth_shows_the_same_words_and_they_can_be_read(evening, depth):
    ann = evening.table(start=False)[0]
    shown = await open_screen(ann, depth=depth)
    assert "Start the game" in await shown.text()
    for cell in (cell for row in await shown.cells() for cell in row if cell.data != " "):
        assert cell.fg != cell.bg or cell.fg == "default"
    x, y = await shown.find("Start the game")
    lit, unlit = (row[x] for row in (await shown.cells())[y : y + 2])
    assert (lit.bg, lit.reverse) != (unlit.bg, unlit.reverse)


def test_a_frame_that_is_written_in_pieces_is_reduced_as_a_whole_one_is():
    """Textual does this on Windows."""

    class Recorder:
        def write(self, data):
            written.append(data)

    frame, written = "\x1b[1;1H" + "\x1b[1;38;2;200;0;0;48;2;0;0;99mab\x1b[0m" * 3000, []
    driver = reducing(Recorder, lambda: Display("256"))()
    for start in range(0, len(frame), 8192):
        driver.write(frame[start : start + 8192])
    assert ";2;" not in "".join(written)
    assert "".join(written).count("ab") == 3000
