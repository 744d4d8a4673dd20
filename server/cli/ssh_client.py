"""Joining someone else's server, with the system's own `ssh`."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from gamenight.engine.game import Refusal
from gamenight.engine.text import quoted
from gamenight.server.cli.arguments import DEFAULT_PORT
from gamenight.server.store.folder import DataFolder

# Neither part can begin with a dash, which ssh would take for an option.
_ADDRESS = re.compile(
    r"((?P<user>\w[\w.-]*)@)?"
    r"((?P<host>\w[\w.-]*)|\[(?P<bracketed>[\da-fA-F:]+)\])"
    r"(:(?P<port>[0-9]{1,5}))?"
)


@dataclass(frozen=True)
class Destination:
    host: str
    port: int
    user: str | None

    @classmethod
    def read(cls, address: str) -> "Destination":
        found = _ADDRESS.fullmatch(address.strip())
        if not found or not 0 < (port := int(found["port"] or DEFAULT_PORT)) < 2**16:
            example = "192.168.1.20 or ann@192.168.1.20:2222"
            raise Refusal(f"{quoted(address)} is not an address. It should look like {example}.")
        return cls(found["host"] or found["bracketed"], port, found["user"])


def connect(to: Destination, folder: DataFolder, table: str | None = None) -> int:
    """A key in the data folder says who we are, and a file there remembers each server's key."""
    from gamenight.server.ssh.keys import lasting_key

    if table and not table.isalpha():
        raise Refusal(f"{quoted(table)} is not a table code. A code is four letters.")
    if not (ssh := shutil.which("ssh")):
        raise Refusal("Joining needs the ssh command. Install the OpenSSH client.")
    lasting_key(key := folder.file("player_key"))
    options = {
        "IdentityFile": _quoted_path(key),
        "UserKnownHostsFile": _quoted_path(folder.file("known_hosts")),
        "StrictHostKeyChecking": "accept-new",
        "ConnectTimeout": "10",
        "ServerAliveInterval": "30",
        "SendEnv": "COLORTERM NO_COLOR",
    }
    command = [ssh, "-t", "-a", "-x", "-p", str(to.port)]
    command += [f"-o{name}={value}" for name, value in options.items()]
    command += ["-l", to.user] if to.user else []
    return min(1, abs(subprocess.call([*command, to.host, *([table] if table else [])])))


def _quoted_path(path: Path) -> str:
    return '"' + path.resolve().as_posix().replace("%", "%%") + '"'
