"""Data folders that releases left in the middle of a party. Never remake one.

In that of 1.1.0 each game has one table, with a finished game and a second in progress. The host
came by SSH, and the guests and a TV by browser. `kept.json` has what they took home: cookies, links
and codes. The host key signs those, and was made for the sample alone.
"""

import io
import json
import re
import shutil
import sqlite3
import time
from contextlib import AsyncExitStack, closing
from random import Random

import pytest
from PIL import Image

from tests.support.browser import Phone
from tests.support.process import SAMPLES, serving
from tests.support.ssh import in_step, move

KEPT = json.loads((SAMPLES / "party-2/kept.json").read_text())
STYLE, CHOICE = KEPT["tables"].values()
SEATED = {STYLE: ("Ann", "Ben", "Cy", "Dee", "Eve"), CHOICE: ("Flo", "Gus", "Hal", "Ivy")}


def lay_out(sample, data_dir):
    shutil.copytree(SAMPLES / sample, data_dir)
    with closing(sqlite3.connect(data_dir / "server.db")) as db, db:  # Or the tables would expire.
        lately = "json_set(CAST(record AS TEXT), '$.touched', ?)"
        db.execute(f"UPDATE tables SET record = CAST({lately} AS BLOB)", (time.time(),))


@pytest.fixture
async def party(data_dir, monkeypatch):
    lay_out("party-2", data_dir)
    monkeypatch.setenv("GAMENIGHT_PASSWORD", KEPT["password"])
    async with serving("--web-port", 0) as clients, AsyncExitStack() as stack:

        def browser_of(name=None):
            cookie = {"Cookie": KEPT["cookies"][name]} if name else {}
            phone = Phone(re.search(r"Phones open: (\S+)", clients.text)[1], cookie)
            stack.push_async_callback(phone.close)
            return phone

        clients.browser_of = browser_of
        yield clients


async def program_of(party, name, kept=KEPT):
    code = kept["rejoin codes"].get(name) or re.search(r"=(.*?)\.", kept["cookies"][name])[1]
    program = await party.program("someone", key=None, password=kept["password"])
    await program.ask("rejoin", code=code)
    return program


async def test_a_cookie_leads_back_to_its_seat_its_hidden_guess_and_the_photos(party):
    ben = await party.browser_of("Ben").open(f"/{STYLE}")
    await ben.shows(
        "A . First snow 1st.* B . 4th.* C . Żubr 2nd.* D . Gran's garden 3rd ♥.*Locked in"
    )
    for path in re.findall(r'<img src="(/picture/\w+)', ben.html):
        assert Image.open(io.BytesIO(await (await ben.http.get(path)).read())).size == (96, 64)
    await ben.tap("Menu")
    await ben.shows("2 questions, 6 photos.*Which needs the longest explanation")


async def test_a_cookie_leads_back_to_its_pack_of_food(party):
    gus = await party.browser_of("Gus").open(f"/{CHOICE}")
    await gus.shows("Your pack.*Apple.*Peanuts.*Apple.*The dog.*Egg.*Old clam")


async def test_a_tv_and_a_guest_who_was_waiting_need_no_password(party):
    tv = await party.browser_of("TV of life-style").open(f"/{STYLE}/tv")
    await tv.shows("Żubr")
    jo = await party.browser_of("Jo").open(f"/{CHOICE}", keep={"table": CHOICE})
    await jo.shows("next game")


@pytest.mark.parametrize("game", KEPT["tables"])
@pytest.mark.slow
async def test_an_invitation_still_lets_a_stranger_in(party, game):
    stranger = await party.browser_of().open(KEPT["invitations"][game])
    await stranger.shows("What should the table call you")


@pytest.mark.parametrize(("game", "winner"), [("life-style", "Ben"), ("life-choice", "Hal")])
@pytest.mark.slow
async def test_a_recap_link_still_opens(party, game, winner):
    page = await (await party.browser_of().http.get(KEPT["recaps"][game])).text()
    assert f"{winner}</bdi> wins!" in page


@pytest.mark.parametrize("code", SEATED, ids=KEPT["tables"])
@pytest.mark.slow
async def test_a_game_plays_on_to_its_end_with_its_latecomer_and_its_score(party, code):
    programs, rng = [await program_of(party, name) for name in SEATED[code]], Random(0)
    await in_step(programs)
    assert [each.state["seat"] for each in programs] == list(range(len(programs)))
    state = programs[0].state
    assert (sum(state["wins"]), state["chat"][0]["text"]) == (1, "One more?")
    while programs[0].state["waiting"]:
        await move(programs, rng)
    latest, _ = (await programs[1].ask("history"))["games"]
    if code == STYLE:
        view = (await programs[1].ask("replay", id=latest["summary"]["id"]))["view"]
        assert sorted(each["answer"]["seat"] for each in view["results"]) == [0, 1, 2, 3, 4]


async def test_the_tv_of_a_stored_game_does_not_keep_it_once_its_players_have_erased_it(party):
    http, (link, _) = party.browser_of().http, KEPT["recaps"].values()
    for name in SEATED[STYLE]:
        await (await program_of(party, name)).ask("erase_history")
    assert (await http.get(link)).status == 404


# A folder that release 1.2.0 left. Ben and Cy brought things to an open table, whose second game
# has the owner's pack. Eve brought things to one that has closed. Only a watcher had a third game.

LATER = json.loads((SAMPLES / "party-3/kept.json").read_text())


@pytest.fixture
async def later_party(data_dir, monkeypatch, phones):
    lay_out("party-3", data_dir)
    monkeypatch.setenv("GAMENIGHT_PASSWORD", LATER["password"])
    content = ("--pack", SAMPLES / "pack-1", "--board", SAMPLES / "road-2.toml")
    async with serving("--web-port", 0, "--address", "party.test", *content) as clients:
        port = re.search(r"Phones open: \S+:(\d+)", clients.text)[1]
        clients.phone = Phone(f"http://127.0.0.1:{port}")
        yield clients
        await clients.phone.close()


async def recap_of(party, name):
    return await (await party.phone.http.get(LATER["recaps"][name])).text()


async def test_an_upgrade_unlists_each_table_and_keeps_its_pack_and_its_links(later_party):
    programs = [await program_of(later_party, name, LATER) for name in ("Ann", "Ben", "Cy")]
    stranger = await later_party.program("zoe", key=None, password=LATER["password"])
    assert (await stranger.ask("tables"))["tables"] == []
    await in_step(programs)
    while programs[0].state["waiting"]:
        await move(programs, Random(0))
    assert (await programs[0].ask("set_options", options={"packs": ["pack-1"]}))["notice"] == ""
    await (await later_party.phone.open(LATER["invitations"]["road"])).shows("call you")
    assert LATER["invitations"]["lobby"] in later_party.text
    assert "has been erased" in await recap_of(later_party, "erased")


async def test_what_was_brought_before_an_upgrade_is_erased_after_it(later_party, data_dir):
    for name, table in (("Ben", "open"), ("Eve", "closed")):
        assert f"would {name} bring" in await recap_of(later_party, table)
        await (await program_of(later_party, name, LATER)).ask("erase_history")
        assert "An erased photo" in await recap_of(later_party, table)
        stored = b"".join(path.read_bytes() for path in data_dir.glob("server.db*"))
        assert not re.search(f"{name}'s photo|would {name} bring".encode(), stored)
    assert "would Cy bring" in await recap_of(later_party, "open")
