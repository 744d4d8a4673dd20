"""Real pages in Chromium, in an insecure context, as on a LAN."""

import asyncio
import re
from random import Random

import pytest
import zxingcpp
from msgspec.structs import replace

from gamenight.engine import games
from gamenight.engine.life_choice.rules.model import Options
from gamenight.engine.life_style.rules.model import Placing
from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from tests.support.browser import (
    NAME,
    SIDEWAYS,
    TV,
    assert_accessible,
    at_a_ranking,
    body_is,
    come_in,
    open_page,
    press,
    tap_on,
)
from tests.support.evening import GAMES
from tests.support.games import games_with
from tests.support.matchsticks import Matchsticks
from tests.support.picture import picture
from tests.support.process import on_a_terminal, serving
from tests.support.ssh import PATIENCE, Client, eventually, openssh

LOOKS = {
    "life-style": (".piles", ".cards.n5", ".jokers", ".markers img", ".scored"),
    "life-choice": (".fork", ".in-the-spotlight", ".food-card:enabled", ".pairs"),
}


async def assert_half_ranked(page):
    for letter, place in (("C", "1st"), ("A", "2nd")):
        await page.locator(f".card.m{letter} .rank", has_text=place).wait_for()
    assert "Your move" in await page.title()


@pytest.mark.parametrize("game", [GAMES[0], pytest.param(GAMES[1], marks=pytest.mark.slow)])
async def test_two_phones_an_ssh_player_and_the_tv_finish_a_game(serve, browser, game):
    web = await serve(web=WebConfig(0), offered=games_with(roads=[short_road()]))
    ann = await web.program("ann")
    options = {"advanced": True, "rounds": 3} if game == "life-style" else {}
    code = (await ann.ask("new", game=game, options=options))["table"]
    url, table = f"{web.url}/{code.lower()}", next(iter(web.evening.lobby))
    phones = [
        await come_in(await open_page(browser, url, size, reduced_motion="reduce"), name)
        for name, size in (("<b>Ben", (320, 568)), ("Cy", SIDEWAYS))
    ]
    tv = await open_page(browser, f"{url}/tv", TV)
    await tv.get_by_text("<b>Ben").wait_for()
    assert not await tv.evaluate("isSecureContext")
    ssh = openssh(web.port, "-t", "dot@127.0.0.1", code)
    async with on_a_terminal(*ssh) as dot, asyncio.timeout(4 * PATIENCE):
        await dot.shows("Dot")
        for page in (*phones, tv):
            await assert_accessible(page)
        await ann.ask("leave")
        await press(phones[0], "Start the game")
        unseen = set(LOOKS[game])
        while table.status != "over" or not await body_is(tv, "ending"):
            for look in [each for each in unseen if await phones[0].locator(each).count()]:
                unseen.remove(look)
                await assert_accessible(phones[0])
            await tap_on(phones[0], unless=unseen)
            await tap_on(phones[1])
            if table.match and 2 in table.match.waiting:
                dot.type(keys_for(dot, table.match.state.phase))
            await asyncio.sleep(0.05)
        winner = table.record.seats[table.match.winners[0]].name
        while not re.search("wins?!", dot.text):
            dot.type("\r")
            await asyncio.sleep(0.2)
    assert unseen == set()
    for page in (*phones, tv):
        await page.locator(".winner", has_text=winner).wait_for()
        await assert_accessible(page)


def keys_for(terminal, phase):
    """Keys can outlast the step that they were meant for, and open a dialog in the next."""
    if "Esc back" in terminal.text:
        return "\x1b"
    if isinstance(phase, Placing):
        return "\r" if "go on" in terminal.text else "abcda\r"
    return "\x151\r"


def short_road():
    road = games()["life-choice"].open(Options(), 2, Random(0), None)[0].road
    return replace(road, name="Short", parts=road.parts[:3])


@pytest.mark.slow
async def test_the_lobby_its_panels_and_the_password_page_are_accessible(serve, browser):
    web = await serve(Access("sesame"), web=WebConfig(0))
    await assert_accessible(page := await open_page(browser, web.url))
    for guess, then in (("barley", "That is not the password"), ("sesame", "call you")):
        await page.get_by_label("What is the password?").fill(guess)
        await page.keyboard.press("Enter")
        await page.get_by_text(then).wait_for()
    await assert_accessible(page)
    await assert_accessible(await come_in(page, "Ann"))
    await press(page, "Open a table")
    panels = {".said": "Chat", ".menu": "Menu", ".prose": "Menu, Rules", ".qr": "Menu, Invite"}
    for inside, labels in panels.items():
        for label in labels.split(", "):
            await press(page, label)
        await page.locator(f"#panel {inside}").first.wait_for()
        await assert_accessible(page)
        await page.keyboard.press("Escape")
        await page.locator("#panel h2").first.wait_for(state="detached")


@pytest.mark.slow
async def test_a_reload_a_lost_network_and_a_restart_keep_the_seat_and_the_ranking(browser):
    async with serving("--web-port", 0, "--address", NAME) as server:
        url = re.search(r"Phones open: (\S+)", server.text)[1]
        page = await at_a_ranking(browser, url, without_a_code=True)
        await page.reload()
        await assert_half_ranked(page)
    await page.get_by_text("Waiting for the server").wait_for()
    async with serving("--web-port", url.rpartition(":")[2], "--address", NAME):
        await page.get_by_text("Waiting for the server").wait_for(state="hidden")
        await press(page, "Rank B")
        await page.get_by_text("3rd").wait_for()
        await assert_half_ranked(page)
        assert await page.locator(".standings li").count() == 3


