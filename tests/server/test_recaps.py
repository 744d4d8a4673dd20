"""Everyone gets the recap, by a link or by a command that works."""

import asyncio
import io
import re
import subprocess

import pytest
from PIL import Image

from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.session import commands as c
from gamenight.engine.session import finished_games
from gamenight.engine.words.language import ENGLISH
from gamenight.server.web import recap
from tests.support.browser import open_page
from tests.support.evening import Evening, finish, seen
from tests.support.games import games_with
from tests.support.process import COMMAND, SAMPLES, started
from tests.support.ssh import PATIENCE, Client


def finished(evening, **options):
    finish(people := evening.table(players=2, **{"rounds": 1} | options))
    return people[0], seen(people[0]).match.id


async def test_a_room_opens_one_recap_together_and_it_is_made_once(web, phones, monkeypatch):
    made, make = [], recap.recap_page
    monkeypatch.setattr(recap, "recap_page", lambda *given: made.append(given) or make(*given))
    path = web.server.invitation.recap_path(finished(web.evening)[1])
    answers = await asyncio.gather(*(phones(web).http.get(path) for _ in range(40)))
    assert ({each.status for each in answers}, len(made)) == ({200}, 1)


async def test_one_address_cannot_keep_the_server_making_recaps(evening):
    summaries = [evening.journal.finished_game(finished(evening)[1]) for _ in range(5)]
    recaps = recap.Recaps(evening.lobby.services)
    pages = [await recaps.page(each, "192.0.2.7", ENGLISH) for each in summaries * 3]
    assert [bool(each) for each in pages[:11]] == [True] * 10 + [False]
    assert await recaps.page(summaries[0], "192.0.2.8", ENGLISH)


@pytest.mark.slow
async def test_each_photo_is_in_a_recap_once_and_shows_in_every_round(tmp_path, browser):
    pack = read_pack(SAMPLES / "pack-1", tmp_path, lambda *_: None)
    evening = Evening(offered=games_with(packs=[pack]))
    ann, match = finished(evening, rounds=8, finish=60, categories=["our-holidays"])
    (file := tmp_path / "recap.html").write_text(html := recap.recap_page(ann.replay(match)))
    photos = re.findall(r"data:image/jpeg;base64,[^)]*", html)
    assert len(photos) == len(set(photos)) == 6
    images = await (await open_page(browser, file.as_uri())).locator(".round img").all()
    assert len(images) == 32
    for image in images[::5]:
        shot = Image.open(io.BytesIO(await image.screenshot()))
        assert min(shot.size) > 50
        assert "data:image/jpeg" in await image.evaluate("x => getComputedStyle(x).backgroundImage")


async def test_a_guests_recap_command_does_not_hold_their_rejoin_code(clients):
    (cat := clients.evening.keyless("cat")).do(c.New("life-style", {"rounds": 1}))
    (ben := clients.evening.session("ben")).do(c.Join(seen(cat).code))
    cat.do(c.Start())
    finish([cat, ben])
    ((_, command),) = finished_games.recap(cat, match := seen(cat).match.id).each
    assert cat.rejoin_code not in command
    signed = re.search("recap .*(?= >)", command)[0]
    for words, status in ((signed, 0), (f"recap {match} {cat.rejoin_code}", 0), (f"{signed}X", 1)):
        assert await (await clients.session(Client, "cat", words, {"key": None})).ends() == status
    for each in (cat, ben):
        each.do(c.EraseHistory())
    assert await (await clients.session(Client, "cat", signed, {"key": None})).ends() == 1


async def test_a_refusal_is_shown_and_stays_out_of_the_file(clients):
    done = await (await clients.connect("ann")).run("recap")
    assert (done.exit_status, done.stdout) == (1, "")
    assert "not in your history" in done.stderr


async def test_the_recap_command_works_under_another_user_name(clients):
    ann, match = finished(clients.evening)
    ((_, command),) = finished_games.recap(ann, match).each
    shell = await clients.session(Client, "her-login", re.search("recap .*(?= >)", command)[0])
    assert await shell.ends() == 0


async def test_the_hint_of_a_game_on_this_terminal_is_a_command_that_works(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    flags = ("--plain", "--bot-pace", 0, "--data-dir", tmp_path / "my games")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    async with started(*COMMAND, *flags, **pipes) as game, asyncio.timeout(4 * PATIENCE):
        while not (hint := re.match("To save it as one file: (.*)", line := await said(game))):
            if "Type the order" in line:
                game.stdin.write(b"bdac\n")
            elif line.startswith(("1. ", "Type recap")) and not re.search("rematch|^1. A, ", line):
                game.stdin.write(b"1\n" if line.startswith("1. ") else b"recap\n")
    subprocess.run(hint[1], shell=True, cwd=tmp_path, check=True)
    assert "Life Style" in (tmp_path / "recap.html").read_text()


async def said(process):
    return (await process.stdout.readline()).decode()
