"""Guessing is slow, and a room's typos lock nobody out."""

from urllib.parse import urlsplit

import aiohttp
import asyncssh
import pytest

from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from tests.support.browser import seated

pytestmark = pytest.mark.usefixtures("guesses_never_return")
PASSWORD = {"key": None, "password": "sesame"}


async def log_in(phone, password):
    return await (await phone.http.post("/", data={"password": password})).text()


def scanned(web):
    """Where the QR code of the only table leads."""
    (table,) = web.evening.lobby
    return urlsplit(web.server.invitation.link(table.record.code, table.record.id)).path


async def test_one_browser_is_slowed_and_its_neighbour_is_not(serve, phones):
    web = await serve(Access("sesame"), web=WebConfig(0))
    guesser, neighbour = phones(web), phones(web)
    for _ in range(100):
        await log_in(guesser, "barley")
    assert "Too many wrong passwords" in await log_in(guesser, "sesame")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await guesser.http.ws_connect("/socket")
    await log_in(neighbour, "sesame")
    assert (await neighbour.open()).parts


async def test_new_cookies_slow_a_whole_address_but_never_its_qr_code(serve, phones):
    web = await serve(Access("sesame"), web=WebConfig(0))
    code = (await (await web.program("ann", **PASSWORD)).ask("new", game="life-style"))["table"]
    for _ in range(60):
        assert "not the password" in await log_in(phones(web), "barley")
    assert "Too many wrong passwords" in await log_in(phones(web), "sesame")
    with pytest.raises(asyncssh.PermissionDenied):
        await web.connect("ben", **PASSWORD)
    await (phone := phones(web)).http.get(scanned(web))
    await (await seated(phone, code)).shows("Ann.*Dot")


async def test_old_invitations_let_nobody_in_and_use_up_no_guesses(serve, phones):
    web = await serve(Access("sesame"), web=WebConfig(0))
    code = (await (await web.program("ann", **PASSWORD)).ask("new", game="life-style"))["table"]
    phone = phones(web)
    for path in (f"/{code}/AAAAAAAAAA", f"/ZZZZ/{scanned(web)[6:]}") * 40:
        assert "not good any more" in await (await phone.http.get(path)).text()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await phone.http.ws_connect("/socket")
    await log_in(phone, "sesame")
    assert (await phone.open()).parts


async def test_wrong_codes_never_stop_the_qr_code_of_an_unlisted_table(web, phones):
    ann = await web.program("ann")
    code = (await ann.ask("new", game="life-style", listed=True))["table"]
    assert scanned(web) == f"/{code}", "a listed table needs no pass"
    await ann.ask("set_listed", listed=False)
    for number in range(6):
        eve = await web.program(f"eve{number}")
        for _ in range(10):
            assert "No table has" in (await eve.ask("join", table="AAAA"))["message"]
    typed = await (await web.program("ben")).ask("join", table=code)
    assert "Too many wrong codes" in typed["message"]
    await (phone := phones(web)).http.get(scanned(web))
    await (await seated(phone, code)).shows("Ann.*Dot")
