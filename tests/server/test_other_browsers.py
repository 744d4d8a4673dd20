"""WebKit, browsers that are too old or will open no socket, and screens that would sleep."""

import asyncio
from random import Random

import pytest

from gamenight.engine.session import commands as c
from tests.support import webkit
from tests.support.browser import NAME, NEXT_TAP, TV, come_in, open_page, press
from tests.support.evening import seen
from tests.support.ssh import PATIENCE

pytestmark = pytest.mark.slow

ROUND_IS_OVER = {
    "life-style": lambda view: view.results,
    "life-choice": lambda view: all(each.diary.turns > 2 for each in view.travellers),
}


@pytest.mark.skipif(not webkit.IS_HERE, reason="it needs webkit2gtk-driver and xvfb")
@pytest.mark.parametrize("game", ROUND_IS_OVER)
async def test_a_round_is_played_in_webkit(web, game):
    (ann,), rng = web.evening.table(game, 1, start=False), Random(0)
    url = f"{web.url.replace(NAME, '127.0.0.1')}/{seen(ann).code}"
    async with webkit.webkit(url) as safari, asyncio.timeout(6 * PATIENCE):
        while len(seen(ann).seats) < 2:
            await safari.run("""() => {
                const form = document.querySelector(".stack");
                if (form) { form.elements.text.value = "Ben"; form.lastElementChild.click(); }
            }""")
            await asyncio.sleep(0.2)
        ann.do(c.Start())
        while not ROUND_IS_OVER[game](seen(ann).match.view):
            if seen(ann).my_move:
                ann.act(rng.choice(seen(ann).match.actions))
            await safari.run(f"() => ({NEXT_TAP})()?.click()")
            await asyncio.sleep(0.1)
        shown = await safari.run("() => document.querySelector('main').innerText")
        too_wide = await safari.run("() => document.querySelector('main').scrollWidth > innerWidth")
    assert ("Ben" in shown, too_wide) == (True, False)


async def test_a_browser_that_cannot_parse_the_script_gets_one_line(web, browser):
    page = await open_page(browser, "about:blank")
    await page.route(
        "**/link.js", lambda route: route.fulfill(body="a ?!= b", content_type="text/javascript")
    )
    await page.goto(web.url)
    await page.evaluate("document.getAnimations().forEach(each => each.finish())")
    assert (await page.locator("body").inner_text()).startswith("This browser is too old")
    assert len(page.faults) == 1
    page.faults.clear()


async def test_a_browser_that_opens_no_socket_is_told_what_to_do(web, browser):
    page = await open_page(browser, "about:blank")
    await page.route_web_socket("**/socket?*", lambda socket: asyncio.ensure_future(socket.close()))
    await page.goto(web.url)
    await page.get_by_text("Try another browser").wait_for()
    assert await page.get_by_text("Waiting for the server").is_hidden()


async def test_the_tv_at_localhost_holds_a_wake_lock_and_takes_it_again(web, browser):
    (ann,) = web.evening.table(players=1, start=False)
    page = await open_page(browser, "about:blank", TV)
    await page.add_init_script("""window.locks = [];
        navigator.wakeLock.request = async () => locks[locks.push({}) - 1]""")
    await page.goto(f"{web.url.replace(NAME, '127.0.0.1')}/{seen(ann).code}/tv")
    await page.locator(".awake .people").wait_for()
    assert await page.get_by_text("If this screen dims").is_hidden()
    await page.evaluate(
        "locks[0].onrelease(); document.dispatchEvent(new Event('visibilitychange'))"
    )
    await page.wait_for_function("() => locks.length === 2")


async def test_with_no_wake_lock_a_video_plays_at_a_table_and_the_tv_says_what_to_do(web, browser):
    page = await come_in(await open_page(browser, web.url), "Ann")
    assert not await page.locator("video").count()
    await press(page, "Open a table")
    await page.wait_for_function("() => document.querySelector('video')?.currentTime > 0")
    tv = await open_page(browser, f"{page.url}/tv", TV)
    await tv.get_by_text("If this screen dims").wait_for()
    await page.go_back()
    await page.wait_for_function("() => document.querySelector('video').paused")
