"""The shape of the code, and installing it."""

import ast
import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.metadata import version
from pathlib import Path
from random import Random

import pillow_heif
import pytest
from packaging.requirements import Requirement
from packaging.version import Version

import gamenight.engine
from tests.support.browser import Phone
from tests.support.process import ROOT, SAMPLES, serving
from tests.support.source import nodes
from tests.support.ssh import move

READING = ("gamenight.engine.reading", "PIL", "csv", "io", "os", "pathlib", "tomllib")
FORBIDDEN = {
    "engine": ("gamenight.tui", "gamenight.server", "textual", "asyncssh", "socket", "sqlite3"),
    "tui": ("gamenight.server", "asyncssh", "socket", "gamenight.engine.table.match"),
    "server": (),
    **{
        f"engine/{game}/{part}": (
            *READING,
            f"gamenight.engine.{game}.content",
            "gamenight.engine.table",
        )
        for game in ("life_style", "life_choice")
        for part in ("rules", "story", "screen")
    },
    **{f"server/{name}": ("argparse",) for name in ("lan", "lines", "ssh", "store", "web")},
}
UNIX_ONLY = ("fcntl", "termios", "pty", "pwd", "grp", "resource", "tty")
GUARDED = (("local.py", "fcntl."), ("local.py", "termios."), ("machine.py", "resource."))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LOCK, OLDEST = ROOT / "requirements.lock", ROOT / "tests/oldest.lock"
MACHINES = {
    "Linux": {"sys_platform": "linux", "platform_machine": "x86_64"},
    "Apple silicon": {"sys_platform": "darwin", "platform_machine": "arm64"},
    "Intel Mac": {"sys_platform": "darwin", "platform_machine": "x86_64"},
    "Windows": {"sys_platform": "win32", "platform_machine": "AMD64"},
}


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


def imports():
    """Each module and one that it imports, be it only for a type or inside a function."""
    for folder in ("engine", "server", "tui"):
        for path, node in nodes(folder):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("gamenight."):
                source = ROOT.joinpath(*node.module.split(".")[1:])
                for name in (alias.name for alias in node.names):
                    files = (
                        source / f"{name}.py",
                        source / name / "__init__.py",
                        source.with_suffix(".py"),
                    )
                    yield path, next(filter(Path.exists, files), source / "__init__.py")


def test_there_is_no_circle_of_imports_among_files_or_among_folders():
    files, folders = defaultdict(set), defaultdict(set)
    for importer, imported in imports():
        files[importer].add(imported)
        # A folder's loose files are nodes of their own, since some lie above its subfolders.
        one, other = (Path(*each.relative_to(ROOT).parts[:2]) for each in (importer, imported))
        folders[one] |= {other} - {one}
    for graph in (files, folders):
        assert any(graph.values())
        TopologicalSorter(graph).prepare()  # It raises at a circle.


def test_no_widget_or_page_imports_a_games_rules():
    drawing = {"parts", "presenter", "road", "layout", "model", "wording"}
    reached = {
        imported.stem
        for importer, imported in imports()
        if importer.is_relative_to(ROOT / "tui") or importer.match("server/life_*/board.py")
        if imported.match("engine/life_*/*/*")
    }
    assert {"parts"} < reached <= drawing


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
    manual = (ROOT / "docs/your-own-game.md").read_text("utf-8").partition("## The names")[2]
    listed = re.findall(r"(?m)^\| `(\w+)", manual.partition("\n## ")[0])
    assert sorted(listed) == sorted(gamenight.engine.__all__)
    assert len(listed) == 21


@pytest.mark.skipif(os.name == "nt", reason="it signals a process group")
@pytest.mark.parametrize(("call", "status"), [("become(command)", 7), ("run(*command)", 130)])
def test_ctrl_c_gets_no_traceback_from_the_launcher(call, status):
    """It takes the way that it takes on Windows, where it waits for the program."""
    program = (
        "import signal, sys, time; signal.signal(signal.SIGINT, lambda *_: sys.exit(7));"
        "print('ready', file=sys.stderr, flush=True); time.sleep(600)"
    )
    launcher = (
        "import os, signal, sys; from _environment import become, run; os.name = 'nt';"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"command = [sys.executable, '-c', {program!r}]; {call}"
    )
    options = {"cwd": ROOT / "scripts", "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-c", launcher], **options) as process:
        assert process.stderr.readline() == b"ready\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", status)


def requirements(lines, machine=None):
    """Those that hold on that machine, or else on this one."""
    read = (Requirement(line) for line in lines if not line.startswith(("#", "gamenight")))
    return [each for each in read if not each.marker or each.marker.evaluate(machine)]


def pins(lock, machine=None):
    """The one version that a lock has of each package."""
    locked = requirements(lock.read_text("utf-8").splitlines(), machine)
    found = dict(f"{each.name}{each.specifier}".split("==") for each in locked)
    assert len(found) == len(locked)
    return found


