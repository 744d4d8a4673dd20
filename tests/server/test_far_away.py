"""Friends who have no route to the host get in through a real sshd, or a tunnel's stand-in."""

import asyncio
import errno
import re
import signal
import socket
import sys
import tempfile
from base64 import b64decode
from pathlib import Path

import aiohttp
import asyncssh
import psutil
import pytest

from gamenight.engine import Refusal
from gamenight.engine.words.language import ENGLISH
from gamenight.server.address import Address
from gamenight.server.cli.arguments import parse
from gamenight.server.config import WebConfig
from gamenight.server.far import relay, tunnel
from gamenight.server.far.far_away import FarAway
from gamenight.server.store.folder import DataFolder
from tests.support import cloudflared
from tests.support.browser import seated
from tests.support.internet import ANN, BEN, HOST, MIDDLE, give_own_ssh, ip, small_internet
from tests.support.ssh import eventually, key_of

RELAY = ("--relay", f"root@{MIDDLE}")
LINK = r"with no password:?\s+(http\S+)"
PASSWORD = r"The password:?\s+(\w{4}-\w{4}-\w{4})"


@pytest.fixture
async def internet():
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        async with small_internet(Path(folder)) as made:
            yield made


def stand_in(server):
    started = psutil.Process(server.process.pid).children(recursive=True)
    return next(each for each in started if each.cmdline()[1].endswith("bin/cloudflared"))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def is_let_in(phone, path="/"):
    await phone.http.get(path)
    return (await phone.http.get("/socket")).status != 403


@pytest.mark.slow
async def test_the_line_and_the_link_work_from_outside_and_nothing_else_does(internet):
    await internet.sshd()
    server = await internet.serve(*RELAY)
    link, line = (await server.shows(LINK))[1], (await server.shows("In a terminal: (.*)"))[1]
    assert "plain http" in server.text
    assert not internet.answers(HOST, 2222)
    await (await internet.follow(link)).shows("call you")
    guest = await internet.paste(line)
    await guest.shows("password:")
    guest.type(f"{(await server.shows(PASSWORD))[1]}\n")
    await guest.shows("Open a table")
    for path in ("/", "/in/AAAAAAAAAAAAAAAA"):
        assert not await is_let_in(await internet.phone(link), path)
    with pytest.raises(asyncssh.PermissionDenied):
        await internet.log_in(password="barley")
    await server.shows(f"Wrong password from {ANN}")
    assert "Traceback" not in server.text
    server.process.kill()
    await eventually(lambda: not internet.logins() and not internet.answers(MIDDLE, 2222))


async def test_a_relay_counts_each_guest_by_their_own_address(internet):
    await internet.sshd()
    server = await internet.serve(*RELAY, "--max-per-address", "1", GAMENIGHT_PASSWORD="sesame")
    link = (await server.shows(LINK))[1]
    assert "sesame" not in server.text
    await internet.log_in(ANN, "sesame")
    await (await internet.follow(link, BEN)).shows("call you")
    for address in (ANN, BEN):
        with pytest.raises(asyncssh.DisconnectError, match="from your address"):
            await internet.log_in(address, "sesame")


@pytest.mark.slow
async def test_a_relay_says_what_to_mend_and_opens_once_it_is(internet):
    (internet.folder / ".ssh/known_hosts").unlink()
    await internet.sshd()
    server = await internet.serve(*RELAY)
    await server.shows(f"host key is unknown.*ssh root@{MIDDLE}")
    internet.know_the_relay()
    link = (await server.shows(LINK))[1]
    phone = await internet.follow(link)
    internet.stop_sshd()
    await server.shows("(?s)has dropped.*Cannot reach the relay")
    await internet.sshd()
    await server.shows("(?s)has dropped.*is open")
    assert (await phone.reconnect()).parts


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"GatewayPorts": "no"}, "keeps port 2222 to itself. Set GatewayPorts"),
        ({"AllowTcpForwarding": "no"}, "does not forward port 2222. Allow it"),
        ({"AuthorizedKeysFile": "none"}, f"refused the login.*ssh-copy-id root@{MIDDLE}"),
    ],
)
@pytest.mark.slow
async def test_a_relay_that_lets_nobody_through_is_never_shown_as_open(internet, settings, advice):
    await internet.sshd(**settings)
    server = await internet.serve(*RELAY)
    await server.shows(advice)
    assert "In a terminal" not in server.text


