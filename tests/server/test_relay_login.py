"""The relay's login gets in where the real `ssh` does, and nowhere else. Each case asks both."""

import os
import socket
import subprocess
import tempfile
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import pytest

from gamenight.engine.words.language import ENGLISH
from gamenight.server.address import Address
from gamenight.server.far.relay import Relay, for_ssh
from tests.support.internet import give_own_ssh, needed
from tests.support.process import started
from tests.support.ssh import eventually, key_of

pytestmark = pytest.mark.slow

IN, UNKNOWN, REFUSED = "does not forward", "host key is unknown", "refused the login"
"""This relay forwards nothing, so that is what a login that got in goes on to say."""
KNOWN = "[127.0.0.1]:{port} {relay}"
SEVEN = "1 2 3 4 5 6 7"


class Home:
    def __init__(self, folder, port):
        self.folder, self.port = folder, port
        self.blanks = {"home": folder, "port": port}
        for name in ("relay", "owner", "other", *SEVEN.split()):
            key_of(name).write_private_key(folder / name)
            key_of(name).write_public_key(folder / f"{name}.pub")
            (folder / name).chmod(0o600)
            self.blanks[name] = key_of(name).export_public_key().decode().strip()
        certificate = key_of("other").generate_host_certificate(
            key_of("relay"), "r", principals="certified"
        )
        certificate.write_certificate(folder / "relay-cert.pub")
        self.write(".ssh/known_hosts", KNOWN)

    def write(self, name, text):
        (self.folder / name).write_text(text.replace("; ", "\n").format(**self.blanks) + "\n")

    def configure(self, settings):
        where = "HostName 127.0.0.1; Port {port}"
        self.write(".ssh/config", f"Host box; {settings}; Host *; {where}")

    def run(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, input=b"")
        return done.returncode == 0

    def ssh_gets_in(self):
        return self.run("ssh", "-oBatchMode=yes", "-oUpdateHostKeys=no", "box", "true")

    async def relay_says(self):
        relay = Relay(Address.read("box"), for_ssh(0, None), None, lambda: None)
        try:
            await eventually(lambda: relay.status.stage != "opening")
        finally:
            relay.task.cancel()
        return ENGLISH.text(relay.status.words)

    async def both_find(self, outcome):
        assert self.ssh_gets_in() == (outcome == IN)
        assert outcome in await self.relay_says()


