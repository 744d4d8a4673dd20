"""What `gamenight game new` writes plays everywhere, once pip has installed it."""

import os
import re
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from gamenight.engine import Card, Cards, say
from gamenight.engine.game.parts import ChoiceList
from gamenight.engine.game.scene import Medium
from gamenight.engine.session import commands as c
from gamenight.server.cli import main
from gamenight.server.starter.game import Board, MyGame, Pick
from tests.support.browser import LocalPage, Phone
from tests.support.evening import Evening, seen
from tests.support.offers import screen_of, screens_of
from tests.support.process import run, serving
from tests.support.screen import open_screen
from tests.support.ssh import Client, move
from tests.support.twins import FRONT_ENDS, Plain, Script, first_difference
from tests.support.words import spell

OFFERED = {"my-game": MyGame()}


@pytest.fixture
def evening():
    yield (evening := Evening(offered=OFFERED))
    evening.close()


def test_the_game_is_one_short_file_with_nothing_to_draw_it(tmp_path):
    folder = tmp_path / "Pot luck"
    assert main(["game", "new", str(folder)]) == 0
    written = {path.suffix for path in folder.rglob("*") if path.is_file()}
    assert written == {".py", ".md", ".toml", ".po"}
    source = (folder / "gamenight_pot_luck/game.py").read_text("utf-8")
    assert len(source.splitlines()) < 150
    assert set(re.findall(r"(?m)^from (gamenight\S*)", source)) == {"gamenight", "gamenight.engine"}
    assert '"pot-luck", say("Pot Luck")' in source


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("7up", "will not do"),
        ("café", "will not do"),
        ('a"b', "will not do"),
        ("life-style", "installed already"),
        ("full", "not empty"),
    ],
)
def test_a_folder_that_will_not_do_is_refused_and_left_alone(tmp_path, capsys, name, why):
    (tmp_path / "full").mkdir()
    (mine := tmp_path / "full/README.md").write_text("mine")
    assert main(["game", "new", str(tmp_path / name)]) == 1
    assert why in capsys.readouterr().err
    assert (list(tmp_path.rglob("*.*")), mine.read_text()) == ([mine], "mine")


@pytest.mark.parametrize("front_end", FRONT_ENDS)
@pytest.mark.usefixtures("one_table_code")
async def test_nobody_else_can_tell_what_was_picked(evening, front_end):
    dishes = list(seen(evening.table("my-game")[0]).match.view.slices)
    twins = [
        Script("my-game", [(0, Pick(x)), (1, Pick(dishes[2])), (2, Pick(dishes[2]))], {}, OFFERED)
        for x in dishes[:2]
    ]
    assert await first_difference(*twins, front_end, {0}) == 2


def test_a_tap_still_counts_after_someone_else_has_picked_but_not_in_the_next_round(evening):
    ann, ben = evening.table("my-game", 2)
    screens = screens_of(ann)
    control = screens.shown[0].scene.controls[0]
    ben.act(seen(ben).match.actions[0])
    screens.catch_up()
    screens.press(control)
    screens.catch_up()
    assert seen(ann).match.view.round == 2
    with pytest.raises(Exception, match="Too late"):
        screens.press(control)


def test_a_move_that_is_not_on_offer_never_reaches_the_rules(evening):
    ann, _ = evening.table("my-game", 2)
    with pytest.raises(Exception, match="not possible now"):
        ann.act(Pick("soup"))


async def test_a_shared_screen_is_covered_for_each_and_shows_no_pick_in_between(evening):
    ann, ben = evening.table("my-game", 2, start=False)
    ann.do(c.AddPlayer("Cy"))
    ann.do(c.Start())
    screen = await open_screen(ann)
    for name in ("Ann", "Cy"):
        assert re.search(rf"(?s)Pass the terminal to.*{name}", await screen.text())
        await screen.press("enter")
        await screen.wait(1)
        await screen.press("1")
    assert seen(ben).waiting == (1,)
    assert "yours" not in await screen.text() + LocalPage(ann, f"/{seen(ann).code}").text
    presenter = screen_of(ann, Medium.LINES).presenter
    assert (presenter.seat, presenter.view.mine) == (None, None)


