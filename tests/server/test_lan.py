"""Discovery between two network namespaces, joined to each other and to nothing else."""

import os
import shutil
import subprocess
from ipaddress import IPv4Interface

import pytest
import zxingcpp

from gamenight.server.lan.addresses import Network, on_the_lan, ranked
from tests.support.internet import ip
from tests.support.picture import picture
from tests.support.process import COMMAND, on_a_terminal, started
from tests.support.ssh import eventually

pytestmark = pytest.mark.slow

HOST, GUEST = "192.0.2.1", "192.0.2.2"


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
        words = [] if from_home else ["join"]
        command = (*machines[1], *words, "--data-dir", tmp_path / "guest")
        async with on_a_terminal(*command) as guest:
            if from_home:
                await guest.shows("Join a game")
                guest.type("f")
            await guest.shows(f"Game night on .* {HOST}:2222")
            guest.type("\r")
            await guest.shows("four-letter code")
            guest.type(f"{code}\r")
            await guest.shows("is taken at this table")  # Both have this login.
            guest.type("\x03")
            assert await guest.process.wait() == 0


async def test_a_loopback_server_is_not_announced_and_join_asks_for_an_address(machines):
    async with on_a_terminal(*machines[0], "serve", "--host", "127.0.0.1") as server:
        await server.shows("listening")
        async with on_a_terminal(*machines[0], "join") as guest:
            await guest.shows("(?s)an address.*blocks.*multicast")
            guest.type("127.0.0.1\n")
            await guest.shows("Open a table")
            guest.type("q")
            assert await guest.process.wait() == 0


@pytest.mark.parametrize("from_home", [False, True])
async def test_a_host_who_starts_later_is_found_and_is_dropped_on_leaving(
    machines, tmp_path, from_home
):
    words = [] if from_home else ["join"]
    async with on_a_terminal(*machines[1], *words, "--data-dir", tmp_path / "guest") as guest:
        if from_home:
            await guest.shows("Join a game")
            guest.type("f")
        await guest.shows("No game answered")
        async with on_a_terminal(*machines[0], "serve") as server:
            await guest.shows(f"Game night on .* {HOST}:2222")
            server.process.terminate()
            await guest.shows("No game answered" if from_home else r"1\. Game night.* has gone")
            await server.process.wait()
        async with on_a_terminal(*machines[0], "serve", "--port", "2223"):
            await guest.shows(f"Game night on .* {HOST}:2223")
            guest.type("\r")
            await guest.shows("four-letter code")


async def test_a_guest_who_gets_on_the_network_later_finds_the_host(machines, tmp_path):
    assert ip(f"-n {machines[1][3]} addr flush dev lan")
    async with (
        on_a_terminal(*machines[0], "serve"),
        on_a_terminal(*machines[1], "join", "--data-dir", tmp_path / "guest") as guest,
    ):
        await guest.shows("No game answered")
        assert ip(f"-n {machines[1][3]} addr add {GUEST}/24 dev lan")
        await guest.shows(f"1. Game night on .* {HOST}:2222")


async def test_a_game_keeps_its_number_when_an_earlier_one_goes(machines, tmp_path):
    async with on_a_terminal(*machines[1], "join", "--data-dir", tmp_path / "guest") as guest:
        second = ("serve", "--port", "2223", "--data-dir", tmp_path / "second")
        async with on_a_terminal(*machines[0], "serve") as first:
            await guest.shows(f"1. Game night on .* {HOST}:2222")
            async with on_a_terminal(*machines[1], *second):
                await guest.shows(f"2. Game night on .* {GUEST}:2223")
                first.process.kill()
                await guest.shows("1. Game night on .* has gone")
                guest.type("2\n")
                await guest.shows("four-letter code")


@pytest.mark.parametrize("answer", [b"\n", b"1\n", b"1"])
async def test_an_answer_that_is_piped_in_early_waits_for_its_game(machines, tmp_path, answer):
    command = (*machines[1], "join", "--data-dir", tmp_path / "guest")
    with (said := tmp_path / "said").open("wb") as output:
        async with started(*command, stdin=subprocess.PIPE, stdout=output) as guest:
            guest.stdin.write(answer)
            guest.stdin.close()
            await eventually(lambda: "No game answered" in said.read_text())
            async with on_a_terminal(*machines[0], "serve"):
                await eventually(lambda: f"@{HOST} plain" in said.read_text(), said.read_text)


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 1)])
async def test_join_outlasts_wrong_answers_and_ends_when_it_is_told_to(machines, key, status):
    async with on_a_terminal(*machines[1], "join") as guest:
        await guest.shows("Looking for games")
        guest.type("7\n")
        await guest.shows("Waiting for game 7")
        guest.type("not this\n")
        await guest.shows("is not an address")
        guest.type(key)
        assert await guest.process.wait() == status
        assert "Traceback" not in guest.text


