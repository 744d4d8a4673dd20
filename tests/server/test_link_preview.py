"""What a chat app finds when an invitation is pasted into it."""

import io
import re

import aiohttp
import pytest
from PIL import Image

from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from tests.support.evening import seen


async def fetched(link, **headers):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar(), headers=headers) as app:
        return await (await app.get(link, raise_for_status=True)).read()


async def preview_of(link, **headers):
    page = (await fetched(link, **headers)).decode()
    return dict(re.findall(r'<meta property="og:(\w+)" content="(.*?)">', page))


@pytest.mark.parametrize("password", [None, "sesame"])
async def test_every_link_has_the_same_title_and_picture(serve, password):
    web = await serve(Access(password), web=WebConfig(0))
    table, link = seen(web.evening.table()[0]), web.server.invitation.link
    preview = await preview_of(link(table.code, table.id))
    assert preview["title"] == "You are invited to a game night"
    assert Image.open(io.BytesIO(await fetched(preview["image"]))).size == (1200, 630)
    for other in (link(), link(table.code), link("AAAA"), web.server.invitation.lobby_link):
        assert await preview_of(other) == preview


async def test_behind_https_the_picture_is_there_too(serve):
    web = await serve(web=WebConfig(0, public_url="https://party.test"))
    preview = await preview_of(f"http://127.0.0.1:{web.site.port.number}", Host="party.test")
    assert preview["image"].startswith("https://party.test/static/")
