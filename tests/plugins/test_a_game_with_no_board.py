"""A game with no secret and no board works everywhere."""

from random import Random

import pytest

from gamenight.engine import games
from tests.support.matchsticks import Matchsticks
from tests.support.ssh import Client, move


@pytest.fixture
async def clients(serve):
    return await serve(offered=games() | {"matchsticks": Matchsticks()})


async def test_it_plays_on_the_full_screen_with_bots_and_replays(clients):
    ann = await clients.terminal("ann")
    await ann.shows("(?s)Matchsticks.*Open a table")
    ann.type("3")
    while "Another game" not in (await ann.shows("(?s).*(Take 1 or 2|Another game)"))[0]:
        ann.type("1")
        await ann.changes()
    ann.type("ql\r\x1b[F")
    await ann.shows("(?s)Replay.*None left")


async def test_it_plays_in_json(clients):
    programs = await clients.table("matchsticks", matches=4)
    while programs[0].state["status"] == "playing":
        await move(programs, Random(0))
    assert programs[0].state["winners"] == [1]


async def test_it_plays_in_plain_lines(clients):
    ann = await clients.session(Client, "ann", "plain")
    ann.type("3\n")
    await ann.shows("(?s)Ann: 0, thinking; .*7 left.*2. Take 2")
    ann.type("2\n")
    await ann.shows("Ann takes 2")
