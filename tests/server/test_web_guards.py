"""Each guard of the way in for browsers, by what would happen without it."""

import asyncio
import re
from contextlib import AsyncExitStack
from ipaddress import ip_network
from urllib.parse import urlsplit

import aiohttp
import pytest

from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.session import commands as c
from gamenight.server.admission import Limits
from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from gamenight.server.web import open_pages
from tests.support.browser import LocalPage, come_in, open_page, press, seated
from tests.support.evening import finish, in_phase, play_until, seen
from tests.support.games import games_with
from tests.support.process import SAMPLES
from tests.support.ssh import PATIENCE, eventually


async def cookie_from(web, phones, password=None):
    http = phones(web).http
    await (http.post("/", data={"password": password}) if password else http.get("/"))
    (cookie,) = http.cookie_jar
    return f"{cookie.key}={cookie.value}"


async def gets_in(phone):
    try:
        return bool((await phone.open()).parts)
    except aiohttp.WSServerHandshakeError:
        return False


def table_at(web):
    (ann,) = web.evening.table(players=1, start=False)
    return seen(ann)


# Passes


@pytest.mark.parametrize(
    ("before", "admitted"), [("sesame", True), ("barley", False), (None, False)]
)
async def test_a_new_password_shuts_out_old_cookies(serve, phones, before, admitted):
    old, new = [await serve(Access(each), web=WebConfig(0)) for each in (before, "sesame")]
    cookie = await cookie_from(old, phones, before)
    assert await gets_in(phones(new, Cookie=cookie)) == admitted


@pytest.mark.parametrize("before", ["barley", None])
async def test_a_new_password_shuts_out_old_qr_codes(serve, before):
    old, new = [await serve(Access(each), web=WebConfig(0)) for each in (before, "sesame")]
    assert not new.site.browsers.is_invitation(old.site.browsers.invitation("a table"), "a table")


async def test_one_browsers_admission_does_not_fit_anothers_cookie(serve, phones):
    web = await serve(Access("sesame"), web=WebConfig(0))
    inside, outside = await cookie_from(web, phones, "sesame"), await cookie_from(web, phones)
    assert not await gets_in(phones(web, Cookie=outside + inside.rpartition(".")[2]))


async def test_an_invitation_is_for_its_own_table(serve, phones):
    web = await serve(Access("sesame"), web=WebConfig(0))
    one, other = table_at(web), table_at(web)
    path = urlsplit(web.server.invitation.link(other.code, one.id)).path
    assert (await phones(web).http.get(path)).status == 403


@pytest.mark.parametrize("path", ["/rejoin", "/photo"])
async def test_nothing_is_posted_without_the_password(serve, phones, path):
    web = await serve(Access("sesame"), web=WebConfig(0))
    (cat := web.evening.keyless("cat")).do(c.New("life-style"))
    await (phone := phones(web)).http.get("/")
    assert (await phone.http.post(path, data={"code": cat.rejoin_code})).status == 403
    assert not await gets_in(phone)


async def test_wrong_rejoin_codes_are_slowed_on_the_web_too(web, phones, guesses_never_return):
    http = (await phones(web).open()).http
    said = [await (await http.post("/rejoin", data={"code": "x"})).text() for _ in range(11)]
    assert ["Too many" in each for each in said] == [False] * 10 + [True]


@pytest.mark.parametrize(("host", "secure"), [("games.example.org", True), ("127.0.0.1", False)])
async def test_a_cookie_from_https_is_kept_to_https(serve, phones, host, secure):
    web = await serve(web=WebConfig(0, public_url="https://games.example.org"))
    (cookie,) = (await phones(web, Host=host).http.get("/")).cookies.values()
    assert bool(cookie["secure"]) == secure


async def test_a_proxys_word_is_taken_only_for_an_address(serve, phones, caplog):
    web = await serve(Access("sesame"), web=WebConfig(0, proxies=[ip_network("127.0.0.1")]))
    await phones(web, **{"X-Forwarded-For": "anything"}).http.post("/", data={"password": "x"})
    assert "Wrong password from 127.0.0.1" in caplog.text


# Answers


async def test_every_answer_says_how_a_browser_is_to_guard_it(web, phones):
    finish(people := web.evening.table(players=2, rounds=1))
    recap = web.server.invitation.recap_path(seen(people[0]).match.id)
    for path in ("/", recap, "/nothing/at/all"):
        headers = (await phones(web).http.get(path)).headers
        policy = headers["Content-Security-Policy"]
        assert re.fullmatch("default-src 'none';.* frame-ancestors 'none'", policy)
        assert ("script-src" in policy) == (path != recap)
        assert headers["Cache-Control"] == "no-store"
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert (
            headers["Referrer-Policy"] == headers["Cross-Origin-Resource-Policy"] == "same-origin"
        )


async def test_a_host_header_cannot_add_to_the_policy(web, phones):
    answer = await phones(web, Host="a; script-src *").http.get("/")
    assert "*" not in answer.headers["Content-Security-Policy"]