def answers(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture
async def home(monkeypatch):
    if os.name != "posix" or os.getuid():
        pytest.skip("sshd needs root")
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # Short, for a socket.
        for name in (".ssh", "bin", "a b"):
            (folder / name).mkdir()
        with socket.create_server(("127.0.0.1", 0)) as free:
            home = Home(folder, free.getsockname()[1])
        give_own_ssh(folder)
        authority = f"cert-authority {key_of('authority').export_public_key().decode()}"
        home.write("authorized_keys", "{owner}; " + authority)
        settings = (
            "ListenAddress 127.0.0.1:{port}; HostKey {home}/relay; PidFile none; StrictModes no; "
            "HostCertificate {home}/relay-cert.pub; AuthorizedKeysFile {home}/authorized_keys; "
            "AuthenticationMethods publickey; AllowTcpForwarding local"
        )
        home.write("sshd_config", settings)
        Path("/run/sshd").mkdir(exist_ok=True)
        sshd = (needed("sshd"), "-D", "-E/dev/null", "-f", folder / "sshd_config")
        agent = (needed("ssh-agent"), "-D", "-a", folder / "agent")
        for command in (sshd, agent):
            await stack.enter_async_context(started(*command, stdout=subprocess.DEVNULL))
        await eventually(lambda: answers(home.port) and (folder / "agent").exists())
        monkeypatch.setenv("PATH", f"{folder}/bin:{os.environ['PATH']}")
        monkeypatch.setenv("HOME", str(folder))
        for name in ("SSH_AUTH_SOCK", "MY_AGENT"):
            monkeypatch.setenv(name, str(folder / "agent"))
        yield home


GLOBAL_ONLY = "UserKnownHostsFile none; GlobalKnownHostsFile {home}/.ssh/known_hosts"
NO_CERTIFICATE = "HostKeyAlgorithms ssh-ed25519"
JUMP = "Host gate; HostKeyAlias gate; IdentityFile {home}/owner"


@pytest.mark.parametrize(
    ("settings", "known_hosts", "outcome"),
    [
        (GLOBAL_ONLY, "[127.0.0.1]:{port} {other}", UNKNOWN),
        (GLOBAL_ONLY, KNOWN, IN),
        ("UserKnownHostsFile none", KNOWN, UNKNOWN),
        ("UserKnownHostsFile none; StrictHostKeyChecking accept-new", "", UNKNOWN),
        ("UserKnownHostsFile /dev/null", KNOWN, UNKNOWN),
        ("UserKnownHostsFile /dev/null; StrictHostKeyChecking no", "", IN),
        ("StrictHostKeyChecking accept-new", "[127.0.0.1]:{port} {other}", UNKNOWN),
        ('UserKnownHostsFile {home}/gone "{home}/a b/../.ssh/known_hosts"', KNOWN, IN),
        ("", "nonsense; @what is this; |1|x y z; " + KNOWN, IN),
        ("", "127.0.0.1 {relay}", IN),
        (NO_CERTIFICATE, "127.0.0.1 {relay}; [127.0.0.1]:{port} {other}", UNKNOWN),
        ("", "[127.0.0.1]:1 {relay}; box {relay}; elsewhere, {relay}", UNKNOWN),
        ("", KNOWN + "; @revoked * {relay}", UNKNOWN),
        ("RevokedHostKeys {home}/relay.pub", KNOWN, UNKNOWN),
        ("HostName localhost; AddressFamily inet", KNOWN, UNKNOWN),
        ("HostKeyAlias Other", KNOWN, UNKNOWN),
        ("HostKeyAlias Other", "other {relay}; [other]:{port} {other}", IN),
        ("HostKeyAlias certified", "@cert-authority * {other}", IN),
        ("HostKeyAlias uncertified", "@cert-authority * {other}", UNKNOWN),
        ("ProxyJump gate; " + JUMP, KNOWN + "; gate {relay}", IN),
        ("ProxyJump gate,root@gate:{port}; " + JUMP, KNOWN + "; gate {relay}", IN),
        ("ProxyJump gate; " + JUMP, KNOWN + "; gate {other}", UNKNOWN),
        ("ProxyJump gate; " + JUMP, "gate {relay}", UNKNOWN),
        ("ProxyCommand ssh -q -W %h:%p gate; " + JUMP, KNOWN + "; gate {relay}", IN),
        ("Match exec true; HostKeyAlias a; Match exec false; Port 21199", "a {relay}", IN),
        ("NoSuchSetting yes", KNOWN, "Bad configuration option"),
    ],
)
async def test_the_host_key_is_checked_as_ssh_checks_it(home, settings, known_hosts, outcome):
    home.configure("IdentityFile {home}/owner; " + settings)
    home.write(".ssh/known_hosts", known_hosts)
    await home.both_find(outcome)


async def test_a_key_that_is_taken_as_new_is_written_down_for_the_next_time(home):
    home.write(".ssh/known_hosts", "")
    home.configure("IdentityFile {home}/owner; StrictHostKeyChecking accept-new")
    assert IN in await home.relay_says()
    home.configure("IdentityFile {home}/owner")
    assert home.run("ssh-keygen", "-H", "-f", ".ssh/known_hosts")
    await home.both_find(IN)


@pytest.mark.parametrize(
    ("settings", "in_agent", "outcome"),
    [
        ("IdentityFile {home}/gone; IdentityFile {home}/bin; IdentityFile {home}/owner", "", IN),
        ("IdentityFile {home}/sshd_config", "owner", IN),
        ("IdentityFile ${{HOME}}/owner", "", IN),
        ("IdentityAgent $MY_AGENT", "owner", IN),
        ("IdentityAgent $NOT_SET", "owner", REFUSED),
        ("IdentityAgent none", "owner", REFUSED),
        ("IdentityAgent {home}/gone; IdentityFile {home}/owner", "", IN),
        ("IdentitiesOnly yes", "owner", REFUSED),
        ("IdentitiesOnly yes; IdentityFile {home}/owner", SEVEN, IN),
        ("IdentitiesOnly yes; IdentityFile {home}/owner.pub", f"{SEVEN} owner", IN),
        ("IdentityFile {home}/owner", f"{SEVEN} owner", IN),
        ("IdentityFile {home}/other", "other owner", IN),
        ("IdentityFile {home}/owner", SEVEN, REFUSED),
        ("HostKeyAlias gate; " + NO_CERTIFICATE, "-H .ssh/known_hosts -h gate owner", IN),
    ],
)
async def test_own_keys_are_offered_as_ssh_offers_them(home, settings, in_agent, outcome):
    home.configure(settings)
    home.write(".ssh/known_hosts", KNOWN + "; gate {relay}")
    assert not in_agent or home.run("ssh-add", *in_agent.split())
    await home.both_find(outcome)


async def test_a_locked_key_works_once_it_is_in_the_agent(home):
    home.configure("IdentitiesOnly yes; IdentityFile {home}/locked")
    assert home.run("cp", "owner", "locked")
    assert home.run("ssh-keygen", "-p", "-N", "sesame", "-f", "locked")
    await home.both_find(REFUSED)
    assert home.run("ssh-add", *SEVEN.split(), "owner")
    await home.both_find(IN)


async def test_a_certificate_gets_its_key_in(home):
    certificate = key_of("authority").generate_user_certificate(
        key_of("other"), "o", principals="root"
    )
    certificate.write_certificate(home.folder / "certificate")
    home.configure("IdentityFile {home}/other; CertificateFile {home}/certificate")
    await home.both_find(IN)


async def test_a_relay_says_when_ssh_is_missing(home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(home.folder / "a b"))
        assert "Install the OpenSSH client" in await home.relay_says()
