"""Rate limits."""

from collections.abc import Callable
from functools import partial

_REMEMBERED = 4096


class Allowance:
    """A token bucket: `burst` uses at once, then `per_second`."""

    def __init__(self, burst: float, per_second: float, now: Callable[[], float]) -> None:
        self._burst, self._per_second, self._now = burst, per_second, now
        self._left, self._checked = burst, now()

    @property
    def left(self) -> float:
        now = self._now()
        self._left = min(self._burst, self._left + max(0, now - self._checked) * self._per_second)
        self._checked = now
        return self._left

    def take(self, amount: float = 1) -> bool:
        if self.left < amount:
            return False
        self._left -= amount
        return True


class Allowances:
    """One for each of many keys. The keys that were used longest ago are forgotten first."""

    def __init__(self, burst: float, per_second: float, now: Callable[[], float]) -> None:
        self._fresh = partial(Allowance, burst, per_second, now)
        self._each: dict[str, Allowance] = {}

    def allows(self, key: str) -> bool:
        return key not in self._each or self._each[key].left >= 1

    def take(self, key: str) -> None:
        allowance = self._each[key] = self._each.pop(key, self._fresh())
        allowance.take()
        if len(self._each) > _REMEMBERED:
            del self._each[next(iter(self._each))]

    def refill(self, key: str) -> None:
        self._each.pop(key, None)


class Quota:
    """A limit that follows the player and their address, so that a new connection gains nothing.

    An address has more, since a household or an office shares one.
    """

    def __init__(self, player: Allowances, address: Allowances) -> None:
        self._player, self._address = player, address

    def allows(self, player: str, address: str) -> bool:
        return self._player.allows(player) and self._address.allows(address)

    def take(self, player: str, address: str) -> bool:
        if not self.allows(player, address):
            return False
        self._player.take(player)
        if address:  # The player at the machine itself has none.
            self._address.take(address)
        return True


class Guesses(Quota):
    """Wrong guesses at a secret.

    Once they are used up a right guess is refused too, or the refusal would tell them apart.
    An address has enough for a whole room to mistype. One person's guesses come back as fast as
    the address's do, so someone who keeps on guessing does not use up the room's.
    """

    SECONDS_EACH = 5

    def __init__(self, now: Callable[[], float]) -> None:
        per_second = 1 / self.SECONDS_EACH
        super().__init__(Allowances(10, per_second, now), Allowances(60, per_second, now))

    def forgive(self, player: str) -> None:
        self._player.refill(player)
