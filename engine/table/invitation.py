"""How friends reach a server."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Invitation:
    address: str
    port: int
    fingerprint: str
    access: str
    """To whom it is open, in a sentence."""
    addresses: tuple[str, ...] = ()
    """All that the server has. The host may show friends another of them."""

    def command(self, code: str = "") -> str:
        if code:
            return f"ssh -t -p {self.port} {self.address} {code}"
        return f"ssh -p {self.port} {self.address}"
