"""Once a person erases, nothing that they brought is in any table, replay, link or byte."""

import asyncio
import json
import re
from random import Random

import pytest

from gamenight.server.config import WebConfig
from tests.engine.test_erasing import on_disk
from tests.support.fuzz import SHIFT
from tests.support.groups import Guest, found_in, sit_down
from tests.support.process import run, serving
from tests.support.ssh import Client, eventually, in_step, move


async def play(guests, rng, moves=10_000):
    await in_step(programs := [each.program for each in guests])
    if not programs[0].state["waiting"]:
        await programs[0].ask("start")
        await in_step(programs)
    for _ in range(moves):
        if programs[0].state["waiting"]:
            await move(programs, rng)


async def by_json(guest):
    await guest.program.ask("erase_history")
    await guest.program.catch_up()


async def by_phone(guest):
    phone = await guest.on_a_phone("/")
    await phone.tap("Your finished games")
    await phone.socket.send_json(phone.tap_message(phone.controls("Yes, erase it")[-1]))
    await phone.shows("No finished games yet")


async def by_lines(guest):
    plain = await guest.clients.session(Client, "someone", "plain", {"key": None})
    plain.type(f"rejoin {guest.code}\n2\nhistory\n")
    number = (await plain.shows(r"(?s)played, \d+ won.*?(\d+)\. Erase my history"))[1]
    plain.type(f"{number}\n2\nhistory\n")
    await plain.shows("No finished games yet")


async def all_that_can_be_had(guest, phone):
    """Their table, and each of their games as a replay, as a link and as a file."""
    await guest.program.catch_up()
    texts = [json.dumps(guest.program.state)]
    for game in (await guest.program.ask("history"))["games"]:
        replay = await guest.program.ask("replay", id=(match := game["summary"]["id"]))
        page = await phone.http.get(
            re.search("/recap/.*", replay["recap"]["A link to send round"])[0]
        )
        file = await guest.clients.session(
            Client, "x", f"recap {match} {guest.code}", {"key": None}
        )
        assert (page.status, await file.ends()) == (200, 0)
        texts += [json.dumps(replay), await page.text(), file.text]
    return "\n".join(texts)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 6))]
)
async def test_erased_is_gone_and_the_others_keep_their_games(serve, phones, tmp_path, seed):
    rng = Random(seed + SHIFT)
    (folder := tmp_path / "data").mkdir()
    clients = await serve(web=WebConfig(0), path=folder / "server.db")
    ann, *others = guests = [
        await Guest(clients, phones, x).connect() for x in ("Ann", "Ben", "Cy")
    ]
    await sit_down(guests, "life-style", rounds=6, finish=60)
    for guest in others:
        await guest.bring(rng, photos=4)
    await play(guests, rng)
    if seed % 2:  # That table closes, and they bring more to another.
        for guest in guests:
            await guest.program.ask("leave")
        await sit_down(guests, "life-style", rounds=6, finish=60)
        await others[0].bring(rng)
    await play(guests, rng, moves=rng.randrange(60))
    phone = phones(clients)
    for number, guest in enumerate(rng.sample(others, 2)):
        secrets = [*guest.words, *guest.digests]
        kept = [x for each in others if each is not guest for x in each.words]
        before = await all_that_can_be_had(ann, phone)
        assert found_in(before, secrets)
        await (by_json, by_phone, by_lines)[(seed + number) % 3](guest)
        after, disk = await all_that_can_be_had(ann, phone), on_disk(folder)
        assert found_in(after, secrets) == found_in(disk.decode("latin-1"), secrets) == []
        assert not any(photo[-200:] in disk for photo in guest.photos)
        assert found_in(after, kept) == found_in(before, kept)
    assert "data:image/jpeg" not in after
    assert "An erased photo" in after


@pytest.mark.parametrize("is_running", [True, False])
async def test_the_owner_erases_a_game_that_its_table_still_shows(data_dir, is_running):
    async with serving() as clients:
        programs, rng = await clients.table("life-style", rounds=1), Random(0)
        while programs[0].state["waiting"]:
            await move(programs, rng)
        match = (await programs[0].ask("history"))["games"][0]["summary"]["id"]
        question = programs[0].state["view"]["results"][0]["question"]["text"].encode()
        if not is_running:
            clients.process.terminate()
            await clients.process.wait()
        assert question in on_disk(data_dir)
        assert (
            await asyncio.to_thread(run, "replay", match, "--erase")
        ).stdout == f"Erased {match}.\n"
        assert question not in on_disk(data_dir)
        if is_running:
            await eventually(lambda: programs[1].state["status"] == "waiting")
            assert (await programs[1].ask("history"))["games"] == []
    async with serving() as clients:
        assert "Restored 1 table" in clients.text
        assert "damaged" not in clients.text
