import asyncio
import threading

import pyte
import pytest
from rich.console import Console

from gamenight.engine.art import scene
from gamenight.tui.display import Display, escaped, strip
from gamenight.tui.nearest_colour import of_256
from gamenight.tui.pictures import cells
from gamenight.tui.pictures.gallery import Gallery
from gamenight.tui.widgets.canvas import Canvas, Ink
from tests.support.screen import Screen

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
def test_changed_cells_look_just_as_a_whole_repaint_does(evening, depth):
    def shown(codes):
        screen = pyte.Screen(80, 1)
        pyte.Stream(screen).feed(codes)
        return [c if c.data != " " else (c.bg, c.reverse) for c in screen.buffer[0].values()]

    console, display = Console(color_system="truecolor"), Display(depth)
    for row in map(tuple, Screen(evening.connection("ann"), pictures=True).draw().rows):
        assert shown(escaped(row, display)) == shown(strip(row, display).render(console))
