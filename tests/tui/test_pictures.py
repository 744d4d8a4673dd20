import asyncio
import io
import os
import re
import weakref
from contextlib import closing
from functools import partial
from typing import NamedTuple

import pytest

from gamenight.engine.art.art import Jpeg, Photo, picture
from gamenight.engine.art.compose import compose
from gamenight.engine.art.worker import WorkerProcess
from gamenight.tui.terminal.abilities import Abilities
from gamenight.tui.terminal.canvas import Canvas, Ink
from gamenight.tui.terminal.display import Display, of_256, reduced, reducing, strip
from gamenight.tui.terminal.pictures import cells
from gamenight.tui.terminal.pictures.gallery import Framed, Gallery, InCells
from tests.support.screen import open_screen

RED, BLUE = (255, 0, 0), (0, 0, 255)
TENT = picture("sky", "⛺")


class Whereabouts(NamedTuple):
    """An order for the number of the process that makes it."""

    name: str

    make = os.getpid

    def weigh(self, made):
        return 100


async def painted(gallery, order, *, stays_on_screen=False):
    ready = asyncio.Event()
    if gallery.get(order, ready.set) is None:
        await ready.wait()
    made = gallery.get(order, ready.set)
    if not stays_on_screen:
        gallery.forget(ready.set)
    return made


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


@pytest.mark.parametrize("environment", [{}, {"WT_SESSION": "1"}])
def test_a_terminal_with_no_name_as_on_windows_is_asked_what_it_can_do(environment):
    assert Abilities(Display.of(environment).term).questions == Abilities("xterm").questions


def test_a_dark_brown_is_not_reduced_to_red():
    assert (of_256(0x382E29), of_256(0xFFAF5F)) == (236, 215)


async def test_a_picture_is_painted_once_for_all_and_in_another_process(gallery):
    orders = [InCells.of(Framed(TENT, 18, 9), Display(d)) for d in ("true", "256")]
    one, other = [await painted(gallery, order) for order in orders]
    assert one is other
    assert (len(one), len(one[0])) == (9, 18)
    assert await painted(gallery, Whereabouts("a")) != os.getpid()


async def test_the_gallery_is_bounded_in_bytes_and_keeps_what_is_on_screen(worker):
    gallery = Gallery(worker, most_bytes=300)
    for name in "abcdef":
        await painted(gallery, Whereabouts(name), stays_on_screen=name == "a")
    assert gallery.bytes == 300
    assert [name for name in "abcdef" if gallery.get(Whereabouts(name), list)] == list("aef")


@pytest.mark.faulty
async def test_a_picture_that_fails_is_logged_once_and_tried_again(gallery, caplog, monkeypatch):
    monkeypatch.setattr("gamenight.tui.terminal.pictures.gallery.RETRY_SECONDS", 0)
    compose(TENT, 40, 40).save(saved := io.BytesIO(), "JPEG")
    attempts = iter((b"no photo", b"still none", saved.getvalue()))
    order = InCells(Framed(Photo(Jpeg("a", lambda: next(attempts))), 4, 2), Display())
    assert [bool(await painted(gallery, order)) for _ in range(3)] == [False, False, True]
    assert caplog.text.count("A picture") == 1


async def test_a_worker_whose_process_dies_starts_another():
    with closing(WorkerProcess()) as worker:
        first = await worker.make(os.getpid)
        with pytest.raises(RuntimeError, match="died"):
            await worker.make(partial(os._exit, 1))
        assert await worker.make(os.getpid) != first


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


async def usual_and_slow(evening, size):
    """The home screen's cells and the bytes of one frame: in 256 colours, and on a slow link."""
    screens = []
    for depth, slow in (("256", False), ("true", True)):
        shown = await open_screen(evening.session("ann"), size, pictures=True, depth=depth)
        shown.app.outbox.is_slow = slow
        await shown.press("?", "escape")
        await shown.rest()
        shown.received = b""
        shown.app.repaint()
        screens.append((await shown.looks(), len(shown.received)))
    return screens


async def test_a_slow_link_gets_the_same_screen_in_256_colours_and_far_fewer_bytes(evening):
    (usual, usual_bytes), (cheap, cheap_bytes) = await usual_and_slow(evening, (140, 40))
    assert cheap == usual
    assert cheap_bytes < 0.8 * usual_bytes


async def test_on_a_slow_link_a_large_screen_has_other_pictures_and_the_same_words(evening):
    def words(rows):
        return [re.findall(r"\w+", "".join(getattr(x, "data", " ") for x in row)) for row in rows]

    (usual, usual_bytes), (cheap, cheap_bytes) = await usual_and_slow(evening, (200, 60))
    assert cheap != usual
    assert words(cheap) == words(usual)
    assert cheap_bytes < 0.8 * usual_bytes


@pytest.mark.parametrize(
    ("size", "slow", "has_quadrants"),
    [((40, 20), True, True), ((60, 30), False, True), ((60, 30), True, False)],
)
def test_only_a_large_picture_on_a_slow_link_is_in_whole_cells(size, slow, has_quadrants):
    display = Display().for_a_slow_link("screen") if slow else Display()
    drawn = InCells.of(Framed(TENT, *size), display).make()
    assert (len(drawn[0]), len(drawn)) == size
    assert any(cell[0] != " " for row in drawn for cell in row) == has_quadrants
    assert len({cell[2] for row in drawn for cell in row}) > 20


def test_a_row_that_was_shown_is_freed_without_the_collector():
    row = strip.__wrapped__((("x", 1, 0, False),) * 3)
    assert [each.text for each in row.divide([1, 3])] == ["x", "xx"]
    assert row.divide([3]) == [row]
    alive = weakref.ref(row)
    del row
    assert alive() is None


def test_a_block_whose_two_shades_become_one_is_sent_as_a_blank():
    block = "\x1b[38;2;254;215;95;48;2;255;214;95m▌\x1b[0m"
    assert reduced(block, Display("256")) == "\x1b[48;5;221m \x1b[m"
    assert "▌" in reduced(block, Display("true"))


@pytest.mark.parametrize("repeats", [3000, 4096])
def test_a_frame_that_is_written_in_pieces_is_reduced_as_a_whole_one_is(repeats):
    """Textual does this on Windows."""

    class Recorder:
        def write(self, data):
            written.append(data)

        def flush(self):
            pass

    frame, written = "\x1b[1;38;2;200;0;0;48;2;0;0;9mab\x1b[0m" * repeats, []
    driver = reducing(Recorder, lambda codes: reduced(codes, Display("256")))()
    for start in range(0, len(frame), 8192):
        driver.write(frame[start : start + 8192])
    driver.flush()
    assert ";2;" not in "".join(written)
    assert "".join(written).count("ab") == repeats
