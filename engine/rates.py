"""Rate limits."""

from collections.abc import Callable


class Allowance:
    """A token bucket: `burst` uses at once, then `per_second`."""

    __slots__ = ("_burst", "_checked", "_left", "_now", "_per_second")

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


class Guesses:
    """Wrong guesses at a secret, counted for each address.

    Once they are used up a right guess is refused too, or the refusal would tell them apart.
    """

    BURST = 10
    SECONDS_EACH = 5
    _ADDRESSES = 4096

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._allowances: dict[str, Allowance] = {}

    def allowed(self, address: str) -> bool:
        allowance = self._allowances.get(address)
        return allowance is None or allowance.left >= 1

    def wrong(self, address: str) -> None:
        fresh = Allowance(self.BURST, 1 / self.SECONDS_EACH, self._now)
        allowance = self._allowances[address] = self._allowances.pop(address, fresh)
        allowance.take()
        if len(self._allowances) > self._ADDRESSES:
            del self._allowances[next(iter(self._allowances))]
