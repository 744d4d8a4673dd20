"""The SSH clients that people really have, and `gamenight join`, which drives one."""

import shlex
import shutil
import subprocess

import pytest

from gamenight.server.ssh.access import Access
from tests.support.internet import needed
from tests.support.process import COMMAND, on_a_terminal, serving, started
from tests.support.ssh import eventually, key_of, openssh


@pytest.fixture
async def agent(tmp_path_factory):
    """The environment of someone whose ssh-agent holds Ann's key."""
    folder = tmp_path_factory.mktemp("a")
    key_of("ann").write_private_key(key := folder / "key")
    key.chmod(0o600)
    async with started("ssh-agent", "-D", "-a", folder / "s", stdout=subprocess.PIPE) as process:
        await process.stdout.readline()
        environment = {"SSH_AUTH_SOCK": str(folder / "s")}
        subprocess.run([shutil.which("ssh-add"), "-q", key], env=environment, check=True)
        yield environment


@pytest.mark.parametrize("client", ["ssh", "dbclient", "plink"])
async def test_each_client_plays(clients, tmp_path, client):
    needed(client)
    port, fingerprint = clients.port, clients.server.invitation.fingerprint
    command = {
        "ssh": openssh(port),
        "dbclient": ["dbclient", "-y", "-y", "-p", port],
        "plink": ["plink", "-t", "-noagent", "-no-antispoof", "-hostkey", fingerprint, "-P", port],
    }[client]
    async with on_a_terminal(*command, "ann@127.0.0.1", HOME=str(tmp_path)) as screen:
        await screen.shows("Open a table")
        screen.type("11")
        await screen.shows("Put one picture back")
        screen.type("\x03\x03")
        assert await screen.process.wait() == 0


async def test_without_a_terminal_comes_the_one_line_to_type_and_it_works(clients):
    ann, *_ = await clients.table("life-choice")
    command = openssh(clients.port, "dot@127.0.0.1", code := ann.state["table"])
    async with started(*command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as ssh:
        _, line, in_lines = (await ssh.stdout.read()).decode().splitlines()
    assert line == f"ssh -t -p {clients.port} dot@127.0.0.1 {code}"
    assert in_lines.endswith(f"dot@127.0.0.1 {code} plain")
    async with on_a_terminal(*openssh(clients.port), *shlex.split(line)[1:]) as screen:
        await screen.shows(f"Table {code}")


async def test_a_guest_types_the_same_line_again_and_the_host_presses_one_key(clients):
    host = await clients.terminal("ann", "new life-choice")
    command = openssh(clients.port, "-t", "cat@127.0.0.1", await host.code())
    async with on_a_terminal(*command):
        await host.shows("Cat")
        host.type("s")
        await host.shows("Day 1")
    async with on_a_terminal(*command) as cat:
        await cat.shows("Is that you")
        cat.type("\r")
        await cat.shows("Waiting for the host")
        await host.shows("says that they are Cat")
        host.type("y")
        await eventually(
            lambda: "watching" not in cat.text and "the host" not in cat.text,
            lambda: cat.text + host.text,
        )
        (table,) = clients.evening.lobby
        assert not table.watchers
        assert not table.is_away(table.record.seats[1])


async def test_join_is_one_player_with_and_without_an_agent(clients, agent):
    join = (*COMMAND, "join", f"ann@127.0.0.1:{clients.port}")
    async with on_a_terminal(*join, **agent) as screen:
        await screen.shows("Open a table")
        screen.type("o1")
        code = await screen.code()
    async with on_a_terminal(*join, SSH_AUTH_SOCK="") as screen:
        await screen.shows(f"Resume {code}")


async def test_join_gets_in_with_the_users_own_listed_key(agent, tmp_path):
    key_of("ann").write_public_key(listed := tmp_path / "listed")
    async with serving("--authorized-keys", listed) as clients:
        join = (*COMMAND, "join", f"ann@127.0.0.1:{clients.port}")
        async with on_a_terminal(*join, **agent) as screen:
            await screen.shows("Open a table")


async def test_join_says_whose_password_it_is_before_ssh_asks(serve):
    clients = await serve(Access("sesame"))
    async with on_a_terminal(*COMMAND, "join", f"ann@127.0.0.1:{clients.port}") as screen:
        await screen.shows("password:")
        screen.type("sesame\r")
        await screen.shows("Open a table")
    before, after = screen.received.split(b"password:")
    assert (before.count(b"Ask its host"), after.count(b"Ask its host")) == (1, 0)


@pytest.mark.slow
async def test_join_restores_the_terminal_and_goes_back_to_the_seat_by_itself():
    async with serving() as clients:
        join = (*COMMAND, "join", f"ann@127.0.0.1:{clients.port}")
        async with on_a_terminal(*join) as screen:
            await screen.shows("Open a table")
            screen.type("11")
            await screen.shows("Put one picture back")
            clients.process.kill()
            await eventually(lambda: b"The link is lost" in screen.received)
            assert b"\x1b[?1000l\x1b[?7h\x1b[?1049l" in screen.received
            screen.received = b""
            async with serving("--port", clients.port):
                await eventually(lambda: b"Put one picture back" in screen.received)
