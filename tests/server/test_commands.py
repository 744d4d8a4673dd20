import json
import re
import shutil
import subprocess

import asyncssh
import pytest

from gamenight.server.cli.ssh_client import Destination
from tests.support.process import COMMAND, LOOPBACK, SAMPLES, on_a_terminal, run, serving
from tests.support.ssh import Clients, key_of


def test_help_names_every_command_and_version_is_the_packages():
    text = run("--help").stdout
    assert all(
        f"  {name} " in text for name in ("host", "serve", "join", "replay", "pack", "board")
    )
    assert re.fullmatch(r"gamenight \d+\.\d+\.\d+\n", run("--version").stdout)


def test_bash_completion_completes():
    line = "COMP_WORDS=(gamenight sim); COMP_CWORD=1; _shtab_gamenight; echo ${COMPREPLY[@]}"
    script = run("completion", "bash").stdout + f"\n{line}"
    assert subprocess.check_output(["bash", "-c", script], text=True) == "simulate\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 1, "needs a terminal"),
        ("dance", 2, "invalid choice"),
        ("serve --port 99999", 2, "from 0 to 65535"),
        ("simulate life-choice --players 000000000001000", 2, "from 1 to 99"),
        ("serve --host 127.0.0.1 --pack nowhere", 1, "nowhere: a pack is a folder"),
        ("serve --host 127.0.0.1 --board nowhere", 1, "nowhere: No such file"),
        ("serve --host 127.0.0.1 --password-file empty", 1, "password in empty is empty"),
        ("serve --host 127.0.0.1 --authorized-keys empty", 1, "no OpenSSH public key"),
        ("serve --host 127.0.0.1 --data-dir empty", 1, "empty: File exists"),
        ("simulate chess", 1, "no such game"),
        ("simulate life-choice --players 9", 1, "for 2 to 8 players"),
        ("join -- -oProxyCommand=x", 1, "is not an address"),
        ("replay empty", 1, "empty: This is not a gamenight replay"),
        ("replay last", 1, "No game has been finished"),
        ("board check .", 1, "not a file"),
        ("pack new .", 1, "not empty"),
    ],
)
@pytest.mark.slow
def test_a_mistake_gets_a_line_and_a_status(tmp_path, arguments, status, message):
    (tmp_path / "empty").touch()
    result = run(*arguments.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("address", "expected"),
    [("localhost", ("localhost", 2222, None)), ("ann@[::1]:22", ("::1", 22, "ann"))],
)
def test_an_address_may_have_a_name_and_a_port(address, expected):
    assert Destination.read(address) == Destination(*expected)


@pytest.mark.slow
def test_simulate_gives_the_same_figures_for_the_same_seed():
    command = ("simulate", "life-choice", "--games", 52, "--players", 2, "--seed", 3)
    report = json.loads(run(*command, "--json").stdout)
    assert report["seat_1_win_share"] + report["seat_2_win_share"] == pytest.approx(1)
    assert re.search(rf"Turns per player +{report['turns_per_player']:.2f}", run(*command).stdout)


@pytest.mark.slow
async def test_a_new_pack_checks_and_an_own_road_draws_and_both_are_offered(tmp_path):
    pack, road = tmp_path / "family", SAMPLES / "road-1.toml"
    assert run("pack", "new", pack).returncode == 0
    checked = run("pack", "check", pack, "--preview").stdout
    assert "Our Holidays: 2 questions, 6 photos (a new category)" in checked
    assert "The hire car" in checked
    assert re.search("(?s)The Orchard.*★.*15 tiles, 1 fork", run("board", "check", road).stdout)
    async with serving("--pack", pack, "--board", road) as clients:
        ann, *_ = await clients.table("life-style", categories=["our-holidays"], first=0)
        screen = await clients.terminal("ann", ann.state["table"])
        screen.type("1")
        await screen.shows("Our Holidays")
        ann, *_ = await clients.table("life-choice")
        assert ann.state["view"]["road"]["name"] == "Côte road"


