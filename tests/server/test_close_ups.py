"""A round's photos on the phone of someone who plays in a terminal."""

import re

import aiohttp
import pytest

from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.session import commands as c
from gamenight.engine.session.ways_in import pictures_link
from gamenight.server.config import WebConfig
from tests.support.browser import assert_accessible, open_page
from tests.support.evening import in_phase, play_until, seen
from tests.support.games import games_with
from tests.support.process import SAMPLES


@pytest.fixture
async def people(serve, tmp_path):
    pack = read_pack(SAMPLES / "pack-1", tmp_path / "cache", lambda *_: None)
    web = await serve(web=WebConfig(0), offered=games_with(packs=[pack]))
    return web.evening.table(categories=["our-holidays"], first=0)


async def get(url):
    async with aiohttp.ClientSession() as http, http.get(url) as response:
        assert not response.cookies
        return response.status, await response.read()


async def photos_at(link):
    _, page = await get(link)
    return [f"{link}/{x}" for x in re.findall(r'<img src="/see/[^"]*/(\w+)"', page.decode())]


@pytest.mark.slow
async def test_the_page_follows_the_game_and_its_player_keeps_their_seat(people, browser):
    ben = people[1]
    page = await open_page(browser, pictures_link(ben))
    await page.get_by_text("The pictures come here when they are dealt.").wait_for()
    play_until(people, in_phase("Placing"))
    for picture in seen(ben).match.view.phase.pictures:
        await page.locator("figcaption", has_text=picture.caption).wait_for()
    await page.evaluate("Promise.all([...document.images].map((each) => each.decode()))")
    await assert_accessible(page)
    assert (seen(ben).seat, seen(ben).my_move, len(seen(ben).seats)) == (1, True, 3)


async def test_a_link_shows_nothing_once_its_player_has_left_and_cannot_be_guessed(people):
    play_until(people, in_phase("Placing"))
    link, others = pictures_link(people[1]), pictures_link(people[2])
    photos = await photos_at(link)
    assert [(await get(each))[1][:2] for each in photos] == [b"\xff\xd8"] * 4
    guessed = link[:-1] + ("b" if link.endswith("a") else "a")
    assert (await get(guessed))[0] == 404
    people[1].do(c.Leave())
    assert [(await get(each))[0] for each in (link, photos[0], others)] == [404, 404, 200]


async def test_a_photo_is_served_only_while_it_is_on_the_table(people):
    play_until(people, in_phase("Placing"))
    earlier = set(await photos_at(link := pictures_link(people[1])))
    for phase in ("Choosing", "Placing"):
        play_until(people, in_phase(phase))
    gone = earlier - set(await photos_at(link))
    assert {(await get(each))[0] for each in gone} == {404}