@pytest.mark.slow
async def test_a_socket_that_looks_open_and_is_dead_is_replaced(web, browser):
    page = await at_a_ranking(browser, web.url)
    ((dead,),) = web.site.sockets.values()
    dead._transport.pause_reading()
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await eventually(lambda: not dead.tab.session.at_table)
    await assert_half_ranked(page)


@pytest.mark.slow
async def test_a_second_tab_is_the_same_player(web, browser):
    first = await at_a_ranking(browser, web.url)
    await (second := await first.context.new_page()).goto(first.url)
    await second.get_by_text("Rank the pictures").wait_for()
    await first.get_by_text("taken over by your newer connection").wait_for()
    assert [len(table.record.seats) for table in web.evening.lobby] == [3]


@pytest.mark.slow
async def test_an_update_leaves_the_focus_and_half_typed_text_alone(web, browser):
    ann, *_ = await web.table("life-choice")
    page = await come_in(await open_page(browser, f"{web.url}/{ann.state['table']}"), "Dot")
    await press(page, "Chat")
    await page.get_by_label("Say something").click()
    await page.keyboard.type("Half a ")
    await ann.ask("say", text="<img src=x onerror=alert(1)>")
    await page.locator(".said").get_by_text("<img src=x").wait_for()
    await page.keyboard.type("thought\n")
    await eventually(lambda: ann.state["chat"][-1]["text"] == "Half a thought")
    await page.locator(".said").get_by_text("Half a thought").wait_for()
    assert await page.get_by_label("Say something").input_value() == ""


async def test_a_rejoin_code_moves_a_seat_from_a_terminal_to_a_phone_and_back(web, browser):
    screen = await web.terminal("ann", "new life-style")
    code = await screen.code()
    screen.type("\x1b")
    await screen.shows("Invite friends")
    screen.type("r")
    rejoin = (await screen.shows(r"[A-Z\d]{5}-[A-Z\d]{5}"))[0]
    page = await open_page(browser, web.url)
    await page.get_by_text("Been here before?").tap()
    await page.get_by_label("rejoin code").fill(rejoin.lower())
    await page.keyboard.press("Enter")
    async with page.expect_event("load"):
        await press(page, "Yes, I am Ann")
    await page.locator(".people", has_text="Annhost, you").wait_for()
    assert page.url.endswith(code)
    await (await web.terminal("someone", f"rejoin {rejoin}", login={"key": None})).shows(
        "Ann host, you"
    )


@pytest.mark.parametrize("term", ["xterm-256color", "linux", "xterm-mono"])
@pytest.mark.slow
async def test_the_hosts_qr_code_leads_to_the_table_without_the_password(serve, browser, term):
    web = await serve(Access("sesame"), web=WebConfig(0))
    login = {"key": None, "password": "sesame"}
    host = await web.terminal("ann", "new life-style", term=term, login=login)
    await host.shows("(?s)Scan to join.*Esc menu")
    (found,) = zxingcpp.read_barcodes(picture(host.screen))
    page = await come_in(await open_page(browser, found.text), "Ben")
    await host.shows("Ben")
    assert page.url.endswith(await host.code())


@pytest.mark.slow
async def test_a_game_with_no_web_code_plays_and_replays(serve, browser, monkeypatch):
    web = await serve(web=WebConfig(0), offered={"matchsticks": Matchsticks()})
    page = await come_in(await open_page(browser, web.url), "Ann")
    await press(page, "Quick start")
    async with asyncio.timeout(PATIENCE):
        while not await body_is(page, "ending"):
            await tap_on(page)
    for label in ("Menu", "Leave the table"):
        await press(page, label)
    await page.get_by_text("Hello, Ann").wait_for()  # The table's menu has the next button too.
    for label in ("Your finished games", "Matchsticks", "To the end"):
        await press(page, label)
    await page.get_by_text("None left.").wait_for()


@pytest.mark.slow
async def test_a_reaction_shows_on_every_screen_and_a_reason_stays_readable(web, browser):
    ann = await web.program("ann")
    code = (await ann.ask("new", game="life-style", options={"first": 0}))["table"]
    ben = await come_in(await open_page(browser, f"{web.url}/{code}"), "Ben")
    tv = await open_page(browser, f"{web.url}/{code}/tv", TV)
    screen, plain = (
        await web.terminal("cy", f"watch {code}"),
        await web.session(Client, "di", "plain"),
    )
    plain.type(f"watch {code}\n")
    await ann.ask("start")
    await press(ben, "Ha!")
    await asyncio.gather(
        screen.shows("Ben .*Ha!"), plain.shows("Ben: Ha!"), tv.locator(".felt b").wait_for()
    )
    screen.type("*")
    await ben.get_by_role("img", name="Bravo!").wait_for()
    for _ in range(4):
        await ann.ask("act", action=ann.state["actions"][0])
        await ann.catch_up()
    for label in ("Rank B", "Rank A", "Rank C", "Rank D", "Lock in"):
        await press(ben, label)
    await ben.get_by_label("Why?").fill("You never liked it")
    await press(ben, "Reveal")
    await eventually(lambda: ann.state["waiting"] == [0])
    await ann.ask("act", action={"type": "reveal"})
    await screen.shows(r"(?s)Ben +\+2 places 3 and 4.*You never liked it.*B✗.*A✗.*C✓.*D✓")
    await press(ben, "Earlier rounds")
    await ben.locator("#panel").get_by_text("You never liked it").wait_for()
    await assert_accessible(ben)
    screen.type("xl")
    await screen.shows("(?s)Round 1, for Ann.*Ben says: You never liked it")
