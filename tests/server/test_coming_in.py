"""Names, reloads and locked doors, as each front end meets them."""

import asyncio

import pytest

from gamenight.engine.session import commands as c
from gamenight.server.admission import Limits
from gamenight.server.config import WebConfig
from gamenight.server.web import waiting_tv
from tests.support.browser import come_in, open_page, press, seated
from tests.support.ssh import Client, eventually

LONG = "alexander.kowalski"


async def waiting_room(web):
    ann = await web.program("ann")
    return ann, (await ann.ask("new", game="life-style"))["table"]


async def names_become(ann, *names):
    await eventually(lambda: tuple(x["name"] for x in ann.state["players"]) == names)


async def test_a_long_login_is_asked_for_a_name_but_a_program_is_not(clients):
    ann, code = await waiting_room(clients)
    screen = await clients.terminal(LONG, code)
    await screen.shows("What should the table call you")
    screen.type("Alex\r")
    await names_become(ann, "Ann", "Alex")
    lines = await clients.session(Client, "alexander.kowalczyk", "plain")
    lines.type(f"join {code}\n")
    await lines.shows("What should the table call you")
    lines.type("Olek\n")
    await names_become(ann, "Ann", "Alex", "Olek")
    assert (await (await clients.program("alexander.the.bot")).ask("join", table=code))["seat"] == 3


async def test_a_long_login_that_gives_its_old_name_can_claim_that_seat(clients):
    _, code = await waiting_room(clients)
    await (await clients.program("alex")).ask("join", table=code)
    screen = await clients.terminal(LONG, code, login={"key": None})
    await screen.shows("What should the table call you")
    screen.type("Alex\r")
    await screen.shows("ask the host for my seat")
    screen.type("1")
    await screen.shows("Waiting for the host to give you the seat of Alex")


@pytest.mark.slow
async def test_just_watch_keeps_the_name_that_was_typed(web, browser):
    ann, code = await waiting_room(web)
    page = await open_page(browser, f"{web.url}/{code}")
    await page.get_by_label("What should the table call you?").fill("Dot")
    for label in ("Just watch", "Menu", "Take a seat"):
        await press(page, label)
    await names_become(ann, "Ann", "Dot")


async def test_a_watcher_who_typed_no_name_is_asked_for_one_with_their_seat(web, phones):
    ann, code = await waiting_room(web)
    phone = await phones(web).open(f"/{code}")
    for words in ("Just watch", "Menu", "Take a seat"):
        await phone.tap(words)
    await phone.tap("What should the table call you", "Dot")
    await names_become(ann, "Ann", "Dot")


async def test_a_claim_outlasts_a_reload(web, phones):
    ann, code = await waiting_room(web)
    await seated(phones(web), code)
    phone = await phones(web).open(f"/{code}")
    await phone.tap("Join the table", "Dot")
    await phone.tap("ask the host for my seat")
    await (await phone.reconnect()).shows("give you the seat of Dot")
    phone.reading.cancel()  # The seat is given while its link is down.
    await ann.ask("give_seat", seat=1, watcher="Dot")
    await (await phone.reconnect()).shows("Dot you")


async def test_a_page_keeps_no_name_that_was_taken(web, phones):
    _, code = await waiting_room(web)
    phone = await phones(web).open(f"/{code}")
    await phone.tap("Join the table", "Ann")
    await phone.shows("Is that you")
    await (await phone.open("/")).tap("I have no code")
    await phone.shows("Come in")


async def test_a_refused_tv_stays_a_tv_and_gets_in_by_itself(web, phones, monkeypatch):
    monkeypatch.setattr(waiting_tv, "RETRY_SECONDS", 0.05)
    ann, code = await waiting_room(web)
    await ann.ask("lock")
    await (tv := await phones(web).open(f"/{code}/tv")).shows("is locked")
    assert tv.meta["path"] == f"/{code}/tv"
    await ann.ask("lock", locked=False)
    await tv.shows("Scan to join")
    await ann.ask("lock")
    await (await tv.reconnect()).shows("Scan to join")


async def test_a_tv_does_not_use_up_the_rooms_guesses_on_a_missing_table(web, phones, monkeypatch):
    monkeypatch.setattr(waiting_tv, "RETRY_SECONDS", 0)
    tv = await phones(web).open("/ZZZZ/tv")
    for _ in range(20):
        await asyncio.sleep(0)
        await tv.catch_up()
    assert "No table has the code" in tv.text
    assert tv.meta["path"] == "/ZZZZ/tv"


async def test_a_page_that_reconnects_takes_the_place_of_its_dead_socket(serve, phones):
    web = await serve(limits=Limits(per_address=2), web=WebConfig(0))
    _, code = await waiting_room(web)
    phone = await seated(phones(web), code)
    for _ in range(3):
        await (await phone.reconnect()).shows("Dot you")


async def test_whoever_is_removed_is_not_offered_their_old_seat(clients):
    ann, code = await waiting_room(clients)
    await ann.ask("set_listed", listed=True)
    lines = await clients.session(Client, "pat", "plain")
    lines.type(f"join {code}\n")
    await names_become(ann, "Ann", "Pat")
    await ann.ask("remove", seat=1)
    await lines.shows(rf"(?s)The host removed you.*Join {code} Life Style \(Ann\)")


@pytest.mark.slow
async def test_a_double_tap_lets_back_only_the_person_named(web, browser):
    page = await come_in(await open_page(browser, web.url), "Ann")
    await press(page, "Open a table")
    await page.get_by_text("Seating and players").tap()
    ((host,),) = web.site.sockets.values()
    for name in ("jo", "kim"):
        web.evening.keyless(name).do(c.Join(host.tab.session.view().code))
        host.tab.session.do(c.Remove(1))
    await page.get_by_text("Let Kim back").wait_for()
    # Both taps are given one time, so that they are a double tap on a slow machine too.
    await page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {value: 1e9})")
    await (row := page.get_by_role("button", name="Let Jo back")).scroll_into_view_if_needed()
    await page.locator("[data-fresh]").first.wait_for(state="detached")
    box = await row.bounding_box()
    for _ in range(2):
        await page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        await row.wait_for(state="detached")
    await press(page, "Add a bot")
    await page.locator(".people", has_text="bot").wait_for()
    assert [each.name for each in host.tab.session.at_table.table.record.bans] == ["Kim"]
