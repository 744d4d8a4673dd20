"""The shape of the code, and installing it."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from random import Random

import pytest

import gamenight.engine
from tests.support.browser import Phone
from tests.support.process import ROOT, SAMPLES, serving
from tests.support.ssh import move

READING = ("gamenight.engine.content", "PIL", "csv", "io", "os", "pathlib", "tomllib")
FORBIDDEN = {
    "engine": ("gamenight.tui", "gamenight.server", "textual", "asyncssh", "socket", "sqlite3"),
    "tui": ("gamenight.server", "asyncssh", "socket", "gamenight.engine.table.match"),
    "server": (),
    **dict.fromkeys(
        ("engine/life_style", "engine/life_choice"), (*READING, "gamenight.engine.table")
    ),
    **{f"server/{name}": ("argparse",) for name in ("lan", "lines", "ssh", "store", "web")},
}
UNIX_ONLY = ("fcntl", "termios", "pty", "pwd", "grp", "resource", "tty")
GUARDED = (("local.py", "fcntl."), ("local.py", "termios."))


def nodes(folder):
    for path in (ROOT / folder).rglob("*.py"):
        yield from ((path, node) for node in ast.walk(ast.parse(path.read_bytes())))


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_run_from_server_to_tui_to_engine_and_none_is_unix_only(folder):
    banned = tuple(f"{name}." for name in (*FORBIDDEN[folder], *UNIX_ONLY))
    imported = [
        (path.name, f"{getattr(node, 'module', '')}.{alias.name}.".lstrip("."))
        for path, node in nodes(folder)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    assert imported
    assert [each for each in imported if each[1].startswith(banned) and each not in GUARDED] == []


@pytest.mark.parametrize("folder", ["tui", "server"])
def test_nothing_outside_the_engine_touches_a_games_state(folder):
    reads = [(path, node.attr) for path, node in nodes(folder) if isinstance(node, ast.Attribute)]
    assert [path.name for path, name in reads if name in ("state", "State", "evolve")] == []


def test_one_file_of_the_screens_touches_textuals_private_parts():
    def is_private(node):
        own = isinstance(node.value, ast.Name) and node.value.id in ("self", "cls")
        return not own and re.fullmatch("_[a-z_]*[a-z]", node.attr) and node.attr != "_replace"

    reads = [(path, node) for path, node in nodes("tui") if isinstance(node, ast.Attribute)]
    assert {path.name for path, node in reads if is_private(node)} == {"internals.py"}


def test_the_public_names():
    assert gamenight.engine.__all__ == ["Game", "Refusal", "Strategy", "games", "play_out"]


def oldest():
    """Each dependency at the least version that pyproject.toml allows."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    stated = [each for each in project["dependencies"] if ";" not in each]
    stated += project["optional-dependencies"]["heic"]
    return ["==".join(re.match(r"([\w-]+)[>=]=([\d.]+)", each).groups()) for each in stated]


@pytest.mark.parametrize("source", ["wheel", "git", "oldest dependencies"])
async def test_installed_outside_the_checkout_it_plays(tmp_path, source):
    def call(*command, cwd=tmp_path):
        subprocess.run(command, cwd=cwd, check=True, capture_output=True)

    ignored = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=ignored)
    if source != "git":
        call(sys.executable, "-m", "build", "--outdir", tmp_path, copy)
        (target,) = tmp_path.glob("*.whl")
    else:
        author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        for step in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "All")):
            call("git", *step, cwd=copy)
        target = f"git+{copy.as_uri()}"
    call(sys.executable, "-m", "venv", "--without-pip", "venv")
    pip = (sys.executable, "-m", "pip", "--python", "venv/bin/python")
    call(*pip, "install", "--no-compile", target, *oldest() * source.startswith("oldest"))
    shutil.rmtree(copy)

    (installed,) = tmp_path.glob("venv/lib/*/site-packages")
    assert not (installed / "engine").exists()
    call(command := tmp_path / "venv/bin/gamenight", "completion", "bash")
    call("venv/bin/python", "-c", "import zeroconf.asyncio, gamenight.server.lan.discovery")
    pack = ("--pack", SAMPLES / "pack-1", "--web")
    async with serving(*pack, command=[command], cwd=tmp_path) as clients:
        for game in ("life-style", "life-choice"):
            programs, rng = await clients.table(game, ("ann", "ben")), Random(0)
            while not programs[0].state["winners"]:
                await move(programs, rng)
        phone = await Phone(re.search(r"Phones open: (\S+)", clients.text)[1]).open()
        for words in ("Come in", "Quick start", "Pile 1", "Put back"):
            await phone.tap(words, "Dot")
        assert (await phone.http.get(re.search(r'<img src="([^"]+)', phone.html)[1])).ok
        await phone.close()
        await (screen := await clients.terminal("оля")).shows("▖")
        screen.type("11")
        await screen.shows("Put one picture back")
