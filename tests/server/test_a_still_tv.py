"""The TV is watched for a while, with its animations on and its clock in the test's hands."""

import io
from random import Random

import pytest
import zxingcpp
from PIL import Image

from gamenight.engine.session import commands as c
from tests.support.browser import LocalPage, open_page
from tests.support.evening import GAMES, ON_THE_WEB, Evening, move, play_until, seen
from tests.support.scenes import FIT, LINE, NAMES, Scenes

pytestmark = pytest.mark.slow

_SIZE = (1280, 720)
_SCALE = "document.documentElement.style.getPropertyValue('--scale')"
_ARRIVE = "document.getAnimations().forEach((each) => each.finish())"
_LOOK = """() => ({
    page: document.querySelector("[data-page*='/']")?.dataset.page,
    moving: document.getAnimations().filter((each) => each.playState === "running").length,
    boxes: [...document.querySelectorAll("#top *, main *")].map((x) => x.getBoundingClientRect()),
})"""


@pytest.fixture(scope="module")
def scenes():
    """Of Life Choice for eight, the first with each of these classes; and Life Style's scoring."""
    evening, rng, found = Evening(), Random(0), {}
    evening.lobby.invitation = ON_THE_WEB
    people = evening.table("life-choice", 8, road="Short road", encounters="hard-choices")
    tv = LocalPage(evening.keyless(""), f"/{seen(people[0]).code}/tv")
    while "winner" not in found:
        if seen(people[0]).waiting:
            move(people, rng)
        tv.wait(8)
        for name in ("scene camp", "scene in-the-spotlight", "fork", "homecoming", "winner"):
            if f'class="{name}' in tv.html:
                found.setdefault(name, dict(tv.parts))
    for players in (3, 10, 20):
        people = evening.table("life-style", players)
        tv = LocalPage(evening.keyless(""), f"/{seen(people[0]).code}/tv")
        play_until(people, lambda table: table.match.view.results)
        assert "reveal scored" in tv.html
        found[f"scoring for {players}"] = dict(tv.parts)
    evening.close()
    return found


@pytest.fixture
async def tv(web, browser):
    page = await open_page(browser, "about:blank", _SIZE)
    await page.clock.install(time=0)
    await page.add_init_script(path=FIT)
    await page.goto(web.url)
    await page.locator("#too-old").wait_for(state="detached")
    await page.clock.pause_at(3600)
    return page


async def show(tv, scene):
    await tv.evaluate("parts => show(parts)", scene)


async def test_a_scene_that_has_arrived_stays_still_whatever_the_server_repeats(tv, scenes):
    for name, scene in scenes.items():
        await show(tv, scene)
        await tv.evaluate(_ARRIVE)
        arrived = await tv.evaluate(_LOOK)
        for _ in range(3):
            await tv.clock.run_for(2000)
            assert await tv.evaluate(_LOOK) == arrived, name
            await show(tv, {})
            assert await tv.evaluate(_LOOK) == arrived, name


async def test_a_fork_slides_in_and_the_page_keeps_its_size(tv, scenes):
    await show(tv, scenes["scene camp"])
    sliding = "document.querySelector('.fork button').getAnimations().length"
    arriving = f"parts => (show(parts), [{_SCALE}, {sliding}])"
    assert await tv.evaluate(arriving, scenes["fork"]) == ["1", 1]


async def test_the_qr_code_keeps_its_size_and_scans_on_the_smallest_page(tv, scenes):
    await show(tv, scenes["fork"])
    whole = await tv.locator(".qr").bounding_box()
    await tv.evaluate("document.documentElement.style.setProperty('--scale', 0.72)")
    assert (await tv.locator(".qr").bounding_box())["width"] == pytest.approx(whole["width"], abs=1)
    assert zxingcpp.read_barcodes(Image.open(io.BytesIO(await tv.screenshot())))


async def test_the_winner_and_then_each_traveller_has_the_screen_until_it_is_read(tv, scenes):
    await show(tv, scenes["winner"])
    shown, winner = tv.locator(".traveller:visible"), tv.locator(".winner .name").first
    assert await shown.locator("h2 .name").inner_text() == await winner.inner_text()
    for number in range(1, 9):
        words, seconds = len((await shown.inner_text()).split()), 0
        assert await tv.locator(".tallies li:visible").count() == 8
        while await tv.locator("[data-turns]").get_attribute("data-page") == f"{number}/8":
            await tv.clock.run_for(2000)
            seconds += 2
            assert seconds < 60
        assert words / seconds < 4


async def test_a_homecoming_has_no_more_words_than_can_be_read_in_its_time(tv, scenes):
    await show(tv, scenes["homecoming"])
    assert 5 < len((await tv.locator(".traveller p").inner_text()).split()) <= 45


async def test_a_figure_on_the_map_is_taller_than_a_tile_even_in_a_crowd(tv, scenes):
    await show(tv, scenes["fork"])
    heights = """[...document.querySelectorAll(".walker path")].map((each) =>
        each.getBoundingClientRect().height / each.ownerSVGElement.getScreenCTM().a)"""
    a_tile = 48
    assert min(await tv.evaluate(heights)) > a_tile


async def test_the_theme_lies_beside_the_language_in_the_waiting_room(tv, evening):
    host, _ = evening.table(players=2, start=False)
    await show(tv, LocalPage(evening.keyless(""), f"/{seen(host).code}/tv").parts)
    language, theme = [await each.bounding_box() for each in await tv.locator("#top .row").all()]
    assert theme["y"] == language["y"]
    assert 0 < language["x"] - theme["x"] < 2 * language["width"]


async def test_a_light_page_does_not_show_through_the_map(tv, scenes):
    await tv.emulate_media(color_scheme="light")
    await show(tv, scenes["fork"])
    image = tv.locator("[data-theme=light] .map image")
    assert await image.evaluate("each => getComputedStyle(each).opacity") == "1"


async def test_a_forks_pictures_are_not_cropped_to_strips(tv, scenes):
    await show(tv, scenes["fork"])
    picture = await tv.locator(".fork img").first.bounding_box()
    assert 2 / 3 < picture["width"] / picture["height"] < 3 / 2


@pytest.mark.parametrize("remark", ["Go left!", LINE[:50], LINE], ids=len)
@pytest.mark.parametrize("game", GAMES)
async def test_chat_takes_no_room_from_a_table_of_eight(tv, evening, game, remark):
    people = evening.table(game, NAMES[:8])
    page = LocalPage(evening.keyless(""), f"/{seen(people[0]).code}/tv")
    page.wait(8)
    await show(tv, page.parts)
    await tv.evaluate(_ARRIVE)
    quiet = await tv.evaluate(_LOOK)
    for each in people:
        each.do(c.Say(remark))
    page.wait(0)
    await show(tv, page.parts)
    await tv.evaluate(_ARRIVE)
    assert remark.strip() in await tv.locator("#talk").inner_text()
    assert await tv.evaluate(_LOOK) == quiet


async def test_the_four_places_stay_still_while_guesses_are_shown_in_turn(tv):
    reveals = [x for x in Scenes("life-style", 10).tv.values() if "guesses</p>" in x["play"]]
    await show(tv, max(reveals, key=lambda each: len(each["play"])))
    await tv.evaluate(_ARRIVE)
    places = {}
    for _ in range(12):
        page = await tv.locator(".guesses").get_attribute("data-page")
        places[page] = await tv.locator(".small-cards").bounding_box()
        await tv.clock.run_for(10_000)
    first, *others = places.values()
    assert others
    assert all(each == first for each in others)
