"""A rate limiter for quotas that take hours or days to refill, which a restart must not reset."""

from collections.abc import Hashable

from gamesrv.store.interface import LoadedState, Store
from gamesrv.util.clocks import ServerClock
from gamesrv.util.rate_limiter import RateLimiter

# A key is stored each time that this fraction of its burst has been charged.
STORED_PRECISION = 1 / 256


class StoredRateLimiter(RateLimiter):
    """Its keys are strings."""

    def __init__(
        self,
        name: str,
        store: Store,
        state: LoadedState,
        clock: ServerClock,
        burst: int,
        interval_seconds: float,
    ) -> None:
        super().__init__(clock.reactor, burst, interval_seconds)
        self._name = name
        self._store = store
        self._server_clock = clock
        unix_time, now = clock.get_unix_time(), clock.reactor.seconds()
        for key, expires in state.usage.get(name, ()):
            # Bounded, in case the system clock has been set back.
            self._clear_at[key] = now + min(expires - unix_time, burst * interval_seconds)

    def charge(self, key: Hashable, count: float = 1) -> None:
        now = self._clock.seconds()
        before = max(now, self._clear_at.get(key, now))
        super().charge(key, count)
        after = before + count * self._interval_seconds
        step = self._burst * self._interval_seconds * STORED_PRECISION
        if after - before >= step or after // step > before // step:
            unix_time = self._server_clock.get_unix_time()
            self._store.save_usage(
                self._name, str(key), round(unix_time + after - now), int(unix_time)
            )
