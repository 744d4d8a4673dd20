"""A host, a machine in the middle and guests, in three network namespaces.

The host and the guests each reach the middle, which passes no packet on. Nothing else is reached.
"""

import asyncio
import ctypes
import os
import shutil
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import asyncssh
import psutil
import pytest

from tests.support.browser import Phone
from tests.support.process import COMMAND, on_a_terminal, started
from tests.support.ssh import PATIENCE, Client, eventually, key_of

HOST, MIDDLE, ANN, BEN = "192.0.2.1", "203.0.113.1", "203.0.113.2", "203.0.113.3"
_SEARCH = f"{os.environ.get('PATH')}:/usr/sbin"
_NGINX = """
user root; daemon off; master_process off; pid {0}/nginx.pid; events {{}}
http {{
    access_log off;
    server {{
        listen 443 ssl; ssl_certificate {0}/edge.pem; ssl_certificate_key {0}/edge.key;
        location / {{
            proxy_pass http://{1};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }}
    }}
}}
"""


def ip(command):
    return subprocess.run(["ip", *command.split()], capture_output=True).returncode == 0


def needed(program):
    return shutil.which(program, path=_SEARCH) or pytest.skip(f"this test needs {program}")


def give_own_ssh(folder):
    """The real `ssh`, in `bin`. It ignores $HOME, so it is told to read this folder's `.ssh`."""
    (folder / "ssh_config").write_text(
        f"Include {folder}/.ssh/config\n"
        f"IdentityFile {folder}/.ssh/id_ed25519\n"
        f"UserKnownHostsFile {folder}/.ssh/known_hosts\n"
        "GlobalKnownHostsFile none\n"
    )
    (ssh := folder / "bin/ssh").write_text(
        f'#!/bin/sh\nexec {needed("ssh")} -F {folder}/ssh_config "$@"\n'
    )
    ssh.chmod(0o755)
    (folder / "bin/ssh-keygen").symlink_to(needed("ssh-keygen"))


class _ToTheMiddle(aiohttp.abc.AbstractResolver):
    async def resolve(self, host, port=0, family=socket.AF_INET):
        found = {"hostname": host, "host": MIDDLE, "port": port, "family": socket.AF_INET}
        return [found | {"proto": 0, "flags": 0}]

    async def close(self):
        pass


