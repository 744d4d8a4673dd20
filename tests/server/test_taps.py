"""Double taps, the Back button, mistyped addresses and other things that fingers do."""

import pytest

from gamenight.engine.life_style.rules import model as m
from gamenight.engine.session import commands as c
from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from tests.support.browser import LocalPage, at_a_ranking, come_in, open_page, press
from tests.support.evening import ON_THE_WEB, finish, in_phase, play_until, seen
from tests.support.ssh import eventually

pytestmark = pytest.mark.slow

_DOUBLE_TAP = """async (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true };
    const tap = () => document.elementFromPoint(at.clientX, at.clientY)
        .dispatchEvent(new MouseEvent("click", { ...at, cancelable: true }));
    tap();
    await new Promise((resolve) => setTimeout(resolve, 280));
    tap();
}"""


async def double_tap(page, label):
    """It is timed in the page, so that a busy machine cannot stretch it into two taps."""
    await (button := page.get_by_role("button", name=label).first).tap(trial=True)
    await page.wait_for_timeout(500)
    await button.evaluate(_DOUBLE_TAP)
    await page.wait_for_timeout(200)


async def test_no_double_tap_makes_a_second_move(web, browser):
    page = await come_in(await open_page(browser, web.url), "Ann")
    await press(page, "Open a table")
    await double_tap(page, "Add a bot")
    ((socket,),) = web.site.sockets.values()
    phone = socket.tab.session
    assert len(seen(phone).seats) == 2
    for command in (c.Remove(1), c.AddPlayer("Ben"), c.AddPlayer("Cy"), c.SetOptions({"first": 0})):
        phone.do(command)
    phone.do(c.Start())
    table = phone.at_table.table
    for label in ("Pile 1", "Put back 2", "Play these four"):
        moves = table.match.moves
        await double_tap(page, label)
        await eventually(lambda moves=moves: table.match.moves > moves)
        assert table.match.moves == moves + 1, label
    for _ in range(2):
        phone.act(m.Place("ABCD"))
    for label in ("I'm ready", "Rank A", "Rank B", "Rank C"):
        await press(page, label)
    await double_tap(page, "Rank D")
    for label in ("Lock in", "Reveal", "Reveal"):
        moves = table.match.moves
        await double_tap(page, label)
        await eventually(lambda moves=moves: table.match.moves > moves)
        assert table.match.moves == moves + 1, label


async def test_a_double_click_on_a_card_selects_nothing(web, browser):
    page = await at_a_ranking(browser, web.url)
    await page.locator(".card img").nth(1).dblclick()
    assert await page.evaluate("getSelection().type") != "Range"


async def test_nothing_new_takes_a_tap_as_it_appears(web, browser):
    page = await at_a_ranking(browser, web.url)
    await page.evaluate("""new MutationObserver(() => {
        const all = [...document.querySelectorAll("button")];
        const button = all.find((each) => /Dee/.test(each.textContent));
        if (button) window.firstSight ??= getComputedStyle(button).pointerEvents;
    }).observe(document.body, { childList: true, subtree: true })""")
    (table,) = web.evening.lobby
    web.evening.session("dee").do(c.Join(table.record.code))
    await press(page, "Let Dee in")
    assert await page.evaluate("firstSight") == "none"


async def test_a_zoom_makes_way_for_a_move(web, browser):
    page = await come_in(await open_page(browser, web.url), "Ann")
    await press(page, "Open a table")
    await page.get_by_text("Start the game").wait_for()
    (table,) = web.evening.lobby
    (ben := web.evening.session("ben")).do(c.Join(table.record.code))
    ((socket,),) = web.site.sockets.values()
    for command in (c.SetOptions({"first": 1}), c.Start()):
        socket.tab.session.do(command)
    for action in (m.PickPile(1), m.PutBack(1)):
        ben.act(action)
    await page.locator("[data-zoom]").first.tap()
    await page.locator("#zoom").wait_for()
    ben.act(m.Ready())
    await page.locator("#zoom").wait_for(state="hidden")
    await press(page, "Rank A")
    await page.get_by_text("1st").first.wait_for()


async def test_back_closes_a_zoom_then_a_sheet_then_goes_to_the_lobby_and_keeps_the_seat(
    web, browser
):
    page = await at_a_ranking(browser, web.url)
    for opener, layer in (("Zoom in", "#zoom"), ("Menu", "#panel")):
        await press(page, opener)
        await page.locator(layer).wait_for()
        await page.go_back()
        await page.locator(layer).wait_for(state="hidden")
        assert await page.locator(".rank").count() == 2
    for label in ("Menu", "Close"):
        await press(page, label)
    await page.wait_for_function("() => history.state.depth === 1")
    await page.go_back()
    await page.get_by_text("Quick start").first.wait_for()
    assert page.url == f"{web.url}/"
    await press(page, "Resume")
    await page.get_by_text("2nd").wait_for()


