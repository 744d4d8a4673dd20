"""Discovery between two network namespaces, joined to each other and to nothing else."""

import os
import shutil
import subprocess

import pytest

from gamenight.server.lan import discovery
from tests.support.process import COMMAND, on_a_terminal

HOST, GUEST = "192.0.2.1", "192.0.2.2"


def ip(command):
    return subprocess.run(["ip", *command.split()], capture_output=True).returncode == 0


@pytest.fixture
def machines():
    """The command line of gamenight on each of two machines."""
    names = [f"gamenight-{os.getpid()}-{role}" for role in ("host", "guest")]
    try:
        if not (shutil.which("ip") and all(ip(f"netns add {name}") for name in names)):
            pytest.skip("network namespaces need Linux, iproute2 and root")
        assert ip(f"link add lan netns {names[0]} type veth peer name lan netns {names[1]}")
        for name, address in zip(names, (HOST, GUEST)):
            for step in (f"addr add {address}/24 dev lan", "link set lan up", "link set lo up"):
                assert ip(f"-n {name} {step}")
        yield [("ip", "netns", "exec", name, *COMMAND) for name in names]
    finally:
        for name in names if shutil.which("ip") else ():
            ip(f"netns delete {name}")


@pytest.mark.parametrize("from_home", [False, True])
async def test_a_guest_finds_the_host_and_joins(machines, tmp_path, from_home):
    async with on_a_terminal(*machines[0], "host") as host:
        await host.shows("Which game")
        host.type("1")
        code = (await host.shows(rf"ssh -t -p 2222 {HOST} (\w{{4}})"))[1]
        command = (*machines[1], *["join"] * (not from_home), "--data-dir", tmp_path / "guest")
        async with on_a_terminal(*command) as guest:
            if from_home:
                await guest.shows("Join a game")
                guest.type("j")
            await guest.shows(f"Game night on .* {HOST}:2222")
            guest.type("\r")
            await guest.shows(f"Join {code} Life Style")
            guest.type("\x03")
            assert await guest.process.wait() == 0


async def test_a_loopback_server_is_not_announced_and_join_asks_for_an_address(machines):
    async with on_a_terminal(*machines[0], "serve", "--host", "127.0.0.1") as server:
        await server.shows("listening")
        async with on_a_terminal(*machines[0], "join") as guest:
            await guest.shows("(?s)blocks.*multicast.*Address:")
            guest.type("127.0.0.1\n")
            await guest.shows("Open a table")
            guest.type("q")
            assert await guest.process.wait() == 0


def test_only_addresses_that_others_can_reach_are_announced():
    assert discovery.on_the_lan(["127.0.0.1", "::1", HOST]) == [HOST]
