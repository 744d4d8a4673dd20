"""Keys that are made once and kept."""

import os
import tempfile
from pathlib import Path

import asyncssh

from gamenight.engine.words.refusal import Refusal


def read_or_make_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        # Born private and then renamed, so that it is never readable by others or half written.
        handle, temporary = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(handle, "wb") as file:
            file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        Path(temporary).replace(path)
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise Refusal(
            f"{path} is not a usable key. Restore it, or delete it for a new one."
        ) from None