@pytest.mark.parametrize(("port", "flag"), [(2222, "--port"), (8222, "--web-port")])
@pytest.mark.slow
async def test_a_taken_port_names_its_flag_and_shuts_out_only_its_own(internet, port, flag):
    await internet.sshd(AddressFamily="inet")
    with internet.socket_on("middle") as other:
        other.bind(("", port))
        other.listen()
        server = await internet.serve(*RELAY)
        await server.shows(f"Port {port} on the relay is taken.*{flag}")
        assert ("In a terminal" in server.text) == (flag == "--web-port")
        assert not re.search(LINK, server.text)


async def test_the_host_opens_a_relay_from_the_screen_and_copies_the_invitation(internet):
    await internet.sshd()
    host = await internet.host()
    await host.shows("Which game")
    host.type("1")
    code = await host.code()
    assert not internet.logins()
    host.type("\x1b")
    await host.shows("Friends far away")
    host.type("h")
    await host.shows("Use a relay")
    host.type("1")
    await host.shows("Which SSH server")
    host.type(f"root@{MIDDLE}\r")
    link, password = (await host.shows(LINK))[1], (await host.shows(PASSWORD))[1]
    await host.shows(f"ssh -t -p 2222 {MIDDLE} {code}")
    assert not await is_let_in(await internet.phone(link))
    await seated(await internet.follow(link), code)
    await internet.log_in(password=password)
    host.type("i")
    copied = await eventually(lambda: re.search(rb"\x1b]52;c;(.*?)\x07", host.received))
    assert link in b64decode(copied[1]).decode()
    host.type("1")
    await eventually(lambda: not internet.logins())


async def test_closing_a_running_server_shuts_out_strangers_only(serve, phones, tmp_path):
    web = await serve(web=WebConfig(0))
    code = (await (await web.program("ann")).ask("new", game="life-style"))["table"]
    phone = await seated(phones(web), code)
    far_away = FarAway(web.server, web.site, DataFolder(tmp_path))
    far_away.open_relay("127.0.0.1")
    await far_away.stop()  # Before it has begun to log in.
    assert await is_let_in(phone)
    await web.connect("ann")
    assert not await is_let_in(phones(web))
    with pytest.raises(asyncssh.PermissionDenied):
        await web.connect("ben")
    assert (tmp_path / "made_password").stat().st_mode & 0o077 == 0


async def test_a_relay_is_found_by_its_name_in_the_hosts_ssh_config(internet):
    await internet.sshd()
    key_of("the owner").write_private_key(key := internet.folder / "other_key")
    (internet.folder / ".ssh/id_ed25519").unlink()
    config = f"Host box\n HostName {MIDDLE}\n User root\n IdentityFile {key}\n"
    (internet.folder / ".ssh/config").write_text(config)
    await (await internet.serve("--relay", "box")).shows(f"In a terminal: ssh -p 2222 {MIDDLE}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "in_the_link"), [("192.88.99.1", "192.88.99.1"), ("10.0.0.1", "party.dev")]
)
async def test_a_plain_link_has_the_relays_public_address_which_hsts_never_covers(
    internet, address, in_the_link
):
    internet.name_the_relay("party.dev", address)
    await internet.sshd()
    server = await internet.serve("--relay", "root@party.dev")
    assert (await server.shows(LINK))[1].startswith(f"http://{in_the_link}:8222/")
    await server.shows("In a terminal: ssh -p 2222 party.dev")