def add_adapter(machine, name, address, state="up"):
    namespace = machine[3]
    assert ip(f"-n {namespace} link add {name} type veth peer name {name}-end")
    for step in (f"addr add {address} dev {name}", f"link set {name} {state}"):
        assert ip(f"-n {namespace} {step}")
    assert ip(f"-n {namespace} link set {name}-end {state}")


async def test_friends_are_shown_the_lan_address_and_the_host_can_choose_another(machines):
    add_adapter(machines[0], "eth0", "10.0.0.5/24", "down")
    for number, name in enumerate(("docker0", "lxdbr0", "podman0", "wg0"), 1):
        add_adapter(machines[0], name, f"10.{number}.0.1/24")
    assert ip(f"-n {machines[0][3]} route add default dev wg0")
    async with on_a_terminal(*machines[0], "serve", size=(120, 24)) as server:
        await server.shows(f"(?s)ssh -p 2222 {HOST} .*Other addresses here: 10.4.0.1, 10.1.0.1")
        assert "10.0.0.5" not in server.text
    async with on_a_terminal(*machines[0], "host", size=(80, 30)) as host:
        await host.shows("Which game")
        host.type("1")
        await host.shows(f"(?s)ssh -t -p 2222 {HOST} ")
        host.type("\x10address\r")
        await host.shows("ssh -t -p 2222 10.4.0.1 ")


def move(machine, old, new):
    """As when it joins another Wi-Fi."""
    assert ip(f"-n {machine[3]} addr del {old}/24 dev lan")
    assert ip(f"-n {machine[3]} addr add {new}/24 dev lan")


async def test_the_home_screen_follows_the_host_to_another_network(machines):
    async with on_a_terminal(*machines[0], "host", size=(120, 40)) as host:
        await host.shows("Which game")
        host.type("\x1b")
        await host.shows(f"ssh -p 2222 {HOST}")
        move(machines[0], HOST, "10.1.0.7")
        await host.shows("ssh -p 2222 10.1.0.7")


async def test_the_waiting_room_and_its_qr_code_follow_the_host_to_another_network(machines):
    async with on_a_terminal(*machines[0], "host", size=(120, 40)) as host:
        await host.shows("Which game")
        host.type("1")
        code = (await host.shows(rf"ssh -t -p 2222 {HOST} (\w{{4}})"))[1]
        move(machines[0], HOST, "10.2.0.7")
        await host.shows(f"ssh -t -p 2222 10.2.0.7 {code}")
        await host.shows(f"10.2.0.7:8222/{code}")

        def scanned():
            return "".join(each.text for each in zxingcpp.read_barcodes(picture(host.screen)))

        await eventually(lambda: f"//10.2.0.7:8222/{code}" in scanned(), scanned)
        assert HOST not in host.text


async def test_a_server_that_moves_says_so_and_is_found_at_its_new_address(machines, tmp_path):
    async with (
        on_a_terminal(*machines[0], "serve", "--web", size=(120, 60)) as server,
        on_a_terminal(*machines[1], "join", "--data-dir", tmp_path / "guest") as guest,
    ):
        await guest.shows(f"Game night on .* {HOST}:2222")
        move(machines[0], HOST, "192.0.2.9")
        await server.shows("(?s)now 192.0.2.9.*ssh -p 2222 192.0.2.9.*http://192.0.2.9:8222")
        await guest.shows("Game night on .* 192.0.2.9:2222")
        assert "Traceback" not in server.text


async def test_a_server_that_starts_with_no_network_is_found_once_it_has_one(machines, tmp_path):
    assert ip(f"-n {machines[0][3]} link set lan down")
    async with on_a_terminal(*machines[0], "serve") as server:
        await server.shows("ssh -p 2222 127.0.0.1")
        assert ip(f"-n {machines[0][3]} link set lan up")
        async with on_a_terminal(*machines[1], "join", "--data-dir", tmp_path / "guest") as guest:
            await guest.shows(f"Game night on .* {HOST}:2222")


async def test_join_never_picks_an_address_that_this_machine_has_too(machines, tmp_path):
    for machine in machines:
        add_adapter(machine, "docker0", "172.17.0.1/16")
    async with on_a_terminal(*machines[0], "serve") as server:
        await server.shows("listening")
        async with on_a_terminal(*machines[1], "join", "--data-dir", tmp_path / "guest") as guest:
            await guest.shows(f"1. Game night on .* {HOST}:2222")


@pytest.mark.parametrize(
    "virtual",
    [
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "utun3",
    ],
)
def test_adapters_are_known_by_their_names_on_windows_and_macos(virtual):
    real = Network(IPv4Interface("192.168.1.20/24"), "Intel(R) Wi-Fi 6 AX201 160MHz")
    other = Network(IPv4Interface("10.8.0.2/24"), virtual, default_route=True)
    assert ranked([other, real]) == [real, other]


def test_only_addresses_that_others_can_reach_are_announced():
    assert on_the_lan(["127.0.0.1", "::1", HOST]) == [HOST]
