"""A group over real SSH and HTTP: coming in, coming back, files, and the owner's command."""

import asyncio
import json
import os
import re
from contextlib import suppress
from random import Random

import asyncssh
import pytest

from gamenight.engine.group import content
from gamenight.server import group_content
from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from tests.server.test_schema import validator
from tests.support.a_group import LESSON, a_group
from tests.support.browser import assert_accessible, come_in, open_page, press
from tests.support.evening import Evening
from tests.support.groups import noisy_photo
from tests.support.process import COMMAND, LOOPBACK, on_a_terminal, run, serving, started
from tests.support.ssh import Client, eventually, in_step, key_of, move, openssh

FAR = WebConfig(0, public_url="http://party.test")


async def founded(clients, name="ann", **login):
    leader = await clients.program(name, **login)
    return leader, (await leader.ask("new_group", name="Tuesdays"))["invitation"]


async def on_a_phone(phone, invitation, name):
    await (await phone.open(f"/g/{invitation}")).tap("Join the group", name)
    await phone.shows("Members|Players")
    return phone


async def test_a_program_leads_a_class_and_every_message_fits_the_schema(web):
    leader, invitation = await founded(web)
    pupils = [await web.program(name) for name in ("ben", "cy")]
    for each in pupils:
        group = await each.ask("join_group", invitation=invitation)
    assert group.keys() >= {"name", "invitation", "members", "tables", "standings"}
    seated = await leader.ask("seat_everyone", game="life-choice", options={"road": "Short road"})
    assert [sorted(each["names"]) for each in seated["tables"]] == [["Ben", "Cy"]]
    await leader.ask("start_all")
    assert (await leader.ask("pause_all"))["tables"][0]["paused"]
    await leader.ask("pause_all", paused=False)
    await in_step(pupils)
    rng = Random(0)
    while pupils[0].state["waiting"]:
        await move(pupils, rng)
    assert [each["games"] for each in (await leader.ask("group"))["standings"]] == [1, 1]
    assert "Ben" in (await leader.ask("results"))["csv"]
    theirs = await pupils[0].ask("results")
    assert (theirs["csv"], {x["names"] for y in theirs["dilemmas"] for x in y["answers"]}) == (
        None,
        {None},
    )
    for line in (
        *set(leader.all_received.splitlines()[:12]),
        *leader.all_received.splitlines()[-3:],
    ):
        validator("received").validate(json.loads(line))


async def test_a_table_can_be_opened_with_no_seat(clients):
    state = await (await clients.program("ann")).ask("new", game="life-style", play=False)
    assert (state["seat"], state["players"], {"type": "add_bot"} in state["commands"]) == (
        None,
        [],
        True,
    )


async def test_the_same_link_and_line_lead_every_front_end_to_the_table(web, phones):
    await (screen := await web.terminal("ann")).shows("Start a group")
    screen.type("aTuesdays\r")
    invitation = (await screen.shows(r"/g/(\w{12})"))[1]
    screen.type("o")
    await screen.shows("Players, 1 of")
    phone = await on_a_phone(phones(web), invitation.lower(), "Ben")
    await (await web.terminal("cy", invitation)).shows("Players, 3 of")
    await (await web.session(Client, "dot", f"{invitation} plain")).shows("You are at table")
    await (tv := await phones(web).open(f"/g/{invitation}/tv")).shows("Players, 4 of")
    assert tv.meta["path"] == f"/g/{invitation}/tv"
    await phone.socket.close()
    await (await phone.open(f"/g/{invitation}")).shows(r"Ben\s+you")


async def test_a_leader_runs_a_lesson_in_plain_lines(web):
    leader = await web.session(Client, "ann", "plain")

    async def choose(label, text=""):
        number = (await leader.shows(rf"(?s).*\n(\d+)\. {label}"))[1]
        leader.received = b""
        leader.type(f"{number} {text}\n")

    await choose("Start a group", "Class")
    leader.type("invite\n")
    invitation = (await leader.shows(r"/g/(\w{12})"))[1]
    for name in ("ben", "cy"):
        await (await web.program(name, f"{invitation} json")).next()
    await choose(r"Seat everyone \(2 players")
    await choose("Start all")
    leader.type("look\n")
    await leader.shows("Table 1: 0%; Waiting for (Ben|Cy)")
    await choose("End all")
    await choose("End all")
    await leader.shows("0 of 1 tables")


async def test_after_the_password_once_a_members_key_or_cookie_is_enough(serve, phones):
    clients = await serve(Access("sesame"), web=FAR)
    _, invitation = await founded(clients, password="sesame")
    await clients.program("ben", f"{invitation} json", password="sesame")
    await clients.program("eve", password="sesame")
    for name in ("ann", "ben"):
        assert (await (await clients.program(name, f"{invitation} json")).next())[
            "name"
        ] == "Tuesdays"
    for name, key in (("eve", "eve"), ("ben", "eve"), ("eve", "ben"), ("ben", None)):
        with pytest.raises(asyncssh.PermissionDenied):
            await clients.connect(name, key)
    phone = await on_a_phone(phones(clients), invitation, "Cy")
    clients.server.require_password("another", ())
    await (await phone.open()).shows("Tuesdays")
    assert "password" in await (await phones(clients).http.get("/g/BBBBBBBBBBBB")).text()


