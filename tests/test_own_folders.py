"""A game lies in its own folders, and the rest works without them."""

import re
import shutil
import sys
import tomllib
from random import Random

import pytest

from gamenight.engine import games
from tests.support.browser import Phone
from tests.support.process import ROOT, run, serving
from tests.support.ssh import move

PACKAGES = ("engine", "tui", "server")
FOLDERS = {key: key.replace("-", "_") for key in games()}
STORED_MIGRATIONS = ROOT / "server/store/schema.py"
OWN_WORDS = re.compile(
    r"life.?(style|choice|points)|candidate|traveller|joker|epilogue|encounter|homecoming"
    r"|hard.choices|\bfood\b|small-cards|on-the-road|\b(pack|road)s? (and|or) (a )?(pack|road)",
    re.IGNORECASE,
)
FIRST_MOVES = {"life-style": "Put one picture back|Pile 1", "life-choice": "Roll the die"}
OWN_COMMANDS = {"life-style": "pack", "life-choice": "board"}


def test_no_file_outside_a_games_folders_has_its_name_or_its_words():
    paths = [
        path
        for folder in (*PACKAGES, "scripts")
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and path != STORED_MIGRATIONS and path.suffix != ".png"
        if not {*FOLDERS.values(), "__pycache__", "node_modules"} & set(path.parts)
    ]
    assert {".py", ".css", ".js", ".html", ".tcss", ".po"} <= {path.suffix for path in paths}
    found = {(x.name, word[0]) for x in paths for word in OWN_WORDS.finditer(x.read_text("utf-8"))}
    assert found == set()


def command_without(missing, folder):
    """A copy of the project, installed as `pip` would, with one game left out."""
    ignored = shutil.ignore_patterns(FOLDERS[missing], "__pycache__")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, folder / "gamenight" / name, ignore=ignored)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    entries = project["entry-points"]["gamenight.games"].items()
    (about := folder / f"gamenight-{project['version']}.dist-info").mkdir()
    (about / "METADATA").write_text(f"Name: gamenight\nVersion: {project['version']}\n")
    lines = (f"{key} = {where}\n" for key, where in entries if key != missing)
    (about / "entry_points.txt").write_text("".join(("[gamenight.games]\n", *lines)))
    # With -S no .pth file is read, so nothing leads back to the checkout.
    path = [str(folder), *(each for each in sys.path if each.endswith("site-packages"))]
    start = (
        f"import sys; sys.path += {path}; from gamenight.server.cli import main; sys.exit(main())"
    )
    return (sys.executable, "-I", "-S", "-c", start)


async def played_out(clients, game):
    programs, rng = await clients.table(game, ("ann", "ben")), Random(0)
    while not programs[0].state["winners"]:
        await move(programs, rng)
    return [each["summary"]["id"] for each in (await programs[0].ask("history"))["games"]]


@pytest.mark.slow
@pytest.mark.parametrize("missing", FOLDERS)
async def test_without_one_game_the_other_plays_and_what_is_stored_is_kept(tmp_path, missing):
    (other,) = FOLDERS.keys() - {missing}
    command, data = command_without(missing, tmp_path / "site"), ("--data-dir", tmp_path / "data")
    async with serving(*data) as clients:
        (match,) = await played_out(clients, missing)
        programs = await clients.table(missing, ("cy", "dot"))
        await move(programs, Random(0))
        before = programs[0].state

    told = run("--help", command=command).stdout + run("serve", "--help", command=command).stdout
    assert f"--{OWN_COMMANDS[other]}" in told
    assert not re.search(rf"\b{OWN_COMMANDS[missing]}\b|{games()[missing].title}", told)
    assert "not installed" in run("replay", match, *data, command=command).stderr

    # With other luck, a bot's card for two can come before the first move.
    async with serving(*data, "--web", "--seed", "3", command=command) as clients:
        assert len(await played_out(clients, other)) == 2
        assert "not installed" in str(await (await clients.program("ann")).ask("replay", id=match))
        await (screen := await clients.terminal("cy")).shows("four-letter code")
        screen.type("\x1b[27u")
        await screen.shows(games()[other].title)
        screen.type("1")
        await screen.shows("(?i)" + FIRST_MOVES[other])
        phone = await Phone(re.search(r"Phones open: (\S+)", clients.text)[1]).open()
        for words in ("I have no code", "Come in", "Quick start"):
            await phone.tap(words, "Eve")
        await phone.tap(FIRST_MOVES[other].split("|")[-1])
        folder = re.search(r"/static/\w+", await (await phone.http.get("/")).text())[0]
        for name in ("style.css", "games.js"):
            text = await (await phone.http.get(f"{folder}/{name}")).text()
            assert (other in text, missing in text) == (True, False)
        await phone.close()

    async with serving(*data) as clients:
        await (cy := await clients.program("cy")).ask("join", table=before["table"])
        assert cy.state["view"] == before["view"]
    assert run("replay", match, *data, "--export", tmp_path / "game").returncode == 0
