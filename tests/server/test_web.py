"""Who gets in by the web, and what bad messages get."""

import asyncio
import gc
import re
import socket
import tracemalloc
from ipaddress import ip_network
from random import Random
from urllib.parse import urlsplit

import aiohttp
import asyncssh
import pytest
from msgspec.structs import replace

from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.server.admission import Limits
from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from gamenight.server.web.drawing import new_renderer
from gamenight.server.web.parts import Page
from gamenight.server.web.tab import Tab
from tests.support.browser import seated
from tests.support.evening import move as random_move
from tests.support.games import games_with
from tests.support.process import COMMAND, LOOPBACK, SAMPLES, on_a_terminal, run, serving
from tests.support.ssh import Client, eventually, in_step, key_of, move


async def test_fetching_a_tables_page_takes_no_seat_and_tells_nothing(web, phones):
    code = (await (await web.program("ann")).ask("new", game="life-style"))["table"]
    http = phones(web).http
    there, missing = [await http.get(path) for path in (f"/{code}", "/ZZZZ")]
    assert await there.text() == await missing.text()
    assert [len(table.present) for table in web.evening.lobby] == [1]
    assert "script-src 'self';" in there.headers["Content-Security-Policy"]
    (cookie,) = there.cookies.values()
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")


async def test_a_cookie_is_stored_only_as_a_hash_and_cannot_be_made_up(web, phones):
    code = (await (await web.program("ann")).ask("new", game="life-style"))["table"]
    (cookie,) = (await seated(phones(web), code)).http.cookie_jar
    who = cookie.value.partition(".")[0]
    assert who not in "".join(web.evening.journal.connection.iterdump())
    for forged in (who, f"local.{cookie.value.partition('.')[2]}"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await phones(web, Cookie=f"{cookie.key}={forged}").http.ws_connect("/socket")


@pytest.mark.parametrize(
    ("headers", "status"),
    [({"Origin": "http://evil.example"}, "403"), ({"Host": "evil.example"}, "421")],
)
async def test_another_site_cannot_play_as_the_visitor(web, phones, headers, status):
    phone = await phones(web).open()
    with pytest.raises(aiohttp.WSServerHandshakeError, match=status):
        await phone.http.ws_connect("/socket", headers=headers)


@pytest.mark.parametrize("trusted", [True, False])
async def test_only_a_trusted_proxy_is_believed_about_an_address(serve, phones, caplog, trusted):
    config = WebConfig(0, proxies=[ip_network("127.0.0.1")] if trusted else [])
    web = await serve(Access("sesame"), web=config)
    phone = phones(web, **{"X-Forwarded-For": "192.0.2.1, 192.0.2.9"})
    await phone.http.post("/", data={"password": "x"})
    assert f"Wrong password from {'192.0.2.9' if trusted else '127.0.0.1'}" in caplog.text


async def test_phones_and_terminals_are_counted_together(serve, phones):
    web = await serve(limits=Limits(connections=2), web=WebConfig(0))
    await web.program("ann")
    first, second = [await phones(web).open() for _ in range(2)]
    assert first.parts
    assert "server is full" in second.updates[0]["refusal"]
    with pytest.raises(asyncssh.DisconnectError, match="server is full"):
        await web.connect("ben")


async def test_a_connection_that_sends_nothing_is_dropped(serve):
    web = await serve(limits=Limits(login_seconds=0.1), web=WebConfig(0))
    with socket.create_connection(("127.0.0.1", web.server.invitation.web_port)) as silent:
        silent.settimeout(30)
        assert await asyncio.to_thread(silent.recv, 1) == b""


async def test_a_removed_phone_stays_out(web, phones):
    code = (await (ann := await web.program("ann")).ask("new", game="life-style"))["table"]
    phone = await seated(phones(web), code)
    await ann.ask("remove", seat=1)
    await phone.shows("The host removed you")
    await (await phone.open(f"/{code}")).tap("Join the table", "Other")
    await phone.shows("The host removed you from this table")


async def test_photos_reach_only_those_who_are_shown_them_and_never_a_back(serve, phones, tmp_path):
    pack = read_pack(SAMPLES / "pack-1", tmp_path, lambda *_: None)
    web = await serve(web=WebConfig(0), offered=games_with(packs=[pack]))
    ann, *_ = await web.table("life-style", first=0, categories=["our-holidays"])
    inside, outside = await seated(phones(web), ann.state["table"]), await phones(web).open()
    await ann.ask("act", action=ann.state["actions"][0])
    await inside.shows("put one picture back")
    shown = set(re.findall(r"/picture/\w+", inside.html))
    cards = pack.decks[1].pictures
    every = {f"/picture/{p.art.jpeg.digest}" for c in cards for p in (c.front, c.back) if p}
    assert len(every - shown) == 1
    for path in every:
        statuses = [(await each.http.get(path)).status for each in (inside, outside, phones(web))]
        assert statuses == [200 if path in shown else 404, 404, 403]


async def test_a_tap_that_is_sent_twice_or_too_late_does_nothing(web, phones):
    phone = await phones(web).open()
    for words in ("Come in", "Open a table"):
        await phone.tap(words, "Ann")
    await phone.socket.send_json(await phone.tap("Add a bot"))
    await phone.catch_up()
    (table,) = web.evening.lobby
    assert len(table.record.seats) == 2
    table.save(replace(table.record, options={"first": 0, "rounds": 9}))
    await phone.tap("Start the game")
    draw = await eventually(lambda: phone.control("Pile 1"))
    for seat in (0, 1):
        table.skip(seat)
    assert table.match.waiting == (0,), "the same buttons are there again, for another round"
    moves = table.match.moves
    await phone.socket.send_json(phone.tap_message(draw))
    await phone.catch_up()
    assert table.match.moves == moves


@pytest.mark.parametrize("game", ["life-style", "life-choice"])
@pytest.mark.slow
async def test_a_drawing_leaves_nothing_to_the_collector_whose_pauses_all_would_feel(evening, game):
    def pages():
        return sum(type(each) is Page for each in gc.get_objects())

    people, rng = evening.table(game), Random(0)
    tab = Tab(people[0], lambda: None, new_renderer())
    tab.hear('{"type": "hello", "path": "/"}')
    gc.collect()
    gc.disable()
    try:
        before, updates = pages(), []
        for _ in range(10):
            random_move(people, rng)
            updates.append(tab.update())
        assert any(updates)
        assert pages() == before
    finally:
        gc.enable()


async def test_a_tap_that_finds_nothing_is_answered_so_that_the_page_keeps_its_link(web, phones):
    phone = await phones(web).open()
    await phone.socket.send_json(phone.tap_message("gone"))
    assert await eventually(lambda: phone.updates[1:]) == [{"answers": ["gone"]}]


@pytest.mark.parametrize(
    "message",
    ["{", "[]", '{"type":"tap"}', '{"type":"hello","path":1}', "[" * 4000, '{"type":"\\ud800"}'],
    ids=range(6),
)
async def test_a_malformed_message_gets_a_refusal_and_the_page_goes_on(web, phones, message):
    await (phone := await phones(web).open()).socket.send_str(message)
    await eventually(lambda: "not a valid message" in phone.updates[-1].get("refusal", ""))
    await phone.tap("Come in", "Ann")
    await phone.shows("Hello, Ann")


@pytest.mark.parametrize("kind", ["oversized", "flood"])
async def test_too_much_ends_that_socket_and_no_other(web, phones, kind):
    rude, polite = [await phones(web).open() for _ in range(2)]
    for message in ["x" * 9000] if kind == "oversized" else ['{"type":"ping"}'] * 100:
        await rude.socket.send_str(message)
    await rude.reading
    assert rude.socket.close_code == 1009 or "too much" in str(rude.updates)
    await polite.tap("Come in", "Ann")


@pytest.mark.parametrize(
    "name", ["sky", "sky-0ff", "nowhere-0e29bba", "sky-9e29bba", "sky-02e2e2f"]
)
async def test_a_scene_that_does_not_exist_is_not_found(web, phones, name):
    assert (await phones(web).http.get(f"/scene/{name}.svg")).status == 404


async def test_serve_opens_no_web_port_unless_told_and_keys_alone_let_no_browser_in(tmp_path):
    key_of("ann").write_public_key(keys := tmp_path / "keys")
    async with serving() as clients:
        assert "http" not in clients.text
    async with serving("--web", "--authorized-keys", keys) as clients:
        assert "http" not in clients.text
        assert "Browsers have no keys" in clients.text


@pytest.mark.slow
async def test_if_the_web_port_is_taken_host_goes_on_and_serve_stops():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = (*LOOPBACK, "--web-port", taken.getsockname()[1])
        assert "choose another --web-port" in run("serve", *flags).stderr
        async with on_a_terminal(*COMMAND, "host", *flags) as host:
            await host.shows("(?s)Which game.*Browsers cannot join. Port")


async def test_a_file_that_is_no_photo_gets_a_clear_line(web, phones):
    code = (await (ann := await web.program("ann")).ask("new", game="life-style"))["table"]
    phone = await seated(phones(web), code)
    for data, line in (
        (b"x", "has not opened this table"),
        (b"%PDF-1.7", "damaged, or not a JPEG"),
    ):
        assert line in await (await phone.http.post("/photo", data=data)).text()
        await ann.ask("set_sharing")
    assert not next(iter(web.evening.lobby)).record.brought


async def test_each_photo_on_one_connection_gets_its_own_time_to_arrive(web, phones):
    code = (await (await web.program("ann")).ask("new", game="life-style"))["table"]
    phone, deadlines = await seated(phones(web), code), []
    for _ in range(2):
        await (await phone.http.post("/photo", data=b"x")).read()
        deadlines += web.site._limits._deadlines.items()
    (connection, first), (same, second) = deadlines
    assert (same, first.cancelled(), second.cancelled()) == (connection, True, False)


async def test_a_refused_file_is_let_go_of_without_waiting_for_a_collection(web, phones):
    code = (await (ann := await web.program("ann")).ask("new", game="life-style"))["table"]
    await ann.ask("set_sharing")
    phone, data = await seated(phones(web), code), bytes(1_000_000)
    gc.disable()
    tracemalloc.start()
    try:
        for _ in range(10):
            assert (await phone.http.post("/photo", data=data)).status == 400
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert held < 3 * len(data)


@pytest.mark.parametrize("game", ["life-style", "life-choice"])
async def test_a_recap_comes_by_link_and_over_ssh_until_it_is_erased(web, phones, game):
    ann, cat = programs = [await web.program("ann"), await web.program("cat", key=None)]
    await cat.ask("join", table=(await ann.ask("new", game=game))["table"])
    await ann.ask("start")
    await in_step(programs)
    while ann.state["waiting"]:
        await move(programs, Random(0))
    match = (await cat.ask("history"))["games"][0]["summary"]["id"]
    link, command = (await cat.ask("replay", id=match))["recap"].values()
    http, path = phones(web).http, urlsplit(link).path
    page = await (await http.get(path)).text()
    assert ("Who knows whom" if game == "life-style" else "day by day") in page
    assert not re.search(r'(src|href)="(?!data:)', page)
    assert (await http.get(f"{path}X")).status == 404
    for name, key, words in (("ann", True, "recap"), ("cat", None, command.split(" ", 4)[4])):
        saved = await web.session(Client, name, words.removesuffix(" > recap.html"), {"key": key})
        assert (await saved.ends(), saved.text) == (0, page)
    stranger = await web.session(Client, "eve", f"recap {match}")
    assert await stranger.ends() == 1
    for each in programs:
        await each.ask("erase_history")
    assert (await http.get(path)).status == 404


async def test_a_tap_on_remove_follows_its_person_when_the_seats_shift(web, phones):
    host = await phones(web).open()
    for words in ("Come in", "Open a table"):
        await host.tap(words, "Host")
    ada, *_ = guests = [await web.program(name) for name in ("ada", "ben", "dee")]
    for each in guests:
        await each.ask("join", table=host.meta["path"][1:])
    await host.shows("Dee")
    under_ben = re.search(r'(?s)<details data-key="Ben".*?Remove from.*?data-do="(\w+)"', host.html)
    tap = host.tap_message(under_ben[1])
    await ada.ask("leave")
    await host.socket.send_json(tap)
    await host.shows("Let Ben back")
    assert [each.name for each in next(iter(web.evening.lobby)).record.seats] == ["Host", "Dee"]
