"""Who gets in, by any way, and how many. docs/hosting.md lists every limit."""

import hmac
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from gamenight.engine.game import Refusal
from gamenight.engine.rates import Guesses

log = logging.getLogger("gamenight")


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


class Password:
    """Wrong guesses at it are slowed, for each address."""

    def __init__(self, secret: str, now: Callable[[], float]) -> None:
        self._secret, self.guesses = secret, Guesses(now)

    def check(self, guess: str, address: str) -> bool:
        """Raises `Refusal` once an address has used its guesses up."""
        if not self.guesses.allows(address):
            raise Refusal("Too many wrong passwords. Wait a little.")
        if hmac.compare_digest(guess.encode(), self._secret.encode()):
            return True
        self.guesses.take(address)
        log.warning("Wrong password from %s", address)
        return False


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
