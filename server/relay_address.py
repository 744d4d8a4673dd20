"""Which SSH server passes friends on to this one."""

import re
from typing import NamedTuple

from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

_ADDRESS = re.compile(
    r"(?:(\w[\w.@-]*)@)?(?:(\w[\w.-]*)|\[([\da-fA-F:.]+)])(?::(\d{1,5}))?", re.ASCII
)


class RelayAddress(NamedTuple):
    """What it leaves out comes from `~/.ssh/config`, as it does for `ssh`."""

    user: str | None
    host: str
    port: int | None

    @classmethod
    def read(cls, text: str) -> "RelayAddress":
        found = _ADDRESS.fullmatch(text.strip())
        if not found or (found[4] and not 0 < int(found[4]) < 2**16):
            raise Refusal(
                say(
                    "{text} is not an address. It should look like ann@example.org or "
                    "example.org:22.",
                    text=quoted(text),
                )
            )
        return cls(found[1], found[2] or found[3], int(found[4]) if found[4] else None)

    def as_arguments(self) -> str:
        """What follows `ssh` to log in there."""
        login = f"{self.user}@{self.host}" if self.user else self.host
        return f"-p {self.port} {login}" if self.port else login