@pytest.mark.slow
async def test_replay_lists_exports_and_steps_through(data_dir, tmp_path):
    data_dir.mkdir()
    shutil.copy(SAMPLES / "journal-1.db", data_dir / "server.db")
    listed = run("replay").stdout.splitlines()[:-1]
    assert len(listed) == 2, "a game in progress is not listed"
    file, page = tmp_path / "game.json", tmp_path / "game.html"
    assert run("replay", listed[0].split()[0], "--export", file, "--html", page).returncode == 0
    assert "already exists" in run("replay", "last", "--export", file).stderr
    assert "data:image/" in page.read_text(encoding="utf-8")
    elsewhere = ("--data-dir", tmp_path / "elsewhere")
    assert re.search("wins?!\n$", run("replay", file, *elsewhere).stdout)
    async with on_a_terminal(*COMMAND, "replay", file, *elsewhere) as screen:
        await screen.shows(" 1 of ")
        screen.type("\x1b[B\x1b[D")
        await screen.shows(" 10 of ")
        screen.type("q")
        assert await screen.process.wait() == 0


@pytest.mark.parametrize("source", ["file", "environment", "prompt", "keys"])
@pytest.mark.slow
async def test_each_source_of_credentials_closes_the_server(tmp_path, monkeypatch, source):
    (file := tmp_path / "password").write_bytes(b"sesame\r\n")
    key_of("ann").write_public_key(keys := tmp_path / "keys")
    flags = {"file": ["--password-file", file], "keys": ["--authorized-keys", keys]}
    flags["prompt"] = ["--ask-password"]
    if source == "environment":
        monkeypatch.setenv("GAMENIGHT_PASSWORD", "sesame")
    async with on_a_terminal(*COMMAND, "serve", *LOOPBACK, *flags.get(source, ())) as screen:
        if source == "prompt":
            await screen.shows("Password for players")
            screen.type("sesame\n")
        port = (await screen.shows(r"(?s)listening on \S+:(\d+).*Closed: players need"))[1]
        async with Clients(int(port)) as clients:
            assert (await clients.program("ann", password="sesame")).hello
            with pytest.raises(asyncssh.PermissionDenied):
                await clients.connect("eve")
        assert "sesame" not in screen.text


@pytest.mark.slow
async def test_host_plays_and_serves_and_warns_before_quitting_on_guests():
    async with on_a_terminal(*COMMAND, "host", *LOOPBACK) as host:
        await host.shows("Which game")
        host.type("2")
        port, code = (await host.shows(r"ssh -t -p (\d+) 127.0.0.1 (\w{4})")).groups()
        await host.shows(f"On the TV +http://127.0.0.1:\\d+/{code}/tv")
        async with Clients(int(port)) as clients:
            ben = await clients.terminal("ben", code)
            await host.shows("Players, 2 of 8")
            host.type("s\x03")
            await host.shows("Quitting cuts off 1 guest")
            host.type("y")
            await ben.shows("The server is stopping")
        assert await host.process.wait() == 0
    async with on_a_terminal(*COMMAND, *LOOPBACK) as host:
        await host.shows("Host for friends +resume your table")
        host.type("h")
        await host.shows(f"Resume {code} Life Choice")


async def test_no_port_opens_until_the_player_chooses_to_host():
    import psutil

    async with on_a_terminal(*COMMAND, *LOOPBACK) as screen:
        await screen.shows("Host for friends")
        process = psutil.Process(screen.process.pid)
        assert process.net_connections() == []
        screen.type("h")
        await screen.shows("Which game")
        assert [each.status for each in process.net_connections()] == ["LISTEN"] * 2


@pytest.mark.slow
async def test_join_remembers_who_we_are_and_the_servers_key(tmp_path, data_dir):
    async with serving() as clients:
        join = (*COMMAND, "join", f"ann@127.0.0.1:{clients.port}", "--data-dir", tmp_path / "a b")
        for keys, shown in (("o1", "Ann host, you"), ("", "Resume")):
            async with on_a_terminal(*join) as screen:
                await screen.shows("Open a table")
                screen.type(keys)
                await screen.shows(shown)
                screen.type("\x03")
                assert await screen.process.wait() == 0
    (data_dir / "host_key").unlink()
    async with serving("--port", clients.port), on_a_terminal(*join) as screen:
        await screen.shows("Host key verification failed")
        assert await screen.process.wait() == 1


async def test_the_host_adds_a_folder_of_photos_from_their_screen():
    async with on_a_terminal(*COMMAND) as screen:
        await screen.shows("Play on this terminal")
        screen.type("o1jjj\r/nowhere\r")
        await screen.shows(r"there\s+is\s+none here")
        screen.type(f"\r'{SAMPLES / 'pack-1' / 'Our holidays'}'\r")
        await screen.shows("(?s)Packs +All.*The pack Our holidays is in the box")
