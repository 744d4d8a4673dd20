"""What a phone seems to have kept is kept, through a lost link, an old tab and a wrong code."""

import asyncio
import json

import pytest

from gamenight.engine.art.art import Jpeg
from gamenight.engine.session import commands as c
from tests.server.test_choosing_photos import jpeg, open_the_picker
from tests.support.browser import assert_accessible, come_in, open_page, press, seated
from tests.support.evening import seen
from tests.support.ssh import eventually


@pytest.fixture
async def host(web):
    (host,) = web.evening.table(players=1, start=False)
    host.do(c.SetSharing())
    return host


@pytest.fixture
async def page(web, host, browser):
    return await come_in(await open_page(browser, f"{web.url}/{seen(host).code}"), "Ben")


def sockets_of(web):
    return [each for sockets in web.site.sockets.values() for each in sockets]


async def go_offline(web, page):
    await page.context.set_offline(True)
    for socket in sockets_of(web):
        socket.close()
    await page.locator("html.offline").wait_for(state="attached")


@pytest.mark.slow
async def test_a_caption_typed_offline_arrives_even_if_the_game_has_begun(web, host, page):
    sockets_of(web)[0].tab.session.add_photo(Jpeg.of(jpeg("red", (8, 8))), "")
    await (field := page.locator(".own-photo input")).wait_for()
    await go_offline(web, page)
    await field.fill("Our dog")
    host.do(c.Start())
    await page.context.set_offline(False)
    await eventually(lambda: host.at_table.table.record.brought[0].text == "Our dog")


@pytest.mark.slow
async def test_a_reload_asks_first_while_photos_wait(web, host, page):
    choose = await open_the_picker(page)
    await go_offline(web, page)
    await choose(red=jpeg("red"))
    await page.get_by_text("0 of 1 added").wait_for()
    async with page.expect_event("dialog") as asking:
        reloading = asyncio.create_task(page.evaluate("location.reload()"))
    dialog = await asking.value
    assert dialog.type == "beforeunload"
    await dialog.dismiss()
    await reloading
    await page.context.set_offline(False)
    await eventually(lambda: host.at_table.table.record.brought)


@pytest.mark.slow
async def test_a_friends_code_asks_first_and_the_way_back_outlasts_a_reload(web, host, page):
    (cat := web.evening.keyless("cat")).do(c.Join(seen(host).code, name="Cat"))
    await page.goto(web.url)
    await page.get_by_text("Been here before?").click()
    await page.get_by_label("What is your rejoin code?").fill(cat.rejoin_code)
    await page.keyboard.press("Enter")
    await page.get_by_text("That rejoin code belongs to Cat.").wait_for()
    await assert_accessible(page)
    assert cat.at_table
    async with page.expect_event("load"):
        await press(page, "Yes, I am Cat")
    await page.goto(web.url)
    await page.get_by_text("Hello, Cat").wait_for()
    async with page.expect_event("load"):
        await press(page, "Not Cat? Switch back")
    await page.get_by_text("Hello, Ben").wait_for()
    assert not await page.get_by_text("Switch back").count()


async def test_an_old_tab_that_regains_its_link_leaves_the_seat_to_the_one_in_use(
    web, host, phones
):
    old = await seated(phones(web), code := seen(host).code)
    place = json.loads(old.meta["keep"])
    await old.socket.close()
    in_use = phones(web)
    in_use.page = "second"
    in_use.http.cookie_jar.update_cookies({each.key: each.value for each in old.http.cookie_jar})
    await (await in_use.open(f"/{code}")).shows("Players, 2 of")
    await (await old.open(f"/{code}", place)).shows("in another tab")
    await in_use.catch_up()
    assert "Players, 2 of" in in_use.text
    await old.tap("Resume")
    await in_use.shows("taken over")


async def test_a_page_asks_before_it_gives_away_the_seat_of_someone_who_is_here(web, phones):
    await (host := await phones(web).open()).tap("Come in", "Ann")
    await host.tap("Open a table")
    (ben := web.evening.session("ben")).do(c.Join(code := host.meta["path"][1:]))
    web.evening.keyless("ben").do(c.ClaimSeat(code))
    await host.shows("Ben, who is here. No, keep it for Ben Give Ben their seat .*Start the game")
    await host.tap("Give Ben their seat")
    await host.shows("Ben is still here.* No, go back Yes, give it away")
    assert ben.at_table
    await host.tap("Yes, give it away")
    assert not ben.at_table
