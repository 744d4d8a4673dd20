"""What only the player at the machine itself can do with its browser and its files."""

import re
import shutil

import aiohttp
import pytest

from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.table.player import LOCAL
from tests.support.evening import Evening, finish, in_phase, play_until
from tests.support.games import games_with
from tests.support.process import COMMAND, SAMPLES, on_a_terminal
from tests.support.screen import open_screen
from tests.support.ssh import eventually

pytestmark = pytest.mark.slow
PACK = SAMPLES / "pack-1"


def leave_a_game(data_dir, play):
    """Two share this machine's terminal, with photos."""
    data_dir.mkdir()
    pack = read_pack(PACK, data_dir / "cache", lambda *_: None)
    evening = Evening(data_dir / "local.db", games_with(packs=[pack]))
    ann = Session(evening.lobby, LOCAL, "ann")
    ann.do(c.New("life-style", {"categories": ["our-holidays"], "rounds": 2, "first": 0}))
    ann.do(c.AddPlayer("Ben"))
    ann.do(c.Start())
    play([ann])
    evening.close()


async def test_one_key_shows_the_photos_in_this_machines_browser(data_dir, tmp_path):
    leave_a_game(data_dir, lambda people: play_until(people, in_phase("Turning")))
    opened = tmp_path / "opened"
    browser = f"{shutil.which('sh')} -c 'echo $0 > {opened}' %s"
    async with on_a_terminal(*COMMAND, "--pack", PACK, BROWSER=browser) as screen:
        await screen.shows("Resume Life Style")
        screen.type("r")
        await screen.shows("Press o: See the pictures in your browser")
        screen.type("o")
        link = (await screen.shows(r"go to\s+(http://127.0.0.1:\d+/[\w-]{22})"))[1]
        await eventually(lambda: opened.exists() and opened.read_text().strip() == link)
        async with aiohttp.ClientSession() as http:
            photos = re.findall(r'<img src="/[^"]*/(\w+)"', await (await http.get(link)).text())
            kinds = [(await http.get(f"{link}/{each}")).content_type for each in photos]
            assert kinds == ["image/jpeg"] * 4
            assert (await http.get(link[:-1])).status == 404


async def test_one_key_saves_a_recap_and_says_where_or_why_not(data_dir, tmp_path, monkeypatch):
    leave_a_game(data_dir, finish)
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    async with on_a_terminal(*COMMAND) as screen:
        await screen.shows("Host for friends")
        screen.type("l\rv")
        await screen.shows(r"\^s save as a file")
        assert "--html" not in screen.text
        screen.type("\x13")
        await screen.shows("Saved as")
        (saved,) = here.iterdir()
        assert "data:image/jpeg" in saved.read_text(encoding="utf-8")
        saved.unlink()
        saved.mkdir()
        screen.type("\x13")
        await screen.shows(r"could\s+not\s+be\s+saved:\s+Is\s+a\s+directory")


async def test_a_guest_has_neither_key(evening):
    finish(people := evening.table())
    screen = await open_screen(people[0])
    await screen.wait(60)
    await screen.press("v", "ctrl+s")
    assert "Recap" in await screen.text()
    assert "ave" not in (await screen.line(-1))
