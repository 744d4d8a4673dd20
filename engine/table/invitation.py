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


class Relayed(NamedTuple):
    """Where a relay passes friends on to this server."""

    host: str
    port: int
    web_port: int | None
    web_host: str = ""
    """What browsers are given in place of `host`, if anything."""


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

    relay: Relayed | None = None
    tunnel_url: str = ""
    """While a relay or a tunnel is open, friends are shown that way in."""
    made_password: str = field(default="", repr=False)
    """One that the server made, and so has to show to its owner. A given one is never here."""
    word: Callable[[], str] = field(default=lambda: "", compare=False, repr=False)
    """The server's own invitation. It lets a browser in, and opens the owner's packs to anyone."""
    is_local: bool = False
    """Whether only this machine can reach the server. Everyone then counts as invited."""
    pictures_path: Callable[[str, str], str] = field(
        default=lambda *_: "", compare=False, repr=False
    )
    """Gives the page of a table's pictures, from its id and a player who is at it."""
    results_path: Callable[[str, str], str] = field(
        default=lambda *_: "", compare=False, repr=False
    )
    """Gives a group's results, from its invitation and one of its leaders."""

    @property
    def has_a_far_link(self) -> bool:
        return bool(self.tunnel_url or (self.relay and self.relay.web_port))

    @property
    def lobby_link(self) -> str:
        return self.link(f"in/{self.word()}")

    def recap_link(self, match: str) -> str:
        return self.link(self.recap_path(match)[1:])

    def recap_path(self, match: str) -> str:
        return f"/recap/{match}/{self.recap_signature(match)}"

    def link(self, code: str = "", invited_to: str = "") -> str:
        """For browsers, or nothing if none is served."""
        if self.web_port is None:
            return ""
        address, port = self.address, self.web_port
        if self.relay and self.relay.web_port:
            address, port = self.relay.web_host or self.relay.host, self.relay.web_port
        host = f"[{address}]" if ":" in address else address
        site = self.tunnel_url or self.public_url or f"http://{host}:{port}"
        return "/".join(filter(None, (site, code, invited_to and self.pass_for(invited_to))))

    def command(self, code: str = "") -> str:
        address, port = self.address, self.port
        if self.relay:
            address, port = self.relay.host, self.relay.port
        elif self.outside and self.outside.host == self.address:
            port = self.outside.port or port
        return f"ssh -t -p {port} {address} {code}" if code else f"ssh -p {port} {address}"