@pytest.mark.slow
async def test_installed_with_pip_it_plays_on_every_front_end_and_in_german(tmp_path):
    folder, site, data = tmp_path / "pot-luck", tmp_path / "site", tmp_path / "data"
    assert run("game", "new", folder).returncode == 0
    install = ("pip", "install", "-q", "--no-build-isolation", "--no-index", "--target", site)
    subprocess.run([sys.executable, "-m", *install, folder], check=True)
    env = os.environ | {"PYTHONPATH": str(site)}
    own_tests = run(folder / "tests", command=(sys.executable, "-m", "pytest"), env=env, cwd=site)
    assert "2 passed" in own_tests.stdout
    assert "Hope win share" in run("simulate", "pot-luck", "--games", 20, env=env).stdout

    async with serving("--web", env=env) as clients:
        site = re.search(r"Phones open: (\S+)", clients.text)[1]
        await (screen := await clients.terminal("ann")).shows("Pot Luck")
        screen.type("o3")
        code = await screen.code()
        phone = await Phone(site, {"Accept-Language": "de"}).open(f"/{code}")
        await phone.tap("<button", "Ben")
        tv = await Phone(site).open(f"/{code}/tv")
        (plain := await clients.session(Client, "cy", "plain")).type(f"join {code}\n")
        await (program := await clients.program("dot")).ask("join", table=code)
        await screen.shows("(?s)Players, 4 of 12.*Length +5 rounds")
        screen.type("s")
        for number in range(1, 6):
            await screen.shows(f"(?s)Round {number} of 5.*Pick a dish")
            screen.type("1")
            await phone.shows(f"(?s)Runde {number} von 5.*Wähle ein Gericht")
            await phone.tap("Stück")
            await plain.shows(rf"(?s)(Pick a dish.*?1\. \w+, \d+ slices.*){{{number}}}")
            plain.type("2\n")
            await tv.shows(f"(?s)Round {number} of 5.*Waiting for Dot\\s*\\.")
            await program.catch_up()
            await move([program], Random(number))
        for each in (screen, tv, plain):
            await each.shows("wins!|share the win!")
        await phone.shows("Nochmal|gewinn|Sieg")
        match = (await program.ask("history"))["games"][0]["summary"]["id"]
        assert " for " in (await program.ask("replay", id=match))["story"][0]
        for each in (phone, tv):
            await each.close()

    assert run("replay", match, "--html", recap := tmp_path / "recap.html", env=env).returncode == 0
    assert re.search("(?s)Pot Luck.*slices.*The story", recap.read_text("utf-8"))
    assert "not installed" in run("replay", match, "--data-dir", data).stderr


class InTwoSteps(Board):
    """Its cards are the first step, and each leads to the same two choices."""

    def describe(self, action):
        return say("Some dish"), say("The {dish}", dish=action.dish)

    def parts(self):
        first = Pick(next(iter(self.view.slices)))
        yield Cards((Card(None, None, self.control_for(first)),))
        yield say("Seen by {seat}", seat=str(self.seat))


def test_after_a_cards_step_every_way_on_is_listed():
    game = type("Steps", (MyGame,), {"presenter": InTwoSteps})()
    with closing(Evening(offered={"my-game": game})) as evening:
        screens = screens_of(ann := evening.table("my-game")[0])
        (card,) = screens.shown[0].scene.controls
        screens.press(card)
        screens.catch_up()
        listed = next(x for x in screens.shown[0].scene.parts if isinstance(x, ChoiceList))
        dishes = [f"The {dish}" for dish in seen(ann).match.view.slices]
        assert [spell(each.label) for each in listed.each] == [*dishes, "Back"]


async def test_plain_lines_tell_what_is_on_the_table_before_a_move():
    game = type("Steps", (MyGame,), {"presenter": InTwoSteps})()
    with closing(Evening(offered={"my-game": game})) as evening:
        ann, _ = evening.table("my-game", 2, start=False)
        plain = await Plain().attach(ann)
        ann.do(c.Start())
        assert "Seen by 0\nPick a dish" in "".join(plain.wire.take())