async def test_back_from_the_rules_is_the_menu_and_a_sheet_closed_offline_stays_closed(
    web, browser
):
    page = await at_a_ranking(browser, web.url)
    for label in ("Menu", "Rules"):
        await press(page, label)
    await page.locator(".prose").wait_for()
    await page.go_back()
    await page.get_by_text("Invite friends").wait_for()
    await page.context.set_offline(True)
    next(iter(*web.site.sockets.values())).close()
    await page.get_by_text("Waiting for the server").wait_for()
    await press(page, "Close")
    # The link comes back under a finger, while the page holds its updates back.
    await page.evaluate("new Promise((resolve) => setTimeout(resolve, 100))")
    await page.dispatch_event("body", "pointerdown")
    await page.context.set_offline(False)
    await page.locator("#panel").wait_for(state="hidden")


async def test_back_after_a_wrong_password_sends_nothing_again(serve, browser):
    web = await serve(Access("sesame"), web=WebConfig(0))
    page = await open_page(browser, web.url)
    entries = await page.evaluate("history.length")
    for guess, then in (("barley", "That is not the password"), ("sesame", "call you")):
        await page.get_by_label("What is the password?").fill(guess)
        await page.keyboard.press("Enter")
        await page.get_by_text(then).wait_for()
    assert await page.evaluate("history.length") == entries


async def test_a_setting_that_is_refused_shows_what_holds(web, browser):
    page = await come_in(await open_page(browser, web.url), "Ann")
    await press(page, "Open a table")
    await page.locator(".people").wait_for()
    (table,) = web.evening.lobby
    for name in "bcdefghij":
        web.evening.session(name).do(c.Join(table.record.code))
    for _ in range(2):
        await (game := page.locator("select").first).select_option(label="Life Choice")
        await page.locator("#notice p").wait_for()
        await page.wait_for_function("x => x.selectedIndex === 0", arg=await game.element_handle())


@pytest.mark.parametrize("typed", ["ZZZZ", "ABC", "AB1D", "%3Cb%3E"])
async def test_a_mistyped_address_says_what_is_wrong_and_asks_for_the_code(web, browser, typed):
    (ann,) = web.evening.table(players=1, start=False)
    page = await open_page(browser, f"{web.url}/{typed}")
    await page.get_by_text("No table has the code").wait_for()
    await page.get_by_label("four-letter code").fill(seen(ann).code.lower())
    await page.keyboard.press("Enter")
    await page.get_by_label("What should the table call you?").fill("Dot")
    await page.keyboard.press("Enter")
    await eventually(lambda: seen(ann).names == ("Ann", "Dot"))


@pytest.mark.parametrize("path", ["/ABCD.", "/ABCD),", "/abcd/tv."])
async def test_a_stray_full_stop_is_ignored(web, phones, path):
    assert (await phones(web).http.get(path)).url.path == path.rstrip(".),")


def test_a_sheet_says_when_it_is_your_move_and_does_not_open_again_in_a_rematch(evening):
    evening.lobby.invitation = ON_THE_WEB
    people = evening.table("life-choice", 2)
    play_until(people, lambda table: not table.my_move)
    page = LocalPage(people[0]).tap("The whole map")
    assert not page.control("Your move")
    play_until(people, lambda table: table.my_move and in_phase("Eating")(table))
    page.wait(20)
    assert page.control("Your move")
    finish(people)
    page.wait(20)
    people[0].do(c.Start())
    assert "panel-title" not in page.html


async def test_a_replay_opens_at_its_top_and_a_double_tap_on_next_is_one_step(web, browser):
    page = await come_in(await open_page(browser, web.url, (320, 400)), "Ann")
    await press(page, "Open a table")
    ((socket,),) = web.site.sockets.values()
    phone, ben = socket.tab.session, web.evening.session("ben")
    await eventually(lambda: phone.at_table)
    ben.do(c.Join(seen(phone).code))
    phone.do(c.Start())
    finish([phone, ben])
    phone.do(c.Leave())
    await page.get_by_text("Hello, Ann").wait_for()
    for label in ("Your finished games", "Life Style"):
        await press(page, label)
    await page.get_by_role("heading", name="Replay").wait_for()
    assert await page.evaluate("document.querySelector('main').scrollTop") == 0
    await double_tap(page, "Next")
    await page.wait_for_timeout(300)
    assert socket.tab.navigation.screens.shown[-1].step == 1


async def test_a_paste_of_any_length_is_told_how_much_fits(web, browser):
    page = await open_page(browser, web.url)
    await page.get_by_label("What should the table call you?").fill("Ann😀" * 9000)
    await page.keyboard.press("Enter")
    await page.get_by_text("A name can be at most 12 characters wide.").wait_for()