async def test_a_key_that_is_offered_and_not_proved_makes_nobody_its_owner(serve):
    clients = await serve(Access("sesame"))
    await founded(clients, password="sesame")
    forged = asyncssh.load_keypairs([key_of("eve")])[0]
    forged.public_data = key_of("ann").public_data
    thief = await clients.program("ann", key=[forged], password="sesame")
    assert "rejoin" in thief.hello
    assert not [x for x in (await thief.ask("tables"))["commands"] if x["type"] == "join_group"]


async def test_a_guest_of_a_table_cannot_make_a_way_round_the_password(serve, phones):
    clients = await serve(Access("sesame"), web=FAR)
    await (await clients.program("ann", password="sesame")).ask("new", game="life-style")
    table = next(iter(clients.evening.lobby)).record
    guest = phones(clients)
    await guest.http.get(f"/{table.code}/{clients.site.browsers.pass_for(table.id)}")
    await guest.open()
    for words, text in (("I have no code", ""), ("Come in", "Eve"), ("What is the group", "Mine")):
        await guest.tap(words, text)
    await guest.shows("Members")
    assert 'type="password"' in await (await phones(clients).http.get(guest.meta["path"])).text()


@pytest.mark.slow
async def test_openssh_gives_the_password_once_and_then_comes_by_its_key(serve, tmp_path):
    clients = await serve(Access("sesame"))
    key_of("ann").write_private_key(key := tmp_path / "key")
    key.chmod(0o600)
    (askpass := tmp_path / "askpass").write_text("#!/bin/sh\necho sesame\n")
    askpass.chmod(0o700)

    async def say(line, *options, **environment):
        command = openssh(clients.port, "-i", key, *options, "ann@127.0.0.1", "json")
        pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
        async with started(*command, env=os.environ | environment, **pipes) as ssh:
            return (await ssh.communicate(line))[0]

    asking = {"SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force"}
    assert await say(b'{"type": "tables"}', "-oBatchMode=yes") == b""
    assert b"Tuesdays" in await say(b'{"type": "new_group", "name": "Tuesdays"}', **asking)
    assert b"join_group" in await say(b'{"type": "tables"}', "-oBatchMode=yes")


async def sent_by_ssh(clients, name, words, data=b""):
    client = await clients.session(Client, name, words)
    with suppress(BrokenPipeError):  # It may have been refused already.
        client.type(data)
        client.channel.write_eof()
    return await client.ends(), client.text


async def test_a_leader_adds_files_by_ssh_and_is_told_what_checking_them_says(web, tmp_path):
    leader, invitation = await founded(web)
    await web.program("ben", f"{invitation} json")
    (sheet := tmp_path / "ours.csv").write_text(
        "category,question\nVacation,Where would Gran go?\n"
    )
    checked = await asyncio.to_thread(run, "pack", "check", sheet)
    adding = f"{invitation} add ours.csv"
    assert await sent_by_ssh(web, "ann", adding, sheet.read_bytes()) == (0, checked.stdout)
    for name, words, data, why in [
        ("ann", adding, sheet.read_bytes(), "has that already"),
        ("ben", adding, b"Why?", "Only the group's leaders"),
        ("ann", "add ../../x.zip", b"no zip", "^x.zip"),
        ("ann", "add cards.csv", LESSON.replace("-1", "many").encode(), "^cards.csv, row 2"),
    ]:
        status, text = await sent_by_ssh(web, name, words, data)
        assert (status, bool(re.search(why, text))) == (1, True), text
    leader.send("open_group_table")
    await leader.catch_up()
    assert "Packs" in leader.state["settings"]


async def test_a_leader_adds_files_from_a_page_within_the_limits(web, phones, monkeypatch):
    monkeypatch.setattr(content, "MOST_PHOTOS", 1)
    leader = await phones(web).open()
    for words, text in (("Come in", "Ann"), ("What is the group", "Class"), ("Our own", "")):
        await leader.tap(words, text)
    group = re.search(r'data-files-for="(\w+)"', leader.html)[1]
    pupil = await on_a_phone(phones(web), leader.meta["path"][3:], "Ben")

    async def send(phone, name, data):
        answer = await phone.http.post("/content", params={"group": group, "name": name}, data=data)
        return answer.status, await answer.text()

    assert (await send(leader, "lesson.csv", LESSON))[1].startswith("lesson.csv is fine: 2 cards")
    assert (await send(leader, "Gran.png", noisy_photo(Random(0))[0]))[0] == 200
    assert await send(leader, "b.png", noisy_photo(Random(1))[0]) == (
        400,
        "A group holds at most 1 photos.",
    )
    assert await send(pupil, "mine.csv", "Why?") == (400, "Only the group's leaders can do that.")
    await leader.shows("(?s)Gran.*lesson")
    monkeypatch.setattr(group_content, "READING_SECONDS", 0)
    assert "could not read it" in (await send(leader, "slow.csv", "Why?"))[1]
    monkeypatch.undo()
    assert (await send(leader, "next.csv", "Which is the best?"))[0] == 200


