"""A token bucket for each key: `burst` attempts, and then one every `interval_seconds`."""

from collections import OrderedDict
from collections.abc import Hashable
from math import inf

from twisted.internet.interfaces import IReactorTime

MAX_KEYS = 100_000


class RateLimiter:
    def __init__(self, clock: IReactorTime, burst: float, interval_seconds: float) -> None:
        self._clock = clock
        self._burst = burst
        self._interval_seconds = interval_seconds
        self._clear_at: OrderedDict[Hashable, float] = OrderedDict()
        """When each key's bucket is full again. The least recently charged key is first."""

    def get_delay(self, key: Hashable, burst: int | None = None) -> float:
        """Return the seconds until the next attempt is allowed, or 0 if it is allowed now."""
        allowance = ((burst or self._burst) - 1) * self._interval_seconds
        return max(0.0, self._clear_at.get(key, 0.0) - self._clock.seconds() - allowance)

    def charge(self, key: Hashable, count: float = 1) -> None:
        now, clear_at = self._clock.seconds(), self._clear_at
        clear_at[key] = max(now, clear_at.pop(key, now)) + count * self._interval_seconds
        while len(clear_at) > MAX_KEYS or next(iter(clear_at.values()), inf) <= now:
            clear_at.popitem(last=False)

    def refund(self, key: Hashable) -> None:
        if key in self._clear_at:
            self._clear_at[key] -= self._interval_seconds
