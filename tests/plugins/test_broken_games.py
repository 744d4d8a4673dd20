"""A game that fails to load, or raises in play, takes nothing else down."""

import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from gamenight import engine as gn
from gamenight.engine import Refusal, games
from gamenight.engine.session import commands as c
from gamenight.server.starter import game as g
from tests.support.browser import LocalPage
from tests.support.evening import Evening, finish, seen
from tests.support.plugins import installed
from tests.support.process import COMMAND, LOOPBACK, on_a_terminal, run, serving
from tests.support.screen import open_screen
from tests.support.ssh import Clients, move
from tests.support.twins import Json, Plain

UNLOADABLE = {
    "syntax": ("def (", "SyntaxError"),
    "missing": ("import nowhere", "No module named 'nowhere'"),
    "exits": ("raise SystemExit(3)", "SystemExit"),
    "init": ("MyGame.__init__ = lambda self: 1 / 0", "ZeroDivisionError"),
    "other": ("MyGame = dict", "not a subclass of Game"),
    "key": ("MyGame.key = 'life-style'", "its entry point is called key"),
    "seats": ("MyGame.seats = range(2, 99)", "its seats must be a range"),
    "flags": ("MyGame.command_line = 'nowhere:Flags'", "nowhere"),
    "pages": ("MyGame.page_board = 'nowhere.board:Board'", "nowhere"),
}
CRASHING_A_SCREEN = "Board.heading = lambda self: NameOf(99)"


@pytest.mark.slow
async def test_each_game_that_cannot_be_loaded_is_named_once_and_the_others_play(tmp_path):
    sources = {key: source for key, (source, _) in UNLOADABLE.items()}
    env = installed(tmp_path, sound="", boardless="MyGame.terminal_board = 'no:Board'", **sources)
    lines = run("simulate", "sound", "--games", 1, env=env).stderr.splitlines()
    told = dict(re.fullmatch(r"The game (\w+) is left out: (.*)", each).groups() for each in lines)
    assert len(lines) == len(UNLOADABLE)
    assert [key for key, (_, why) in UNLOADABLE.items() if why not in told[key]] == []
    async with serving("--language", "de", env=env, stderr=None) as clients:
        await (await clients.terminal("ann")).shows("Life Style.*Boardless.*Sound")
        programs = await clients.table("sound", rounds=3)
        while not programs[0].state["winners"]:
            await move(programs, Random(0))


def broken(name):
    """That method raises from the second round on."""
    owner = g.Board if name == "parts" else g.MyGame

    def method(self, *given):
        if (given[0] if given else self.view).round == 2:
            raise ZeroDivisionError
        return getattr(owner, name)(self, *given)

    changed = type("Broken", (owner,), {name: method})
    return type("Broken", (g.MyGame,), {"presenter": changed})() if owner is g.Board else changed()


@pytest.mark.faulty
@pytest.mark.parametrize("method", ["view", "parts"])
async def test_a_game_that_cannot_be_shown_sends_its_players_to_the_lobby_and_no_others(method):
    with closing(Evening(offered=games() | {"my-game": broken(method)})) as evening:
        others = evening.table("life-choice", ["eve", "flo"])
        people = evening.table("my-game", 4)
        screen, page = (
            await open_screen(people[0]),
            LocalPage(people[1], f"/{seen(people[1]).code}"),
        )
        plain, program = await Plain().attach(people[2]), await Json().attach(people[3])
        for each in people:
            each.act(seen(each).match.actions[0])
        told = [await screen.words(), page.text, "".join(plain.wire.take())]
        told += ["".join(program.wire.take())] if method == "view" else []
        assert [each for each in told if "cannot be shown" not in each] == []
        assert [each.at_table for each in people[:3]] == [None] * 3
        finish(others)


@pytest.mark.faulty
@pytest.mark.parametrize("method", ["decide", "narrate", "actions"])
def test_a_move_that_raises_is_refused_and_the_game_is_as_it_was(method):
    with closing(Evening(offered={"my-game": broken(method)})) as evening:
        ann, ben = evening.table("my-game", 2)
        with pytest.raises(Refusal, match="hit a bug and was not made"):  # noqa: PT012
            for each in (ann, ben, ann):
                before = seen(each).match.view
                each.act(seen(each).match.actions[0])
        assert seen(each).match.view == before


@pytest.mark.faulty
def test_a_game_that_cannot_be_opened_leaves_its_waiting_room_whole():
    game = type("Broken", (g.MyGame,), {"open": lambda *_: 1 / 0})()
    with closing(Evening(offered=games() | {"my-game": game})) as evening:
        ann, _ = evening.table("my-game", 2, start=False)
        with pytest.raises(Refusal, match="was not started"):
            ann.do(c.Start())
        ann.do(c.SwitchGame("life-style"))
        ann.do(c.Start())
        assert seen(ann).status == "playing"


@pytest.mark.slow
async def test_a_game_that_crashes_the_hosts_own_screen_does_not_end_the_server(tmp_path):
    env = installed(tmp_path, odd=CRASHING_A_SCREEN)
    async with on_a_terminal(*COMMAND, "host", *LOOPBACK, PYTHONPATH=env["PYTHONPATH"]) as host:
        await host.shows("Which game")
        host.type("3")
        async with Clients(int((await host.shows(r"-p (\d+)"))[1])) as clients:
            programs = await clients.table("life-choice", ("eve", "flo"))
            host.type("b\r")
            await host.shows("Players, 2 of")
            host.type("s")
            await host.shows("(?s)Resume.*cannot be shown")
            await move(programs, Random(0))


def test_a_finished_game_can_be_erased_while_its_package_is_gone(tmp_path):
    with closing(Evening(path := tmp_path / "games.db", {"my-game": g.MyGame()})) as evening:
        finish(evening.table("my-game", 2))
    with closing(Evening(path)) as evening:
        for person in map(evening.session, ("ann", "ben")):
            assert len(person.history()) == 1
            person.do(c.EraseHistory())
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM moves").fetchone() == (0,)


def test_an_upright_bar_in_a_games_text_is_only_text():
    assert str(Refusal(gn.say("| a | {b} |", b=2))) == "| a | 2 |"