async def test_the_results_are_for_leaders_by_ssh_and_by_a_link_that_can_be_withdrawn(web, phones):
    leader = await phones(web).open()
    for words, text in (("Come in", "Ann"), ("What is the group", "Class"), ("Results for a", "")):
        await leader.tap(words, text)
    link, invitation = re.search(r'href="(/results/.*?)"', leader.html)[1], leader.meta["path"][3:]
    assert (await (await phones(web).http.get(link)).read()).startswith(b"\xef\xbb\xbfDate,Season")
    ben = await web.program("ben", f"{invitation} json")
    assert (await sent_by_ssh(web, "ben", f"{invitation} results"))[0] == 1
    await leader.tap("Close")
    for words in ("Members", "Ben", "Make them a leader"):
        await leader.tap(words)
    assert (await sent_by_ssh(web, "ben", "results"))[1].startswith("\ufeffDate,Season")
    await ben.ask("renew_invitation")
    assert (await phones(web).http.get(link)).status == 404


@pytest.mark.slow
@pytest.mark.parametrize("is_running", [True, False])
async def test_the_owner_lists_groups_and_erases_one(data_dir, is_running):
    async with serving() as clients:
        leader, invitation = await founded(clients)
        await leader.ask("open_group_table")
        if not is_running:
            clients.process.terminate()
            await clients.process.wait()
        listed = (await asyncio.to_thread(run, "groups")).stdout
        assert re.fullmatch(r"\w+  Tuesdays: 1 member, led by Ann, since \S+\n", listed)
        assert (
            "Date,Season"
            in (await asyncio.to_thread(run, "groups", "Tuesdays", "--results")).stdout
        )
        assert (
            await asyncio.to_thread(run, "groups", listed.split()[0], "--erase")
        ).returncode == 0
        if is_running:
            await eventually(lambda: b"has been erased" in leader.all_received)
    async with serving() as clients:
        answer = await (await clients.program("ann")).ask("join_group", invitation=invitation)
        assert ("No group has" in answer["message"], "Restored" in clients.text) == (True, False)


@pytest.mark.slow
async def test_at_the_hosts_own_terminal_one_key_starts_a_group_and_a_path_adds_a_sheet(tmp_path):
    (sheet := tmp_path / "lesson.csv").write_text(LESSON)
    async with on_a_terminal(*COMMAND, *LOOPBACK) as host:
        for shown, keys in [
            ("Start a group", "a"),
            ("What is the group called", "Class\r"),
            ("Our own questions", "a"),
            ("Add a file or a folder", "\r"),
            ("Type or drop", f"{sheet}\r"),
            ("lesson.csv is fine: 2 cards", ""),
        ]:
            await host.shows(shown)
            host.type(keys)


@pytest.mark.slow
async def test_in_a_browser_a_leader_chooses_a_file_and_each_page_is_accessible(web, browser):
    page = await come_in(await open_page(browser, web.url), "Ann")
    await page.get_by_text("Start a group").tap()
    await page.get_by_label("What is the group called?").fill("<b>Class</b>")
    await page.keyboard.press("Enter")
    await page.get_by_role("heading", name="<b>Class</b>").wait_for()
    await assert_accessible(page)
    await press(page, "Our own questions")
    files = [("lesson.csv", LESSON.encode()), ("broken.zip", b"no zip")]
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files]
    await page.get_by_label("Choose files").set_input_files(chosen)
    await page.locator(".reports .good", has_text="is fine: 2 cards").wait_for()
    await page.locator(".reports .bad", has_text="broken.zip").wait_for()
    await assert_accessible(page)
    await page.reload()
    await page.locator("summary", has_text="lesson").wait_for()
    for shown in (page.get_by_text("1 here"), page.get_by_text("your group")):
        await page.go_back()
        await shown.wait_for()


def test_a_damaged_group_does_not_keep_the_others_off_the_owners_list(tmp_path):
    evening = Evening(tmp_path / "server.db")
    a_group(evening, 1)
    evening.journal.groups.write("damaged", b"{", is_new=True)
    evening.close()
    listed = run("groups", "--data-dir", tmp_path)
    assert (listed.returncode, "Tuesdays: 1 member" in listed.stdout) == (0, True)