@pytest.mark.slow
async def test_a_proxy_on_the_relay_gives_it_https_with_the_plain_port_closed(internet):
    await internet.sshd()
    await internet.edge(to="127.0.0.1:8222")
    firewall = f"-n {internet.names['host']} rule add ipproto tcp dport 8222 prohibit"
    assert ip(firewall)
    site = "https://relay.quick-tunnel.test"
    server = await internet.serve(*RELAY, "--public-url", site, "--trusted-proxy", "127.0.0.1")
    link = (await server.shows(LINK))[1]
    assert link.startswith(site)
    assert "plain http" not in server.text
    await (await internet.follow(link)).shows("call you")
    await (await internet.phone(link, BEN)).http.post("/", data={"password": "barley"})
    await server.shows(f"Wrong password from {BEN}")


async def first_news_of(route):
    try:
        await eventually(lambda: route.status.stage != "opening")
    finally:
        route.task.cancel()
        await asyncio.wait([route.task])
    return ENGLISH.text(route.status.words)


@pytest.mark.parametrize("grants", [True, False])
async def test_a_service_that_picks_its_own_ports_gets_no_advice_about_sshd(
    tmp_path, monkeypatch, grants
):
    class Service(asyncssh.SSHServer):
        def begin_auth(self, username):
            return False

        def server_requested(self, host, port):
            return grants and asyncssh.SSHListener()

    for name in ("bin", ".ssh"):
        (tmp_path / name).mkdir()
    give_own_ssh(tmp_path)
    (tmp_path / ".ssh/config").write_text("StrictHostKeyChecking accept-new\nIdentityAgent none")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    options = {"server_host_keys": [key_of("the relay")], "server_version": "sish"}
    async with asyncssh.listen("127.0.0.1", 0, server_factory=Service, **options) as service:
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            address = Address("ann", "127.0.0.1", service.get_port())
            forward = relay.for_ssh(deaf.getsockname()[1], None)
            news = await first_news_of(relay.Relay(address, forward, None, lambda: None))
    assert re.match("The relay runs sish.*Use a server with OpenSSH", news)


def test_a_relay_that_refuses_the_connection_is_said_to_on_windows_too():
    error = ConnectionRefusedError(22, "The remote computer refused the network connection")
    error.winerror = 1225
    assert "(The remote computer refused" in ENGLISH.text(relay._why_no_login(error, "box", "box"))
    error = ConnectionRefusedError(errno.ECONNREFUSED, "Connect call failed")
    assert "(Connection refused)" in ENGLISH.text(relay._why_no_login(error, "box", "box"))


@pytest.mark.parametrize("address", ["", "-oProxyCommand=x", "a b", "host:0", "host:70000", "a@"])
def test_a_relay_must_be_an_address(address):
    with pytest.raises(SystemExit):
        parse(["serve", f"--relay={address}"])


@pytest.mark.slow
async def test_a_tunnel_says_what_is_missing_and_opens_once_it_is_there(internet):
    await internet.edge()
    (internet.folder / ".cloudflared").mkdir()
    (internet.folder / ".cloudflared/config.yml").write_text("ingress: []")
    (offline := internet.folder / "offline").touch()
    server = await internet.serve("--tunnel", TUNNEL_NAME="other")
    await server.shows("needs the program cloudflared.*Install it")
    internet.install_cloudflared()
    await server.shows("has stopped.*It said: failed to request quick Tunnel")
    offline.unlink()
    link = (await server.shows(LINK))[1]
    assert "Cloudflare can read" in server.text
    phone = await internet.follow(link)
    assert all(cookie["secure"] for cookie in phone.http.cookie_jar)
    forger = await internet.phone(link, BEN, **{"X-Forwarded-For": ANN})
    await forger.http.post("/", data={"password": "barley"})
    await server.shows(f"Wrong password from {BEN}")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await forger.http.ws_connect("/socket")