@pytest.mark.parametrize("machine", MACHINES.values(), ids=MACHINES)
def test_the_lock_has_an_allowed_version_of_each_dependency_for_every_machine(machine):
    stated = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["dev"]]
    for wanted in requirements(stated, machine):
        assert pins(LOCK, machine)[wanted.name] in wanted.specifier


@pytest.mark.parametrize("python", ["3.11", "3.14", "3.15"])
@pytest.mark.parametrize("lock", [LOCK, OLDEST], ids=["locked", "oldest"])
def test_each_python_gets_the_one_heic_reader_that_is_kept_up(lock, python):
    machine = {**MACHINES["Windows"], "python_version": python, "python_full_version": python}
    assert [name for name in pins(lock, machine) if "heif" in name] == ["pillow-heif"]


def test_photos_reach_no_libheif_with_the_flaw_of_1_23_0():
    assert Version(pillow_heif.libheif_version()) > Version("1.23.0")


def test_the_oldest_lock_has_the_least_version_that_each_range_allows():
    for wanted in requirements(PROJECT["dependencies"], MACHINES["Linux"]):
        (least,) = [each.version for each in wanted.specifier if each.operator != "<"]
        assert Version(pins(OLDEST, MACHINES["Linux"])[wanted.name]) == Version(least)


def test_these_tests_run_on_the_locked_versions():
    if Path(sys.prefix) != Path(os.environ.get("GAMENIGHT_VENV", ROOT / ".venv")):
        pytest.skip("this is not the environment that scripts/test makes")
    assert {name: version(name) for name in pins(LOCK)} == pins(LOCK)


@pytest.mark.parametrize(
    ("source", "lock"),
    [("git", LOCK), ("wheel", OLDEST), pytest.param("wheel", None, marks=pytest.mark.newest)],
    ids=["locked", "oldest", "newest"],
)
@pytest.mark.slow
async def test_installed_outside_the_checkout_it_plays(tmp_path, source, lock):
    def call(*command, cwd=tmp_path):
        subprocess.run(command, cwd=cwd, check=True, capture_output=True)

    ignored = shutil.ignore_patterns(
        ".*", "__pycache__", "*.egg-info", "build", "dist", "node_modules"
    )
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=ignored)
    call(sys.executable, "-m", "venv", "--without-pip", "venv")
    pip = (sys.executable, "-m", "pip", "--python", "venv/bin/python")
    install = (*pip, "install", "--no-compile", *(["--constraint", lock] if lock else []))
    if source == "wheel":
        isolation = ["--no-isolation"] if lock else []
        call(sys.executable, "-m", "build", *isolation, "--outdir", tmp_path, copy)
        (wheel,) = tmp_path.glob("*.whl")
        call(*install, wheel)
    else:
        author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        for step in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "All")):
            call("git", *step, cwd=copy)
        call(*install, "setuptools")
        call(*install, "--no-build-isolation", f"git+{copy.as_uri()}")
    shutil.rmtree(copy)

    (installed,) = tmp_path.glob("venv/lib/*/site-packages")
    assert not (installed / "engine").exists()
    for path in (x for top in ("engine", "tui", "server") for x in (ROOT / top).rglob("*")):
        if path.suffix in (".css", ".tcss", ".js", ".html", ".svg", ".po"):
            assert (installed / "gamenight" / path.relative_to(ROOT)).exists()
    call(command := tmp_path / "venv/bin/gamenight", "completion", "bash")
    call("venv/bin/python", "-c", "import zeroconf.asyncio, gamenight.server.lan.discovery")
    # The code passes over a damaged row by catching ValueError.
    call("venv/bin/python", "-c", "import msgspec as m; assert ValueError in m.DecodeError.mro()")
    photos = shutil.copytree(SAMPLES / "pack-1", tmp_path / "with-heic")
    shutil.copy(SAMPLES / "sideways.heic", photos)
    call(command, "pack", "check", photos)
    pack = ("--pack", SAMPLES / "pack-1", "--web")
    async with serving(*pack, command=[command], cwd=tmp_path) as clients:
        await asyncio.gather(*(clients.program(f"guest{number}") for number in range(60)))
        for game in ("life-style", "life-choice"):
            programs, rng = await clients.table(game, ("ann", "ben")), Random(0)
            while not programs[0].state["winners"]:
                await move(programs, rng)
        phone = await Phone(re.search(r"Phones open: (\S+)", clients.text)[1]).open()
        for words in ("I have no code", "Come in", "Quick start", "Pile 1", "Put back"):
            await phone.tap(words, "Dot")
        assert (await phone.http.get(re.search(r'<img src="([^"]+)', phone.html)[1])).ok
        await phone.close()
        await (screen := await clients.terminal("оля")).shows("four-letter code")
        screen.type("\x1b[27u")
        await screen.shows("▖")
        screen.type("11")
        await screen.shows("Put one picture back")
