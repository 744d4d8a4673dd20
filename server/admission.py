"""Who gets in, by any way, and how many. docs/reference.md lists every limit."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from gamenight.engine.faults import log
from gamenight.engine.rates import Guesses
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.signatures import same


@dataclass(frozen=True)
class Limits:
    connections: int = 800
    per_address: int = 250
    before_login: int = 200
    told_why: int = 20
    """How many refused connections at once are carried far enough to hear the reason."""
    login_seconds: float = 60
    keepalive_seconds: float = 30
    sessions_per_connection: int = 4


class Password:
    """Wrong guesses at it are slowed, for each person and for each address."""

    def __init__(self, secret: str, now: Callable[[], float]) -> None:
        self.secret, self._guesses = secret, Guesses(now)

    def check(self, guess: str, person: str, address: str) -> bool:
        """Raises `Refusal` once their guesses are used up. `person` is who they say they are."""
        if not self._guesses.allows(person := f"{address} {person}", address):
            wait = Guesses.SECONDS_EACH
            raise Refusal(say("Too many wrong passwords. Wait {seconds} seconds.", seconds=wait))
        if same(guess, self.secret):
            self._guesses.forgive(person)
            return True
        self._guesses.take(person, address)
        log.warning("Wrong password from %s", address)
        return False


class Admission:
    """One of these serves every way in, so that they are counted together."""

    def __init__(self, limits: Limits, password: str | None, now: Callable[[], float]) -> None:
        self.limits, self._now = limits, now
        self.password = None if password is None else Password(password, now)
        self.already_in: frozenset[str] = frozenset()
        """The players who were here when the password was set, and are not asked for it."""
        self._by_address: Counter[str] = Counter()
        self._logging_in = 0

    @property
    def secret(self) -> str:
        """The password, or nothing."""
        return self.password.secret if self.password else ""

    def require_password(self, password: str, except_of: Iterable[str]) -> None:
        self.password, self.already_in = Password(password, self._now), frozenset(except_of)

    def admit(self, address: str, *, logged_in: bool = False) -> Words | None:
        """Count a new connection, or say why there is no room for it."""
        limits = self.limits
        if self._by_address.total() >= limits.connections:
            return say("This server is full: it takes {most} connections.", most=limits.connections)
        if self._by_address[address] >= limits.per_address:
            most = limits.per_address
            return say("Too many connections from your address: the limit is {most}.", most=most)
        if not logged_in and self._logging_in >= limits.before_login:
            return say("Too many people are logging in at once. Try again in a moment.")
        self._by_address[address] += 1
        if not logged_in:
            self._logging_in += 1
        return None

    def note_login(self) -> None:
        """A connection that was admitted before its login has now logged in."""
        self._logging_in -= 1

    def release(self, address: str, *, logged_in: bool) -> None:
        self._by_address -= Counter([address])
        if not logged_in:
            self._logging_in -= 1
