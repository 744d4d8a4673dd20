"""How friends reach a server."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from gamenight.engine.words.message import Words


class Outside(NamedTuple):
    """The address that the host says friends should use."""

    host: str
    port: int | None = None
    """For SSH, where a router or a tunnel passes another port on to the server's."""


@dataclass(frozen=True)
class Invitation:
    address: str
    port: int
    fingerprint: str
    access: Words
    """To whom it is open, in a sentence."""
    addresses: tuple[str, ...] = ()
    """All that the server has. The host may show friends another of them."""
    web_port: int | None = None
    public_url: str = ""
    outside: Outside | None = None
    pass_for: Callable[[str], str] = field(default=lambda _: "", compare=False, repr=False)
    """What lets a browser in with no password and no guess, by a table's id."""
    recap_signature: Callable[[str], str] = field(default=lambda _: "", compare=False, repr=False)
    """What makes the link to a match's recap impossible to guess."""

    def recap_link(self, match: str) -> str:
        return self.link(self.recap_path(match)[1:])

    def recap_path(self, match: str) -> str:
        return f"/recap/{match}/{self.recap_signature(match)}"

    def link(self, code: str = "", invited_to: str = "") -> str:
        """For browsers, or nothing if none is served."""
        if self.web_port is None:
            return ""
        host = f"[{self.address}]" if ":" in self.address else self.address
        site = self.public_url or f"http://{host}:{self.web_port}"
        return "/".join(filter(None, (site, code, invited_to and self.pass_for(invited_to))))

    def command(self, code: str = "") -> str:
        port = self.port
        if self.outside and self.outside.host == self.address:
            port = self.outside.port or port
        return (
            f"ssh -t -p {port} {self.address} {code}" if code else f"ssh -p {port} {self.address}"
        )
