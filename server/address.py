"""`[USER@]HOST[:PORT]`, as someone types it for a game, a relay or their own server."""

import re
from typing import NamedTuple

from gamenight.engine.words.message import one_or_another, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

# No part can begin with a dash, which ssh would take for an option.
_ADDRESS = re.compile(r"(?:(\w[\w.@-]*)@)?(?:(\w[\w.-]*)|\[([0-9a-fA-F:.]+)])(?::([0-9]{1,5}))?")
_RELAYS = ("ann@example.org", "example.org:22")


class Address(NamedTuple):
    user: str | None
    host: str
    port: int | None

    @classmethod
    def read(cls, text: str, examples: tuple[str, ...] = _RELAYS) -> "Address":
        found = _ADDRESS.fullmatch(text.strip())
        if not found or (found[4] and not 0 < int(found[4]) < 2**16):
            why = say(
                "{typed} is not an address. It should look like {example}.",
                typed=quoted(text),
                example=one_or_another(examples),
            )
            raise Refusal(why)
        return cls(found[1], found[2] or found[3], int(found[4]) if found[4] else None)

    def as_arguments(self) -> str:
        """What follows `ssh` to log in there."""
        login = f"{self.user}@{self.host}" if self.user else self.host
        return f"-p {self.port} {login}" if self.port else login