@pytest.mark.slow
async def test_a_tunnel_comes_back_and_so_do_its_guests_to_their_seats(internet):
    await internet.edge()
    internet.install_cloudflared()
    host = await internet.host("--tunnel")
    await host.shows("Which game")
    host.type("1")
    link = (await host.shows(LINK))[1]
    await seated(await internet.follow(link), link.split("/")[3])
    stand_in(host).send_signal(signal.SIGUSR1)
    await host.shows("has dropped")
    stand_in(host).send_signal(signal.SIGUSR2)
    await host.shows(re.escape(link))
    stand_in(host).kill()
    await host.shows("(?s)new, so send it again.*Links back to seats")
    assert link not in host.text
    host.type("w")
    seat = (await host.shows(r"https:\S+/to/\w+/\w{16}"))[0]
    assert not await is_let_in(await internet.phone(seat), f"/to/{link.split('/')[3]}/{'A' * 16}")
    back = await internet.follow(seat, BEN)
    await back.shows("Dot")
    assert not back.control("Join the table")


@pytest.mark.slow
async def test_a_kill_leaves_no_tunnel_and_a_restart_keeps_the_password_and_the_seats(internet):
    await internet.edge()
    internet.install_cloudflared()
    server = await internet.serve("--tunnel")
    link, password = (await server.shows(LINK))[1], (await server.shows(PASSWORD))[1]
    phone = await internet.follow(link)
    await phone.tap("Come in", "Dot")
    await phone.tap("Quick start")
    started = [program := stand_in(server), program.parent()]
    server.process.kill()
    await eventually(lambda: all(map(has_ended, started)))
    server = await internet.serve("--tunnel")
    seat = (await server.shows(r"Only for Dot, back to table \w+: (\S+)"))[1]
    assert password in server.text
    await (await internet.follow(seat)).shows("Dot")
    (program := stand_in(server)).parent().kill()
    await eventually(lambda: has_ended(program))


async def test_a_tunnel_that_never_connects_is_given_up(tmp_path, monkeypatch):
    (silent := tmp_path / "cloudflared").write_text("#!/bin/sh\nexec /bin/sleep 600\n")
    silent.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tunnel, "GIVE_UP_SECONDS", 0)

    async def port():
        return 0

    route = tunnel.Tunnel(port, tmp_path / "settings", lambda: route.task.cancel())
    await eventually(route.task.done)
    assert "does not connect" in route.status.words.template


@pytest.fixture
def open_tunnel(tmp_path, monkeypatch):
    (program := tmp_path / "cloudflared").write_text(
        f"#!{sys.executable}\n{Path(cloudflared.__file__).read_text()}"
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("STAND_IN_EDGE", "edge")  # A socket's path must be short.
    monkeypatch.chdir(tmp_path)

    async def port():
        return 0

    return lambda: tunnel.Tunnel(port, tmp_path / "settings", lambda: None)


async def test_a_tunnel_opens_where_no_udp_gets_out(open_tunnel, monkeypatch):
    monkeypatch.setattr(tunnel, "NEW_NAME_SECONDS", 0)
    assert "The tunnel is open" in await first_news_of(open_tunnel())


async def test_a_new_name_is_not_shown_until_dns_can_know_it(open_tunnel, tmp_path, monkeypatch):
    monkeypatch.setattr(tunnel, "NEW_NAME_SECONDS", 3600)
    route = open_tunnel()
    await eventually((tmp_path / "edge").exists)
    await asyncio.sleep(0.2)
    assert (route.status.stage, route.url) == ("opening", "")
    loop = asyncio.get_running_loop()
    monkeypatch.setattr(loop, "time", lambda now=loop.time: now() + 3600)
    assert "The tunnel is open" in await first_news_of(route)


async def test_too_many_tunnels_is_named_and_waited_out(open_tunnel, tmp_path, monkeypatch):
    (tmp_path / "too-many").touch()
    route, pauses = open_tunnel(), []

    async def wait(seconds):
        pauses.append(seconds)
        await asyncio.Event().wait()

    monkeypatch.setattr(route, "_wait", wait)
    assert "asked for too many" in await first_news_of(route)
    assert pauses == [300]


async def test_asking_for_a_tunnel_with_no_program_changes_nothing(web, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    far_away = FarAway(web.server, web.site, DataFolder(tmp_path))
    with pytest.raises(Refusal, match="needs the program cloudflared"):
        far_away.open_tunnel()
    assert (far_away.statuses, web.server.access.is_open) == ({}, True)
