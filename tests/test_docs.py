"""What the manual prints is true of the program."""

import re
import shlex
import subprocess
import sys

import pytest

from gamenight.engine import games
from gamenight.engine.art.scenes.backdrops import BACKDROPS
from gamenight.engine.life_choice.content.roads import read_road
from gamenight.server.cli.arguments import parse
from tests.support.evening import GAMES
from tests.support.process import ROOT, SAMPLES, started
from tests.support.ssh import openssh

PAGES = {path: path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
MANUAL = "\n".join(PAGES.values())


def example(language, page):
    return "\n".join(re.findall(rf"(?s)```{language}\n(.*?)```", PAGES[ROOT / "docs" / page]))


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_page_is_the_text_that_the_game_shows(game):
    assert PAGES[ROOT / f"docs/{game}.md"] == games()[game].rules.text


def test_every_link_and_every_file_named_exists():
    links = [
        p.parent / to for p, text in PAGES.items() for to in re.findall(r"]\(([^:)#]+)[)#]", text)
    ]
    named = re.findall(r"`((?:engine|tui|server|tests|scripts|benchmarks)/[\w/.-]*)`", MANUAL)
    assert [path for path in (*links, *(ROOT / each for each in named)) if not path.exists()] == []


def test_every_link_to_a_section_finds_its_heading():
    links = [
        ((path.parent / to).resolve() if to else path, anchor)
        for path, text in PAGES.items()
        for to, anchor in re.findall(r"]\(([^:)#]*)#([^)]+)\)", text)
    ]
    assert links
    for page, anchor in links:
        headings = re.findall(r"(?m)^#+ (.*)", PAGES[page].lower())
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_every_command_is_one_that_the_program_takes():
    commands = re.findall(r"(?m)(?:^|`|/bin/)(?:gamenight|scripts/play) ([^`#\n]+)", MANUAL)
    modules = {parse(shlex.split(command)).module.rpartition(".")[2] for command in commands}
    assert modules >= {
        "play",
        "serve",
        "join",
        "pack_command",
        "board_command",
        "replay",
        "simulate",
    }


def test_the_example_road_reads(tmp_path):
    (path := tmp_path / "coast.toml").write_text(example("toml", "packs-and-roads.md"))
    assert read_road(path).name == "Coast road"


def versions(current, pattern):
    """Today's example, and each different one that a release has had."""
    released = {path.read_text("utf-8"): path.stem for path in sorted(SAMPLES.glob(pattern))}
    assert released
    return [pytest.param(text, id=name) for text, name in ({current: "today"} | released).items()]


@pytest.mark.parametrize(
    "source", versions(example("python", "protocol.md"), "example-python-*.py")
)
def test_the_python_example_of_every_release_runs(capsys, source):
    exec(source, {})
    assert re.fullmatch(r"\(\d(, \d)?,?\) \[\d+, \d+]\n", capsys.readouterr().out)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "source", versions((ROOT / "docs/example_bot.py").read_text("utf-8"), "example-bot-*.py")
)
async def test_the_example_bot_of_every_release_plays_to_the_end(clients, game, source):
    command = (sys.executable, "-c", source, game)
    ssh = openssh(clients.port, "bot@127.0.0.1")
    async with started(*command, *ssh, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as bot:
        assert (await bot.stdout.read()).startswith(b"Winners: [")
        assert await bot.wait() == 0
        assert b"Refused" not in await bot.stderr.read()


def test_the_readme_credits_the_sprites():
    assert re.search(r"(?s)Twemoji.*CC BY 4\.0", PAGES[ROOT / "README.md"])


def test_the_page_for_authors_lists_every_backdrop():
    assert ", ".join(BACKDROPS) in " ".join(PAGES[ROOT / "docs/your-own-game.md"].split())
