"""The password of a server that was given none."""

import secrets
from contextlib import suppress
from pathlib import Path

_CHARACTERS = "bcdfghjkmnpqrstvwxz23456789"


def lasting_password(path: Path) -> str:
    """It is kept in a file, so that a restart shuts nobody out."""
    with suppress(FileNotFoundError, UnicodeError):
        if (kept := path.read_text("ascii").strip()) and kept.isprintable():
            return kept
    made = "-".join("".join(secrets.choice(_CHARACTERS) for _ in range(4)) for _ in range(3))
    path.touch(mode=0o600)
    path.write_text(f"{made}\n", "ascii")
    return made
