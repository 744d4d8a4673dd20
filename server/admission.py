"""How much one server takes on. docs/hosting.md lists every limit."""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    connections: int = 800
    per_address: int = 100
    before_login: int = 200
    told_why: int = 20
    """How many refused connections at once are carried far enough to hear the reason."""
    login_seconds: float = 60
    keepalive_seconds: float = 30
    sessions_per_connection: int = 4


class Headcount:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._by_address: Counter[str] = Counter()
        self.logging_in = 0

    def admit(self, address: str) -> str | None:
        """Count a new connection, or say why there is no room for it."""
        limits = self._limits
        if self._by_address.total() >= limits.connections:
            return f"This server is full: it takes {limits.connections} connections."
        if self._by_address[address] >= limits.per_address:
            return f"Too many connections from your address: the limit is {limits.per_address}."
        if self.logging_in >= limits.before_login:
            return "Too many people are logging in at once. Try again in a moment."
        self._by_address[address] += 1
        self.logging_in += 1
        return None

    def release(self, address: str) -> None:
        self._by_address -= Counter([address])
