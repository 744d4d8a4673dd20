"""Logging in to an SSH server with the settings, host keys and own keys that `ssh` would use.

asyncssh can read `~/.ssh/config`, but not as `ssh` does: some settings switch its host key check
off, and others stop it. So `ssh -G` gives the settings, and `ssh-keygen -F` searches `known_hosts`.
"""

import asyncio
import hashlib
import os
import re
import socket
import sys
import tempfile
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any, NamedTuple

import asyncssh
import psutil

from gamenight.server.ssh.server import CIPHERS

_KEEPALIVE_SECONDS, _MOST_JUMPS = 5, 10
_PASSED_ON = (
    "addressfamily",
    "bindaddress",
    "casignaturealgorithms",
    "hostkeyalgorithms",
    "kexalgorithms",
    "macs",
    "preferredauthentications",
    "pubkeyacceptedalgorithms",
)
"""These go to asyncssh as a file, because only there does it pass over algorithms that it lacks."""
_BETWEEN_PATHS = re.compile(r" (?=[/~\\]|[A-Za-z]:|__PROGRAMDATA__)")
"""`ssh -G` lists paths with spaces between them, and does not quote the spaces within them."""


class _Settings:
    """What `ssh -G` printed."""

    def __init__(self, printed: str, asked_for: str) -> None:
        self._lines = [line.partition(" ") for line in printed.splitlines()]
        self._asked_for = asked_for

    def __getitem__(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return [value for each, _, value in self._lines if each == name]

    def files(self, name: str) -> list[Path]:
        """Those of a setting that lists several on one line."""
        return [
            _path(each) for each in _BETWEEN_PATHS.split(self[name]) if each not in ("", "none")
        ]

    def expanded(self, text: str, *, variables: bool = True) -> str:
        """With the tokens of ssh_config(5) filled in."""
        machine, (user, home) = socket.gethostname(), _account()
        tokens = {
            "%": "%",
            "d": home,
            "h": self["hostname"],
            "i": str(os.getuid()) if sys.platform != "win32" else "",
            "j": self["proxyjump"],
            "k": self["hostkeyalias"] or self["host"] or self._asked_for,
            "L": machine.partition(".")[0],
            "l": machine,
            "n": self["host"] or self._asked_for,
            "p": self["port"],
            "r": self["user"],
            "u": user,
        }
        tokens["C"] = hashlib.sha1("".join(map(tokens.__getitem__, "lhprj")).encode()).hexdigest()

        def value(found: re.Match[str]) -> str:
            if found[1]:
                return tokens.get(found[1], found[0])
            return os.environ.get(found[2], "") if variables else found[0]

        return re.sub(r"%(.)|\$\{(\w+)}", value, text)


class _HostKeys(NamedTuple):
    trusted: list[asyncssh.SSHKey]
    authorities: list[asyncssh.SSHKey]
    revoked: list[asyncssh.SSHKey]


class _AcceptNewHostKey(asyncssh.SSHClient):
    """Takes a new server's key and writes it down, as `StrictHostKeyChecking accept-new` asks."""

    def __init__(self, name: str, file: Path) -> None:
        self._name, self._file = name, file
        self._taken: asyncssh.SSHKey | None = None

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        if not self._taken:  # It is asked again whenever the session's keys are renewed.
            self._file.parent.mkdir(mode=0o700, exist_ok=True)
            with self._file.open("a", encoding="utf-8") as file:
                file.write(f"\n{self._name} {key.export_public_key().decode()}")
            self._taken = key
        return key == self._taken


async def log_in(
    arguments: Sequence[str], stack: AsyncExitStack, jumps: int = 0
) -> asyncssh.SSHClientConnection:
    """Log in where `ssh ARGUMENTS` would, for as long as `stack` lasts. It never asks anything."""
    status, printed, complaint = await _run("ssh", "-G", "-T", *arguments)
    settings = _Settings(printed, arguments[-1].rpartition("@")[2])
    if status or not settings["hostname"]:
        raise ValueError(complaint.strip().partition("\n")[0].rpartition("/")[2])
    options = await _proxy_options(settings, stack, jumps) | await _host_key_check(settings)
    async with AsyncExitStack() as meanwhile:
        config = Path(meanwhile.enter_context(tempfile.TemporaryDirectory()), "config")
        config.write_text("".join(f"{x} {settings[x]}\n" for x in _PASSED_ON if settings[x]))
        connection = await asyncssh.connect(
            settings["hostname"],
            int(settings["port"]),
            username=settings["user"],
            config=[config],
            x509_trusted_certs=None,
            encryption_algs=CIPHERS,
            keepalive_interval=_KEEPALIVE_SECONDS,
            keepalive_count_max=3,
            **options,
            **await _own_keys(settings, meanwhile),
        )
        stack.callback(connection.abort)
    return connection


async def _proxy_options(settings: _Settings, stack: AsyncExitStack, jumps: int) -> dict[str, Any]:
    if settings["proxyjump"] not in ("", "none"):
        if jumps == _MOST_JUMPS:
            raise ValueError("ProxyJump goes round in a circle")
        earlier, _, last = settings.expanded(settings["proxyjump"]).rpartition(",")
        arguments = [*(["-J", earlier] if earlier else []), f"ssh://{last.removeprefix('ssh://')}"]
        return {"tunnel": await log_in(arguments, stack, jumps + 1)}
    if settings["proxycommand"] not in ("", "none"):
        command = settings.expanded(settings["proxycommand"], variables=False)
        in_a_shell = [os.environ.get("SHELL") or "/bin/sh", "-c", f"exec {command}"]
        return {"proxy_command": command if sys.platform == "win32" else in_a_shell}
    return {}


async def _host_key_check(settings: _Settings) -> dict[str, Any]:
    """asyncssh is given the keys themselves, so that having none can only mean trusting none."""
    alias, host, port = settings["hostkeyalias"], settings["hostname"], settings["port"]
    name = alias or (host if port == "22" else f"[{host}]:{port}")
    own_files = settings.files("userknownhostsfile")
    files = [*own_files, *settings.files("globalknownhostsfile")]
    keys = _HostKeys([], [], _revoked(settings))
    is_known = await _look_up(name, files, keys)
    if not is_known and not alias and name != host:
        is_known = await _look_up(host, files, keys)
    check: dict[str, Any] = {"known_hosts": keys, "host_key_alias": alias or None}
    takes_new = settings["stricthostkeychecking"] in ("accept-new", "false")
    if takes_new and own_files and not is_known and not settings["knownhostscommand"]:
        check["client_factory"] = lambda: _AcceptNewHostKey(name, own_files[0])
        check["server_host_key_algs"] = "-*-cert-*"
    return check


async def _look_up(name: str, files: Sequence[Path], keys: _HostKeys) -> bool:
    """Adds what the files have under that name. Returns whether they vouch for any key."""
    is_known = False
    lists = {"": keys.trusted, "@cert-authority": keys.authorities, "@revoked": keys.revoked}
    for file in filter(os.path.isfile, files):
        _, found, _ = await _run("ssh-keygen", "-F", name, "-f", str(file))
        for marker, key in re.findall(r"(?m)^[ \t]*(?:(@\S+)[ \t]+)?[^#\s]\S*[ \t]+(.+)", found):
            is_known |= marker != "@revoked"
            with suppress(ValueError, KeyError):
                lists[marker].append(asyncssh.import_public_key(" ".join(key.split()[:2])))
    return is_known


def _revoked(settings: _Settings) -> list[asyncssh.SSHKey]:
    if settings["revokedhostkeys"] in ("", "none"):
        return []
    file = _path(settings.expanded(settings["revokedhostkeys"]))
    if file.read_bytes().startswith(b"SSHKRL"):
        raise ValueError("RevokedHostKeys must be a text file")
    return list(asyncssh.read_public_key_list(file))


async def _own_keys(settings: _Settings, stack: AsyncExitStack) -> dict[str, Any]:
    """In the order of `ssh`, since a server allows few tries: the agent's keys that the settings
    name, then its others, and then the files. Whatever cannot be read is passed over.
    """
    files, certificate_files = (
        [_path(settings.expanded(each)) for each in settings.all(name)]
        for name in ("identityfile", "certificatefile")
    )
    certificates, named = [], set()
    for file in [*certificate_files, *(Path(f"{each}-cert.pub") for each in files)]:
        with suppress(OSError, ValueError):
            certificates.append(asyncssh.read_certificate(file))
            named.add(certificates[-1].public_data)
    for file in [*files, *(Path(f"{each}.pub") for each in files)]:
        with suppress(OSError, ValueError):
            named.add(asyncssh.read_public_key(file).public_data)

    held: Sequence[asyncssh.SSHKeyPair] = ()
    if (agent_path := _agent_path(settings)) is not None:
        with suppress(OSError, ValueError):
            agent = await stack.enter_async_context(asyncssh.connect_agent(agent_path))
            held = await agent.get_keys()
    first = [key for key in held if key.public_data in named]
    later = [key for key in held if key not in first and settings["identitiesonly"] != "yes"]
    if not first:
        first, later = later, []
    in_agent = {key.public_data for key in held}
    for file in files:
        with suppress(OSError, ValueError):
            pairs = asyncssh.load_keypairs(file, None, certificates)
            later += [key for key in pairs if key.public_data not in in_agent]
    # asyncssh fetches the first ones again itself, and tells the agent which server they are for.
    # It would take an empty list for "the usual files", and None for "no agent either".
    return {
        "agent_path": agent_path if first else None,
        "agent_identities": [key.public_data for key in first] or None,
        "client_keys": later or first[:1] or None,
    }


def _agent_path(settings: _Settings) -> str | None:
    """On Windows an empty one is the system's agent."""
    match settings["identityagent"]:
        case "none":
            return None
        case "" | "SSH_AUTH_SOCK":
            return os.environ.get("SSH_AUTH_SOCK", "")
        case variable if re.fullmatch(r"\$\w+", variable):
            return os.environ.get(variable[1:]) or None
        case path:
            return str(_path(path))


def _account() -> tuple[str, str]:
    """This user's name and home. `ssh` does not go by $HOME."""
    user = psutil.Process().username().rpartition("\\")[2]
    return user, str(Path("~" if sys.platform == "win32" else f"~{user}").expanduser())


def _path(text: str) -> Path:
    text = text.replace("__PROGRAMDATA__", os.environ.get("PROGRAMDATA", ""))
    if text.startswith("~/"):
        return Path(_account()[1], text[2:])
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user


async def _run(*command: str) -> tuple[int, str, str]:
    """In a session of its own, so that a `Match exec` cannot ask anything on the game's screen."""
    process = await asyncio.create_subprocess_exec(
        *command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, start_new_session=True
    )
    try:
        printed, complaint = await process.communicate()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    return await process.wait(), os.fsdecode(printed), complaint.decode(errors="replace")
