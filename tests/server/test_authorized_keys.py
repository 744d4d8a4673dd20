"""An option means what sshd(8) says, or its line is refused."""

import asyncssh
import pytest

from gamenight.engine import Refusal
from gamenight.server.ssh.access import Access
from gamenight.server.ssh.authorized_keys import read_authorized_keys
from tests.support.process import LOOPBACK, run
from tests.support.ssh import key_of

ANN, BEN = (key_of(name).export_public_key().decode().strip() for name in ("ann", "ben"))


@pytest.fixture
def listing(tmp_path):
    def write(options):
        (path := tmp_path / "keys").write_text(f"# Friends\n{BEN}\n\n{options} {ANN}\n")
        return path

    return write


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ("", True),
        ('expiry-time="20200101"', False),
        ('expiry-time="202001011200Z"', False),
        ('expiry-time="29990101"', True),
        ('expiry-time="29990101",expiry-time="20200101"', False),
        ('From="10.9.9.9"', False),
        ('from="10.9.9.9,127.0.0.0/8"', True),
        ('from="127.0.0.?"', True),
        ('from="127.*,!127.0.0.1"', False),
        ('from="!10.9.9.9"', False),
        ('no-port-forwarding,environment="A=b, c"', True),
    ],
)
async def test_a_key_gets_in_only_when_and_whence_its_line_says(serve, listing, options, admitted):
    clients = await serve(Access(keys=read_authorized_keys(listing(options))))
    await clients.connect("ben")
    if admitted:
        await clients.connect("ann")
    else:
        with pytest.raises(asyncssh.PermissionDenied):
            await clients.connect("ann")


async def test_restrict_takes_the_terminal_away(serve, listing):
    clients = await serve(Access(keys=read_authorized_keys(listing("restrict"))))
    assert (await clients.program("ann")).hello
    with pytest.raises(asyncssh.ChannelOpenError, match="PTY"):
        await clients.terminal("ann")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ('form="10.9.9.9"', "“form” is unknown"),
        ("cert-authority", "cannot honour the option cert-authority"),
        ('command="true"', "cannot honour the option command"),
        ('from="example.org"', "Names are not looked up"),
        ('from="10.0.0.1/8"', "not an address"),
        ('from=""', "bad value"),
        ("from=10.9.9.9", "not well formed"),
        ('expiry-time="2020"', "is not YYYYMMDD"),
        ("ssh-rsa AAAA", "not an OpenSSH public key"),
    ],
)
def test_a_line_that_cannot_be_honoured_is_refused_with_its_number(listing, options, cause):
    with pytest.raises(Refusal, match=f"line 4: .*{cause}"):
        read_authorized_keys(listing(options))


def test_a_password_that_ssh_cannot_carry_stops_the_start(monkeypatch):
    monkeypatch.setenv("GAMENIGHT_PASSWORD", "party🎉")
    refused = run("serve", *LOOPBACK)
    assert refused.returncode == 1
    assert "such as an emoji" in refused.stderr


@pytest.mark.parametrize("password", ["fête", "fe\u0302te\u00a0１", "пароль"])
async def test_a_password_that_ssh_can_carry_works(serve, password):
    clients = await serve(Access(password))
    assert (await clients.program("ann", key=None, password=password)).hello