async def test_a_form_has_a_size_limit(web, phones):
    assert (await phones(web).http.post("/", data={"password": "x" * 9000})).status == 413


@pytest.mark.faulty
async def test_a_bug_in_a_route_tells_the_visitor_nothing_of_the_code(web, phones, monkeypatch):
    monkeypatch.setattr(web.site.browsers, "of", lambda _: 1 / 0)
    answer = await phones(web).http.get("/")
    assert (answer.status, await answer.text()) == (500, "That hit a bug.")


# Room


async def test_a_closed_socket_frees_its_place(serve, phones):
    web = await serve(limits=Limits(connections=1), web=WebConfig(0))
    for _ in range(3):
        phone = phones(web)
        assert await gets_in(phone)
        await phone.close()
        await eventually(lambda: not web.site.sockets)


async def test_a_closed_socket_leaves_its_table(web, phones):
    (ann,) = web.evening.table(players=1, start=False)
    await (await seated(phones(web), seen(ann).code)).close()
    await eventually(lambda: seen(ann).seats[1].away)


async def test_a_silent_socket_is_dropped(web, phones, monkeypatch):
    monkeypatch.setattr(open_pages, "_SILENT_SECONDS", 0.2)
    await (phone := phones(web)).http.get("/")
    async with phone.http.ws_connect("/socket") as silent, asyncio.timeout(PATIENCE):
        assert (await silent.receive()).type == aiohttp.WSMsgType.CLOSE


async def test_a_players_socket_outlives_the_time_that_other_connections_get(web, phones):
    await phones(web).open()
    ((playing,),) = web.site.sockets.values()
    assert playing._transport not in web.site._limits._deadlines


@pytest.mark.parametrize("limit", ["per_address", "connections"])
async def test_idle_connections_are_limited_and_free_their_places(serve, limit):
    web = await serve(limits=Limits(**{limit: 1}, told_why=0), web=WebConfig(0))

    async def is_answered(stack):
        reader, writer = await asyncio.open_connection("127.0.0.1", web.site.port.number)
        stack.callback(writer.close)
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        try:
            return bool(await asyncio.wait_for(reader.read(1), PATIENCE))
        except ConnectionError:
            return False

    for _ in range(2):
        async with AsyncExitStack() as stack:
            assert [await is_answered(stack) for _ in range(5)] == [True] * 4 + [False]
        await eventually(lambda: not web.site._limits._open)


# What a page shows


@pytest.mark.parametrize(("behind", "seats"), [(0, 2), (50, 1), (-1, 1)])
def test_a_tap_counts_only_if_it_was_made_on_a_recent_update(evening, behind, seats):
    (ann,) = evening.table(players=1, start=False)
    page = LocalPage(ann)
    page.number -= behind
    page.tap("Add a bot")
    assert len(seen(ann).seats) == seats


def test_a_page_says_hello_once(evening):
    (ann,) = evening.table(players=1, start=False)
    page = LocalPage(evening.session("ben"))
    page.tab.hear(f'{{"type": "hello", "path": "/{seen(ann).code}/tv"}}')
    assert not seen(ann).watchers


async def test_whoever_is_removed_can_fetch_no_more_of_the_tables_photos(serve, phones, tmp_path):
    pack = read_pack(SAMPLES / "pack-1", tmp_path, lambda *_: None)
    web = await serve(web=WebConfig(0), offered=games_with(packs=[pack]))
    people = web.evening.table(players=2, categories=["our-holidays"])
    phone = await seated(phones(web), seen(people[0]).code)
    play_until(people, in_phase("Placing"))
    path = (await eventually(lambda: re.search(r"/picture/\w+", phone.html)))[0]
    people[0].do(c.RemoveWatcher("Dot"))
    await phone.shows("The host removed you")
    assert (await phone.http.get(path)).status == 404


@pytest.mark.slow
async def test_a_shared_phone_is_covered_between_two_hidden_orders(web, browser):
    page = await come_in(await open_page(browser, web.url), "Ann")
    await press(page, "Open a table")
    await page.get_by_text("Add a player on this device").tap()
    await page.get_by_label("Who else is playing").fill("Ben")
    await page.keyboard.press("Enter")
    await page.locator(".people", has_text="Ben").wait_for()
    ((playing,),) = web.site.sockets.values()
    for command in (c.SetOptions({"first": 0}), c.Start()):
        playing.tab.session.do(command)
    play_until([playing.tab.session], in_phase("Placing"))
    ranking = ("Rank C", "Rank A", "Rank D", "Rank B", "Lock in")
    for name, taps in (("Ann", ranking), ("Ben", ())):
        await page.get_by_role("heading", name=f"Pass this to {name}").wait_for()
        assert not await page.locator(".card, .rank").count()
        for label in ("I'm ready", *taps):
            await press(page, label)
    await page.get_by_role("button", name="Rank C").wait_for()
    assert not await page.locator(".rank").count()
