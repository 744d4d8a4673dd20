"""What a server says of where it is, and that it stays there."""

import pytest

from gamenight.server import port
from gamenight.server.config import WebConfig
from tests.support.process import run, serving
from tests.support.ssh import Client, eventually


@pytest.mark.parametrize(
    ("given", "command", "site"),
    [
        ("games.example.org:40022", "ssh -p 40022 games.example.org", "games.example.org"),
        ("[2001:db8::1]:40022", "ssh -p 40022 2001:db8::1", "[2001:db8::1]"),
        ("2001:db8::1", "ssh -p {port} 2001:db8::1", "[2001:db8::1]"),
    ],
)
@pytest.mark.slow
async def test_a_port_in_the_address_is_the_outside_port_of_ssh(given, command, site):
    async with serving("--address", given, "--web") as clients:
        command = command.format(port=clients.port)
        assert f"Friends type: {command}\n" in clients.text
        assert f"Phones open: http://{site}:" in clients.text
        assert f"listening on 127.0.0.1:{clients.port}\n" in clients.text
        if "40022" in given:
            lost = await clients.session(Client, "ann", "help")
            await lost.shows("ssh -p 40022 ann@")


@pytest.mark.parametrize("given", ["a:b", "a:0", "a:65536", "a:1:2", "http://a", "a:"])
def test_an_address_that_is_none_is_bad_usage(given):
    result = run("serve", "--host", "127.0.0.1", "--address", given)
    assert (result.returncode, "--address: expected" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("flags", "reach"),
    [
        ("--web --address localhost", "Open to this machine only"),
        ("--web --public-url https://games.example.org", "Anyone who can reach"),
        ("--web --trusted-proxy 127.0.0.1", "Anyone who can reach"),
        ("--address games.example.org", "Anyone who can reach"),
    ],
)
@pytest.mark.slow
async def test_a_loopback_server_that_the_world_is_led_to_says_so(flags, reach):
    async with serving(*flags.split()) as clients:
        assert reach in clients.text


async def test_a_port_that_the_system_closes_opens_again(serve, phones, monkeypatch):
    monkeypatch.setattr(port, "LOOK_AGAIN_SECONDS", 0.01)
    web = await serve(web=WebConfig(0))
    ann = await web.program("ann")
    for each in (ports := (web.server.port, web.site.port)):
        each.listener.close()
    await eventually(lambda: all(each.listener.sockets for each in ports))
    assert (await web.program("ben")).hello
    assert (await phones(web).open()).parts
    assert (await ann.ask("new", game="life-style"))["seat"] == 0