class Internet:
    def __init__(self, stack, folder):
        self._stack, self.folder = stack, folder
        self.names = {x: f"gamenight-{os.getpid()}-far-{x}" for x in ("host", "middle", "guests")}
        (folder / ".ssh").mkdir()
        (folder / "bin").mkdir()
        key_of("the owner").write_private_key(folder / ".ssh/id_ed25519")
        key_of("the owner").write_public_key(folder / "authorized_keys")
        key_of("the relay").write_private_key(folder / "relay_key")
        (folder / "relay_key").chmod(0o600)
        self.know_the_relay()
        # The path has only what a test puts there, so a real cloudflared is never run.
        (folder / "bin/ip").symlink_to(needed("ip"))
        give_own_ssh(folder)
        self.environment = {
            "HOME": str(folder),
            "PATH": str(folder / "bin"),
            "SSH_AUTH_SOCK": "",
            "STAND_IN_EDGE": str(folder / "edge"),
        }

    def connect(self):
        host, middle, guests = self.names.values()
        for name in self.names.values():
            self._stack.callback(ip, f"netns delete {name}")
            if not ip(f"netns add {name}"):
                pytest.skip("network namespaces need Linux, iproute2 and root")
            assert ip(f"-n {name} link set lo up")
        for link, end, addresses, gateway in (
            ("home", host, [HOST], "192.0.2.2"),
            ("world", guests, [ANN, BEN], MIDDLE),
        ):
            assert ip(f"link add {link} netns {end} type veth peer name {link} netns {middle}")
            for name, address in ((middle, gateway), *((end, each) for each in addresses)):
                assert ip(f"-n {name} addr add {address}/24 dev {link}")
                assert ip(f"-n {name} link set {link} up")
        assert ip(f"-n {host} route add {MIDDLE} via 192.0.2.2")

    def on(self, machine, *command):
        return ("ip", "netns", "exec", self.names[machine], *command)

    def socket_on(self, machine, address=""):
        def make():
            with Path("/run/netns", self.names[machine]).open() as namespace:
                assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
            made = socket.socket()
            if address:
                made.bind((address, 0))
            return made

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(make).result()

    def answers(self, address, port):
        with self.socket_on("guests") as guest:
            guest.settimeout(PATIENCE)
            return guest.connect_ex((address, port)) == 0

    # The middle

    def know_the_relay(self, name=MIDDLE):
        key = key_of("the relay").export_public_key().decode()
        (self.folder / ".ssh/known_hosts").write_text(f"{name} {key}")

    def name_the_relay(self, name, address):
        """The middle gets another address, and the host's own hosts file a name for it."""
        assert ip(f"-n {self.names['middle']} addr add {address}/32 dev lo")
        assert ip(f"-n {self.names['host']} route add {address} via 192.0.2.2")
        (own := Path("/etc/netns", self.names["host"])).mkdir(parents=True)
        self._stack.callback(shutil.rmtree, own)
        (own / "hosts").write_text(f"{address} {name}\n")
        self.know_the_relay(name)

    async def sshd(self, **settings):
        Path("/run/sshd").mkdir(exist_ok=True)
        settings = {
            "HostKey": self.folder / "relay_key",
            "AuthorizedKeysFile": self.folder / "authorized_keys",
            "GatewayPorts": "clientspecified",
            "PasswordAuthentication": "no",
            "KbdInteractiveAuthentication": "no",
            "StrictModes": "no",
            "PidFile": "none",
        } | settings
        options = (f"-o{name}={value}" for name, value in settings.items())
        command = self.on("middle", needed("sshd"), "-D", "-E/dev/null", "-f/dev/null", *options)
        self._sshd = await self._stack.enter_async_context(started(*command))
        self._stack.callback(self.stop_sshd)
        await eventually(lambda: self.answers(MIDDLE, 22))

    def logins(self):
        return psutil.Process(self._sshd.pid).children(recursive=True)

    def stop_sshd(self):
        with suppress(psutil.NoSuchProcess):
            for process in (*self.logins(), psutil.Process(self._sshd.pid)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    async def edge(self, to=None):
        """nginx stands where Cloudflare would, or in front of one of the relay's ports."""
        folder = self.folder
        request = "req -x509 -newkey ed25519 -nodes -subj /CN=edge -keyout edge.key -out edge.pem"
        names = ("-addext", "subjectAltName=DNS:*.quick-tunnel.test")
        openssl = [needed("openssl"), *request.split(), *names]
        subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
        (folder / "nginx.conf").write_text(_NGINX.format(folder, to or f"unix:{folder}/edge"))
        nginx = (needed("nginx"), "-e", "/dev/null", "-c", folder / "nginx.conf")
        await self._stack.enter_async_context(started(*self.on("middle", *nginx)))
        await eventually(lambda: self.answers(MIDDLE, 443))

    # The host

    def install_cloudflared(self):
        source = Path(__file__).with_name("cloudflared.py").read_text()
        (draft := self.folder / "cloudflared").write_text(f"#!{sys.executable}\n{source}")
        draft.chmod(0o755)
        draft.rename(self.folder / "bin/cloudflared")

    async def serve(self, *arguments, **environment):
        """Returns what it prints, with its `process`."""
        command = started(
            *self.on("host", *COMMAND, "serve", *arguments),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | self.environment | environment,
        )
        printed = Client()
        printed.process = await self._stack.enter_async_context(command)

        async def read():
            while data := await printed.process.stdout.read(4096):
                printed.received += data

        self._stack.callback(asyncio.create_task(read()).cancel)
        return printed

    async def host(self, *arguments):
        command = self.on("host", *COMMAND, "host", *arguments)
        return await self._stack.enter_async_context(on_a_terminal(*command, **self.environment))

    # Guests

    async def phone(self, link, address=ANN, **headers):
        """A browser with no cookies, at the site that a link leads to."""
        phone = Phone(site := "/".join(link.split("/")[:3]))
        await phone.close()
        secure = link.startswith("https:")
        connector = aiohttp.TCPConnector(
            resolver=_ToTheMiddle(),
            ssl=secure and ssl.create_default_context(cafile=self.folder / "edge.pem"),
            socket_factory=lambda _: self.socket_on("guests", address),
        )
        jar = aiohttp.CookieJar(unsafe=True)
        phone.http = aiohttp.ClientSession(
            site, connector=connector, cookie_jar=jar, headers=headers
        )
        self._stack.push_async_callback(phone.close)
        return phone

    async def follow(self, link, address=ANN):
        phone = await self.phone(link, address)
        async with phone.http.get(link.removeprefix(phone.site)) as page:
            return await phone.open(page.url.path)

    async def log_in(self, address=ANN, password=None):
        (guest := self.socket_on("guests", address)).connect((MIDDLE, 2222))
        alone = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
        login = asyncssh.connect(sock=guest, username="ann", password=password, **alone)
        return await self._stack.enter_async_context(login)

    async def paste(self, line):
        """Types a line that the host was shown, with the real `ssh`."""
        options = ("-F/dev/null", "-oUserKnownHostsFile=/dev/null", "-oStrictHostKeyChecking=no")
        program, *words = line.split()
        command = self.on("guests", program, *options, *words)
        return await self._stack.enter_async_context(on_a_terminal(*command))


@asynccontextmanager
async def small_internet(folder):
    async with AsyncExitStack() as stack:
        (internet := Internet(stack, folder)).connect()
        yield internet
