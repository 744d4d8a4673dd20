"""The dark, the light and the high-contrast theme in a terminal."""

import pytest

from gamenight.engine.session import commands as c
from gamenight.engine.words.refusal import Refusal
from gamenight.tui.terminal.key_parser import Answer, KeyParser
from gamenight.tui.terminal.recolouring import channels, contrast, is_light
from tests.support.a_group import a_group
from tests.support.evening import ON_THE_WEB, finish, in_phase, play_until, seen
from tests.support.picture import colour_of
from tests.support.screen import open_screen
from tests.tui.test_snapshots import MOMENTS

LEAST = {"dark": 4.5, "light": 4.5, "high-contrast": 7}
LEAST_OF_SIXTEEN = 3
"""Each terminal has its own sixteen colours."""
WHITE = "\x1b]11;rgb:ffff/ffff/ffff"


def colours(cell):
    return [int(colour_of(each, "000000")[1:], 16) for each in (cell.fg, cell.bg)]


async def in_theme(screen, theme, depth="true"):
    screen.session.do(c.SetPreferences({"theme": theme, "colours": depth}))
    screen.app.changed()
    return [cell for row in await screen.cells() for cell in row]


async def main_screens(evening, game):
    yield await open_screen(evening.session("zed"))
    yield await open_screen(a_group(evening, ["Gus", "Hal"])[0])
    people = evening.table(game, 3, start=False)
    screens = [await open_screen(each) for each in people]
    yield screens[0]
    people[0].do(c.Start())
    for moment in MOMENTS[game].values():
        play_until(people, moment)
        await (mover := screens[seen(people[0]).waiting[-1]]).wait()
        yield mover
    finish(people)
    await screens[0].wait(60)
    yield screens[0]


@pytest.mark.parametrize("game", MOMENTS)
async def test_words_stand_out_from_their_paper_in_every_theme(evening, game):
    kinds = [("dark", "true")]
    kinds += [(x, depth) for x in ("light", "high-contrast") for depth in ("true", "256", "16")]
    lowest = dict.fromkeys(kinds, (21, None))
    async for screen in main_screens(evening, game):
        for kind in kinds:
            letters = {cell for cell in await in_theme(screen, *kind) if cell.data.isalnum()}
            worst = min((contrast(*colours(cell)), str(cell)) for cell in letters)
            lowest[kind] = min(lowest[kind], worst)
    for (theme, depth), (ratio, cell) in lowest.items():
        assert ratio >= (LEAST_OF_SIXTEEN if depth == "16" else LEAST[theme]), (theme, depth, cell)


def test_contrast_is_wcags():
    assert contrast(0x000000, 0xFFFFFF) == pytest.approx(21)
    assert contrast(0xFFFFFF, 0x767676) == pytest.approx(4.54, abs=0.01)


async def test_pictures_and_the_qr_code_keep_their_colours(evening):
    async def drawings(screen, theme):
        cells = await in_theme(screen, theme)
        return [cell for cell in cells if cell.data in "▀▄▚▘▝▖▗"], sum(
            x.bg == "000000" for x in cells
        )

    evening.lobby.invitation = ON_THE_WEB
    people = evening.table("life-style", 3, start=False)
    screen = await open_screen(people[0], pictures=True)
    assert "Scan to join" in await screen.text()
    assert await drawings(screen, "light") == await drawings(screen, "dark")
    people[0].do(c.Start())
    play_until(people, in_phase("Placing"))
    await screen.wait()
    assert (await drawings(screen, "dark"))[0]
    assert await drawings(screen, "light") == await drawings(screen, "dark")


@pytest.mark.parametrize("end", ["\x07", "\x1b\\"])
def test_the_background_is_never_taken_for_keys_wherever_it_is_cut(end):
    answer = WHITE + end
    for cut in range(len(answer)):
        parser = KeyParser()
        (heard,) = [*parser.feed(answer[:cut]), *parser.feed(answer[cut:])]
        assert isinstance(heard, Answer)
        assert heard.text == answer


@pytest.mark.parametrize(
    ("theme", "answer", "light"),
    [
        ("auto", WHITE, True),
        ("auto", "\x1b]11;rgb:F/F/d", True),
        ("auto", "\x1b]11;rgb:00ff/2b2b/3636", False),
        ("auto", "\x1b]11;white", False),
        ("dark", WHITE, False),
    ],
)
async def test_only_the_automatic_theme_follows_the_background(evening, theme, answer, light):
    screen = await open_screen(evening.session("ann"))
    await in_theme(screen, theme)
    screen.terminal.receive(f"{answer}\x07".encode())
    assert is_light(colours((await screen.cells())[0][0])[1]) == light


async def test_the_cursor_is_dark_in_the_light_theme(evening):
    screen = await open_screen(evening.session("ann"))
    await screen.press("f", *"QXZ")
    await in_theme(screen, "light")
    x, y = await screen.find("QXZ")
    assert not is_light(colours((await screen.cells())[y][x + 3])[1])


def test_an_unknown_theme_is_refused(evening):
    with pytest.raises(Refusal, match="theme"):
        evening.session("ann").do(c.SetPreferences({"theme": "pink"}))


async def on_the_road(evening, theme, depth):
    people = evening.table("life-choice", 2)
    screen = await open_screen(people[seen(people[0]).waiting[-1]])
    await screen.wait()
    await in_theme(screen, theme, depth)
    return screen


@pytest.mark.parametrize("depth", ["true", "256", "16"])
async def test_a_die_is_one_colour_and_is_seen_in_the_light_theme(evening, depth):
    screen = await on_the_road(evening, "light", depth)
    (x, y), cells = await screen.find("?"), await screen.cells()
    face, page = cells[y][x].bg, cells[y][x - 5].bg
    assert face != page
    for edge in (cells[y - 2][x], cells[y + 2][x]):
        assert {edge.fg, edge.bg} == {face, page}


async def tiles_in(evening, theme, depth):
    """The ink and the paper of a food, a human and a location tile."""
    screen = await on_the_road(evening, theme, depth)
    road = {cell.data: colours(cell) for row in (await screen.cells())[:8] for cell in row}
    return [road[sign] for sign in "♦☻⌂"]


@pytest.mark.parametrize("depth", ["true", "256"])
async def test_the_sign_on_a_tile_stands_out_in_the_light_theme(evening, depth):
    for ink, paper in await tiles_in(evening, "light", depth):
        assert is_light(ink)
        assert contrast(ink, paper) >= 5


@pytest.mark.parametrize("depth", ["true", "256"])
async def test_tiles_are_green_red_and_blue_in_high_contrast(evening, depth):
    tiles = await tiles_in(evening, "high-contrast", depth)
    for (ink, paper), strongest in zip(tiles, (1, 0, 2), strict=True):
        levels = channels(paper)
        assert levels[strongest] > sorted(levels)[1]
        assert contrast(ink, paper) >= LEAST["high-contrast"]
