"""No text or control is clipped, covered or off screen. A phone may scroll; a TV may not."""

import re
from itertools import cycle
from random import Random

import pytest

from gamenight.engine import games
from gamenight.engine.words.languages import language_of, own_names
from tests.support.browser import LocalPage, open_page
from tests.support.evening import GAMES, ON_THE_WEB, Evening, in_phase, move, play_until, seen
from tests.support.matchsticks import Matchsticks
from tests.support.pseudo import pseudo
from tests.support.scenes import FIT, NAMES, Scenes

pytestmark = pytest.mark.slow

PHONES, TVS = ((320, 568), (390, 720), (844, 390), (1280, 720)), ((1280, 720), (1920, 1080))


@pytest.fixture
async def page(web, browser):
    page = await open_page(browser, "about:blank", reduced_motion="reduce")
    await page.add_init_script(path=FIT)
    await page.goto(web.url)
    await page.locator("#too-old").wait_for(state="detached")
    return page


async def misfits(page, scenes, sizes):
    found = {}
    for width, height in sizes:
        await page.set_viewport_size({"width": width, "height": height})
        for number, each in enumerate(await page.evaluate("x => x.map(measure)", scenes)):
            for misfit in each:
                found.setdefault(misfit, f"{width}x{height}, scene {number}")
    return found


@pytest.mark.parametrize(
    ("language", "seats"),
    [("en", min), ("pseudo", min), ("pseudo", max), *((x, max) for x in own_names())],
)
@pytest.mark.parametrize("game", GAMES)
async def test_every_scene_fits(page, game, seats, language):
    scenes = Scenes(
        game,
        seats(games()[game].seats),
        pseudo() if language == "pseudo" else language_of(language),
    )
    assert len(scenes.phone) > 20
    assert len(scenes.tv) > 5
    assert await misfits(page, list(scenes.phone.values()), PHONES) == {}
    assert await misfits(page, list(scenes.tv.values()), TVS) == {}


async def test_a_game_with_no_board_fits(page):
    evening, rng = Evening(offered={"matchsticks": Matchsticks()}), Random(0)
    evening.lobby.invitation = ON_THE_WEB
    people = evening.table("matchsticks", NAMES[:4], matches=14)
    tv = LocalPage(evening.keyless(""), f"/{seen(people[0]).code}/tv")
    shown = {LocalPage(people[0]): [], tv: []}
    while seen(people[0]).waiting:
        move(people, rng)
        for each, scenes in shown.items():
            each.wait(0)
            scenes.append(dict(each.parts))
    evening.close()
    for scenes, sizes in zip(shown.values(), (PHONES, TVS), strict=True):
        assert await misfits(page, scenes, sizes) == {}


@pytest.mark.parametrize(
    ("rule", "misfit"),
    [
        (".caption { white-space: nowrap }", "is clipped"),
        ("#side { margin-top: -4rem }", "is printed over|is under"),
    ],
)
async def test_a_stylesheet_that_spoils_a_scene_is_caught(page, rule, misfit):
    await page.evaluate("rule => document.styleSheets[0].insertRule(rule)", rule)
    found = await misfits(page, list(Scenes("life-style", 2).phone.values()), PHONES[:1])
    assert any(re.search(misfit, each) for each in found)


async def test_all_of_a_decision_is_in_view_on_a_short_phone(page):
    await page.set_viewport_size({"width": 375, "height": 553})
    scenes = [
        each
        for each in Scenes("life-choice", 2, encounters="printed", road=None).phone.values()
        if "Eat it</b>" in each["play"]
    ]
    await page.evaluate(
        "parts => show(parts)", next(each for each in scenes if "my-move" in each["meta"])
    )
    last, footer = [await page.locator(x).last.bounding_box() for x in (".outcomes > *", "footer")]
    assert last["y"] + last["height"] <= footer["y"] + 1


@pytest.mark.parametrize("width", [320, 360, 390])
async def test_the_widest_name_leaves_the_logo_on_one_line(page, evening, width):
    await page.set_viewport_size({"width": width, "height": 844})
    heights = set()
    for name in ("Al", "W" * 12):
        await page.evaluate("parts => show(parts)", LocalPage(evening.session(name)).parts)
        heights.add((await page.locator("#top .logo").bounding_box())["height"])
    assert len(heights) == 1


_MIDDLES = """(selector) => [...document.querySelectorAll(selector)]
    .map((each) => each.getBoundingClientRect())
    .filter((box) => box.width)
    .map((box) => [box.x + box.width / 2, box.y])"""


@pytest.mark.parametrize("players", [3, 10, 20])
async def test_each_guess_lies_under_the_four_places(page, evening, players):
    people = evening.table("life-style", players, advanced=True, first=0)
    tv = LocalPage(evening.keyless(""), f"/{seen(people[0]).code}/tv")
    pages = {LocalPage(people[1]): PHONES, tv: TVS}
    for moment in (in_phase("Revealing"), lambda table: table.match.view.results):
        play_until(people, moment)
        for shown, sizes in pages.items():
            shown.wait(0)
            for width, height in sizes:
                await page.set_viewport_size({"width": width, "height": height})
                await page.evaluate("parts => show(parts)", shown.parts)
                places = await page.evaluate(_MIDDLES, ".small-cards .card")
                guessed = await page.evaluate(_MIDDLES, ".markers > span, .votes")
                assert guessed
                for (x, y), (middle, top) in zip(guessed, cycle(places)):
                    assert x == pytest.approx(middle, abs=4), (width, height)
                    assert y > top
