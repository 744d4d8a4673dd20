"""`simulate --bot` plays a function of yours against a game's own bots."""

import json
import os
import re
import signal

import pytest

from tests.support.plugins import installed
from tests.support.process import COMMAND, on_a_terminal, run

pytestmark = pytest.mark.slow

BOTS = """
import os, pathlib

def smallest(view, actions, rng):
    pathlib.Path(f"ran-in-{os.getpid()}").touch()
    return min(actions, key=lambda each: view.slices[each.dish])

def first(view, actions, rng):
    return actions[0]

def cheat(view, actions, rng):
    return "win"

def crash(view, actions, rng):
    return 1 / 0
"""


@pytest.fixture
def simulate(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    env = installed(tmp_path / "site", pot="")
    return lambda *arguments: run("simulate", *arguments, cwd=tmp_path, env=env)


def test_a_bot_that_is_no_better_than_the_others_gets_an_even_share(simulate):
    report = json.loads(
        simulate("pot", "--bot", "game_pot:hopeful", "--games", 2000, "--json").stdout
    )
    assert report["lowest_share"] < report["even_share"] == 0.25 < report["highest_share"]
    assert report["highest_share"] - report["lowest_share"] == pytest.approx(0.038, abs=0.002)


def test_a_weak_bot_gets_less_and_every_core_plays(simulate, tmp_path):
    told = simulate("pot", "--bot", "mine:smallest", "--players", 2, "--games", 2000).stdout
    share, low, high = map(float, re.search(r"wins (\S+)%.* (\S+)% to (\S+)%", told).groups())
    assert low <= share < high < 30
    assert len(list(tmp_path.glob("ran-in-*"))) > 1 or os.cpu_count() == 1


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("mine:cheat", "mine:cheat returned 'win', which is not one of its actions"),
        ("mine:crash", r"(?s)mine:crash failed.*mine.py\", line 15.*ZeroDivisionError"),
        ("mine:absent", "cannot be loaded.*no attribute 'absent'"),
        ("mine.py", "Give MODULE:FUNCTION"),
        ("mine", "is not a function"),
    ],
)
def test_a_bot_that_fails_is_told_why(simulate, bot, words):
    result = simulate("life-choice", "--bot", bot)
    assert result.returncode == 1
    assert re.search(words, result.stderr.replace("\ngamenight:", " "))


async def test_a_long_run_shows_how_far_it_is():
    async with on_a_terminal(*COMMAND, "simulate", "life-choice", "--games", "3000") as terminal:
        await terminal.shows(r"Playing Life Choice.* [1-9]\d?%")
        os.killpg(terminal.process.pid, signal.SIGINT)
        assert await terminal.process.wait() == 130
