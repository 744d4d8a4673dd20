"""The dark, the light and the high-contrast theme on pages."""

from pathlib import Path

import pytest

from gamenight.server.web.themes import with_themes
from gamenight.tui.terminal.recolouring import contrast
from tests.support.a_group import a_group
from tests.support.browser import LocalPage, come_in, open_page
from tests.support.evening import GAMES, ON_THE_WEB
from tests.support.scenes import Scenes

SUPPORT = Path(__file__).parents[1] / "support"
BROWSERS = {
    "dark": ({"color_scheme": "dark", "contrast": "no-preference"}, 4.5),
    "light": ({"color_scheme": "light", "contrast": "no-preference"}, 4.5),
    "high-contrast": ({"color_scheme": "light", "contrast": "more"}, 7),
}


async def wears(page, theme):
    await page.locator(f"html[data-theme={theme}]").wait_for(state="attached")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_words_stand_out_in_the_theme_that_the_browser_asks_for(evening, web, browser, game):
    evening.lobby.invitation, scenes = ON_THE_WEB, Scenes(game, 3)
    group = LocalPage(a_group(evening)[0]).parts
    page = await open_page(browser, "about:blank", reduced_motion="reduce")
    await page.add_init_script(path=SUPPORT / "fit.js")
    await page.goto(web.url)
    await page.locator("#too-old").wait_for(state="detached")
    colours = (SUPPORT / "contrast.js").read_text(encoding="utf-8")
    of_each = f"(scenes) => scenes.flatMap((each) => (show(each), ({colours})()))"
    faint = {}
    for theme, (media, least) in BROWSERS.items():
        await page.emulate_media(**media)
        await wears(page, theme)
        found = await page.evaluate(of_each, [group, *scenes.phone.values(), *scenes.tv.values()])
        ratios = {(contrast(ink, paper), name) for ink, paper, name in set(map(tuple, found))}
        assert len(ratios) > 50
        faint |= {(theme, name): ratio for ratio, name in ratios if ratio < least}
    assert faint == {}


@pytest.mark.slow
async def test_a_chosen_theme_overrules_the_browsers_and_lasts(web, browser):
    page = await open_page(browser, web.url, color_scheme="light")
    await wears(page, "light")
    await come_in(page, "Ann")
    await page.get_by_label("Theme").select_option(label="High contrast")
    await wears(page, "high-contrast")
    await page.reload()
    await wears(page, "high-contrast")
    assert not page.faults


def test_any_games_colours_are_recoloured_and_keep_their_hue():
    themed = with_themes("/* Moss, and more */ .moss { --paper: #102010; --other: #102010; }")
    assert "[data-theme=light] .moss {--paper: #e8ffe8;}" in themed
