"""Limits on what one address or account may store and send, so that it cannot exclude others."""

from collections.abc import Iterable
from contextlib import suppress
from math import ceil, inf

from gamesrv.core.scheduler import Scheduler
from gamesrv.core.stored_rate_limiter import StoredRateLimiter
from gamesrv.model.records import Owner
from gamesrv.protocol.errors import LimitExceededError
from gamesrv.settings import Settings
from gamesrv.store.interface import LoadedState, Store, StoreError
from gamesrv.util.clocks import ServerClock
from gamesrv.util.rate_limiter import RateLimiter

MEASURE_INTERVAL_SECONDS = 1
# The fractions of --max-data-bytes that one owner may add in a burst, and then in each period.
ADDRESS_STORAGE_FRACTION = 1 / 16
ACCOUNT_STORAGE_FRACTION = 1 / 32
STORAGE_PERIOD_SECONDS = 30 * 86_400
# An estimate of the fields around a message.
MESSAGE_OVERHEAD_BYTES = 80


def check_address_quota(address_key: str, count: int, limit: int, message: str) -> None:
    """Raise LimitExceededError if `count` has reached `limit`. 0 and no address are unlimited."""
    if address_key and 0 < limit <= count:
        raise LimitExceededError("per-address", message.format(limit=limit))


class StorageQuota:
    def __init__(
        self,
        store: Store,
        state: LoadedState,
        settings: Settings,
        clock: ServerClock,
        scheduler: Scheduler,
    ) -> None:
        self._store = store
        self._settings = settings
        self._scheduler = scheduler
        self._size, self._measured_at = state.size, -inf

        def create_limiter(name: str, fraction: float) -> StoredRateLimiter:
            burst = max(1, int(fraction * settings.max_data_bytes))
            return StoredRateLimiter(
                name, store, state, clock, burst, STORAGE_PERIOD_SECONDS / burst
            )

        self._by_address = create_limiter("address_bytes", ADDRESS_STORAGE_FRACTION)
        self._by_account = create_limiter("account_bytes", ACCOUNT_STORAGE_FRACTION)

    def charge_bytes(self, owner: Owner | None, size: int) -> None:
        for limiter, key in self._get_limiters(owner):
            limiter.charge(key, size)

    def check_capacity(self, owner: Owner | None = None) -> None:
        """Call before creating something. A running match can always finish."""
        now = self._scheduler.reactor.seconds()
        if now - self._measured_at >= MEASURE_INTERVAL_SECONDS:
            self._measured_at = now
            self._scheduler.start_task(self._measure_size())
        if self._size > self._settings.max_data_bytes:
            message = "The server's storage is full (--max-data-bytes). Tell its operator."
            raise LimitExceededError("max-data-bytes", message)
        if any(limiter.get_delay(key) for limiter, key in self._get_limiters(owner)):
            message = "You have used your storage quota (--per-address). Try again later."
            raise LimitExceededError("per-address", message)

    async def _measure_size(self) -> None:
        with suppress(StoreError):  # The next commit reports a store that has failed.
            self._size = await self._store.measure_size()

    def _get_limiters(self, owner: Owner | None) -> list[tuple[RateLimiter, str]]:
        if owner is None or not self._settings.per_address:
            return []
        limiters = [(self._by_address, owner.address_key), (self._by_account, owner.account)]
        return [(limiter, str(key)) for limiter, key in limiters if key]


class MessageQuota:
    """The bytes that one address may send to the same recipients."""

    def __init__(
        self,
        clock: ServerClock,
        settings: Settings,
        *,
        burst_bytes: int,
        bytes_per_second: int,
        max_delay: float = 0,
    ) -> None:
        self._is_enabled = bool(settings.per_address)
        self._max_delay = max_delay
        self._limiter = RateLimiter(clock.reactor, burst_bytes, 1 / bytes_per_second)

    def reserve_bytes(self, sender: Owner, channels: Iterable[object], size: int) -> float:
        """Charge `size` bytes on each channel, and return the seconds until they may be sent.

        A channel identifies recipients: a match id, a player id, or None for the lobby. Raises
        LimitExceededError, and charges nothing, if the delay would exceed `max_delay`.
        """
        if not self._is_enabled or not sender.address_key:
            return 0
        keys = [(sender.address_key, channel) for channel in channels]
        delay = max(map(self._limiter.get_delay, keys), default=0)
        if delay > self._max_delay:
            seconds = ceil(delay - self._max_delay)
            message = f"Too many messages from your address. Try again in {seconds} seconds."
            raise LimitExceededError("per-address", message)
        for key in keys:
            self._limiter.charge(key, size + MESSAGE_OVERHEAD_BYTES)
        return delay
