"""What a server asks of its machine: to stay awake, to open many files, and its addresses."""

import asyncio
import re
import resource
import subprocess
import tempfile
from contextlib import AsyncExitStack, nullcontext, suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import pytest

from gamenight.engine import Refusal
from gamenight.engine.table.invitation import Outside
from gamenight.server import machine
from gamenight.server.config import WebConfig
from gamenight.server.port import ListeningPort
from gamenight.server.store.folder import check_is_on_this_machine
from tests.support.evening import seen
from tests.support.internet import needed
from tests.support.process import serving, started
from tests.support.ssh import PATIENCE, eventually

BUS = """<busconfig><listen>unix:path={}/bus</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""


@pytest.fixture
async def desktop(monkeypatch):
    """The calls that reach a stand-in for GNOME's session manager, on a real bus of its own."""
    daemon, calls = needed("dbus-daemon"), []
    jeepney = pytest.importorskip("jeepney")
    from jeepney.io.asyncio import open_dbus_connection

    async def answer(bus):
        while True:
            call = await bus.receive()
            if call.header.message_type is jeepney.MessageType.method_call:
                await bus.send(jeepney.new_method_return(call, "u", (7,)))
            calls.append(call.header.fields.get(jeepney.HeaderFields.member))

    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        (config := Path(folder, "config")).write_text(BUS.format(folder))
        command = started(
            daemon, "--config-file", config, "--print-address", stdout=subprocess.PIPE
        )
        address = (await (await stack.enter_async_context(command)).stdout.readline()).decode()
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address.strip())
        bus = await stack.enter_async_context(await open_dbus_connection())
        await bus.send(jeepney.message_bus.RequestName("org.gnome.SessionManager"))
        stack.callback(asyncio.create_task(answer(bus)).cancel)
        await eventually(lambda: calls.count("NameAcquired"))
        yield lambda: [each for each in calls if each in ("Inhibit", "Uninhibit")]


async def test_the_machine_stays_awake_only_while_a_table_is_in_use(evening, desktop, monkeypatch):
    monkeypatch.setattr(machine, "LOOK_AGAIN_SECONDS", 0.01)
    task = asyncio.create_task(machine.stay_awake_for(evening.lobby))
    try:
        await asyncio.sleep(0.1)
        assert not desktop()
        evening.table()
        await eventually(lambda: desktop() == ["Inhibit"])
        evening.clock.advance(machine.QUIET_SECONDS)
        await eventually(lambda: desktop() == ["Inhibit", "Uninhibit"])
        evening.table(players=("eve", "fay"))
        await eventually(lambda: len(desktop()) == 3)
    finally:
        task.cancel()
    await eventually(lambda: desktop() == ["Inhibit", "Uninhibit"] * 2)


@pytest.mark.slow
async def test_a_server_keeps_its_machine_awake_until_it_stops(desktop):
    async with serving() as clients:
        await (await clients.program("ann")).ask("new", game="life-style")
        await eventually(lambda: desktop() == ["Inhibit"])
        clients.process.terminate()
        assert await clients.process.wait() == 0
    assert desktop() == ["Inhibit", "Uninhibit"]


@pytest.mark.slow
@pytest.mark.parametrize("may_be_raised", [True, False])
async def test_no_connection_hangs_where_a_shell_allows_256_files(may_be_raised):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1] if may_be_raised else 256

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, most))

    async with AsyncExitStack() as stack:
        server = serving("--web-port", "0", "--max-per-address", "800", preexec_fn=limit)
        clients, answered = await stack.enter_async_context(server), 0
        port = int(re.search(r"Phones open: \S+:(\d+)", clients.text)[1])
        for _ in range(300):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            stack.callback(writer.close)
            writer.write(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            with suppress(ConnectionError):
                answered += bool(await asyncio.wait_for(reader.read(4096), PATIENCE))
        assert (answered == 300) == may_be_raised
        assert ("leaves room for 32 connections" in clients.text) != may_be_raised
        await (await clients.program("ann")).ask("new", game="life-style")


@pytest.fixture
async def roaming(serve, monkeypatch):
    """A server on loopback that takes itself to be on every address. `move` changes those."""
    web, addresses = await serve(web=WebConfig(0)), ["127.0.0.1"]
    monkeypatch.setattr(ListeningPort, "is_on_every_address", True)
    monkeypatch.setattr(machine, "own_addresses", addresses.copy)
    monkeypatch.setattr(machine, "LOOK_AGAIN_SECONDS", 0.01)
    monkeypatch.setattr(machine.discovery, "announced", lambda *_: nullcontext())

    async def move(*to):
        addresses[:] = to
        await eventually(lambda: web.server.addresses == addresses)
        return web.server.invitation.address

    web.move, task = move, asyncio.create_task(machine.follow_the_network(web.server, []))
    await asyncio.sleep(0)
    yield web
    task.cancel()


async def test_the_tv_shows_the_new_address(roaming, phones):
    code = seen(roaming.evening.table(players=1, start=False)[0]).code
    tv = await phones(roaming).open(f"/{code}/tv")
    await roaming.move("192.0.2.9")
    await tv.shows("192.0.2.9")


async def test_an_address_that_the_host_chose_is_shown_whenever_the_machine_has_it(roaming):
    assert await roaming.move("192.0.2.1", "10.0.0.1") == "192.0.2.1"
    roaming.evening.lobby.invitation = replace(roaming.server.invitation, address="10.0.0.1")
    assert await roaming.move("192.0.2.9", "10.0.0.1") == "10.0.0.1"
    assert await roaming.move("192.0.2.9") == "192.0.2.9"
    assert await roaming.move("192.0.2.9", "10.0.0.1") == "10.0.0.1"


async def test_an_address_from_the_command_line_outlasts_a_move(roaming):
    roaming.evening.lobby.invitation = replace(roaming.server.invitation, outside=Outside("a.lan"))
    assert await roaming.move("192.0.2.9") == "a.lan"
    assert roaming.server.invitation.addresses == ("a.lan", "192.0.2.9")


@pytest.mark.parametrize("share", [r"\\nas\home\games", r"\\?\UNC\nas\home\games"])
def test_a_data_folder_on_a_windows_share_is_refused_for_that_reason(share):
    for own in (r"C:\games", r"\\?\C:\games"):
        check_is_on_this_machine(PureWindowsPath(own))
    with pytest.raises(Refusal, match="is on a network drive"):
        check_is_on_this_machine(PureWindowsPath(share))
