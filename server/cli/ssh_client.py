"""Joining someone else's server, with the system's own `ssh`."""

import json
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted
from gamenight.server.address import Address
from gamenight.server.cli.arguments import DEFAULT_PORT
from gamenight.server.store.folder import DataFolder
from gamenight.tui.terminal.display import LEAVE_SCREEN

_SSH_FAILED = 255
_AFTER_LOGIN = re.compile(rb"Connection to \S+ closed|client_loop|Timeout, server")
_QUESTIONS = b'{"type":"tables"}\n{"type":"history"}\n'
_RETRY_SECONDS, _GIVE_UP_SECONDS = 1, 600


@dataclass(frozen=True)
class Destination:
    host: str
    port: int
    user: str | None

    @classmethod
    def read(cls, address: str) -> "Destination":
        user, host, port = Address.read(address, ("192.168.1.20", "ann@192.168.1.20:2222"))
        return cls(host, port or DEFAULT_PORT, user)


@dataclass(frozen=True)
class _Identity:
    """What a server has for a key."""

    keys: list[str]
    tables: list[str]
    known: bool
    banner: bytes = b""
    """What it says before it asks for a password, if it lets no key in."""


def connect(
    to: Destination, folder: DataFolder, table: str | None = None, *, plain: bool = False
) -> int:
    """Play there. If the link is lost, wait for the server and go back to the seat."""
    if table and not table.isalnum():
        raise Refusal(f"{quoted(table)} is not a table code. A code is four letters.")
    ssh, returning = _ssh_command(to, folder), False
    while True:
        identity = _choose_identity(ssh, to, folder)
        if returning and identity.tables:
            table = identity.tables[0]
        words = filter(None, (table, "plain" if plain else None))
        command = [*ssh, *identity.keys, "-T" if plain else "-t", to.host, *words]
        status, said = _run(command, identity.banner)
        if status != _SSH_FAILED or not _AFTER_LOGIN.search(said):
            return min(1, abs(status))
        print("" if plain else LEAVE_SCREEN, end="")
        print("The link is lost. Trying again until it is back. Ctrl+C gives up.", flush=True)
        _wait_for(to)
        returning = True


def _ssh_command(to: Destination, folder: DataFolder) -> list[str]:
    """A file in the data folder remembers each server's key."""
    if not (ssh := shutil.which("ssh")):
        raise Refusal("Joining needs the ssh command. Install the OpenSSH client.")
    options = {
        "UserKnownHostsFile": _quoted_path(folder.file("known_hosts")),
        "StrictHostKeyChecking": "accept-new",
        "ConnectTimeout": "10",
        "ServerAliveInterval": "10",
        "SendEnv": "COLORTERM NO_COLOR LANGUAGE LC_ALL LC_MESSAGES LANG",
        "ControlPath": "none",
        "LogLevel": "INFO",
    }
    command = [ssh, "-a", "-x", "-p", str(to.port), *(["-l", to.user] if to.user else [])]
    return command + [f"-o{name}={value}" for name, value in options.items()]


def _choose_identity(ssh: list[str], to: Destination, folder: DataFolder) -> _Identity:
    """Who to be there: the data folder's key, unless only the user's own keys are known or let in.

    ssh offers an agent's keys first, and an open server takes the first that it is offered. So the
    two are tried apart, or having an agent would make a different player.
    """
    from gamenight.server.ssh.keys import read_or_make_key

    read_or_make_key(path := folder.file("player_key"))
    ours = [f"-oIdentityFile={_quoted_path(path)}", "-oIdentitiesOnly=yes", "-oIdentityAgent=none"]
    first = None
    for keys in (ours, []):
        command = [*ssh, *keys, "-T", "-oBatchMode=yes", to.host, "json"]
        asked = subprocess.run(command, input=_QUESTIONS, capture_output=True)
        if asked.returncode and b"Permission denied" not in asked.stderr:
            return first or _Identity(ours, [], known=False)  # The real attempt will say why.
        identity = None if asked.returncode else _read(keys, asked.stdout)
        if identity and identity.known:
            return identity
        first = first or identity
    banner = (x for x in asked.stderr.splitlines(keepends=True) if b"Permission denied" not in x)
    return first or _Identity([], [], known=False, banner=b"".join(banner))


def _read(keys: list[str], answers: bytes) -> _Identity:
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        said = {
            name: value for line in answers.splitlines() for name, value in json.loads(line).items()
        }
        mine = [each["code"] for each in said["tables"] if each["mine"] and each["code"].isalpha()]
        return _Identity(keys, mine, known=bool(mine or said.get("games")))
    return _Identity(keys, [], known=False)


def _run(command: list[str], banner: bytes) -> tuple[int, bytes]:
    """Its status, and the last that it said. It gives one status for every kind of failure.

    The banner is shown beforehand, since through the pipe it would come after ssh's own prompt.
    """
    _show(banner)
    said = b""
    with subprocess.Popen(command, stderr=subprocess.PIPE) as ssh:
        assert ssh.stderr
        for line in ssh.stderr:
            if line not in banner.splitlines(keepends=True):
                _show(line)
            said = (said + line)[-1000:]
    return ssh.returncode, said


def _show(said: bytes) -> None:
    sys.stderr.buffer.write(said)
    sys.stderr.flush()


def _wait_for(to: Destination) -> None:
    give_up = time.monotonic() + _GIVE_UP_SECONDS
    while time.monotonic() < give_up:
        time.sleep(_RETRY_SECONDS)
        with suppress(OSError), socket.create_connection((to.host, to.port), timeout=5):
            return
    raise Refusal(f"{to.host} has not come back. Join again when it has.")


def _quoted_path(path: Path) -> str:
    return '"' + path.resolve().as_posix().replace("%", "%%") + '"'
