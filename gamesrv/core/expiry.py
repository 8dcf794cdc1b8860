"""Many timeouts of equal length on one timer."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from math import inf

from twisted.logger import Logger

from gamesrv.core.scheduler import Scheduler, Timer
from gamesrv.store.interface import LoadedState, Store
from gamesrv.util.signals import Signal

log = Logger()

# For a timeout of 30 days, the running time is stored once an hour.
CHECKPOINTS_PER_TIMEOUT = 720


class ExpiryQueue[Key]:
    def __init__(
        self, scheduler: Scheduler, timeout: float, on_expiry: Callable[[Key], None]
    ) -> None:
        self._scheduler = scheduler
        self._timeout = timeout
        self._on_expiry = on_expiry
        self._deadlines: OrderedDict[Key, float] = OrderedDict()
        self._is_scheduled = False
        self._expiry_time = -inf

    def __contains__(self, key: Key) -> bool:
        return key in self._deadlines

    def restart_timeout(self, key: Key) -> None:
        self._set_start_time(key, self._scheduler.get_time())

    def discard(self, key: Key) -> None:
        self._deadlines.pop(key, None)

    def is_overdue(self, key: Key) -> bool:
        """For `on_expiry`: whether `key` expires in the current batch."""
        return self._deadlines.get(key, inf) <= self._expiry_time

    def _set_start_time(self, key: Key, start_time: float) -> None:
        """`start_time` must not be before that of any other key."""
        self._deadlines[key] = start_time + self._timeout
        self._deadlines.move_to_end(key)
        self._schedule_expiry()

    def _schedule_expiry(self) -> None:
        if self._deadlines and not self._is_scheduled:
            self._is_scheduled, due = True, next(iter(self._deadlines.values()))
            self._scheduler.call_at(due, self._start_expiry, due)

    def _start_expiry(self, due: float) -> None:
        self._expiry_time = max(due, self._scheduler.get_time())
        self._scheduler.start_task(self._scheduler.run_loop(self._expire_keys()))

    def _expire_keys(self) -> Iterator[None]:
        while self._deadlines and self.is_overdue(key := next(iter(self._deadlines))):
            deadline = self._deadlines[key]
            with log.failuresHandled("A timeout's callback failed"):
                self._on_expiry(key)
            # The callback may have restarted the timeout.
            if self._deadlines.get(key) == deadline:
                self.discard(key)
            yield
        self._is_scheduled = False
        self._schedule_expiry()


class StoredExpiryQueue(ExpiryQueue[int]):
    """For timeouts of days or weeks, which continue across restarts. Downtime does not count."""

    def __init__(
        self,
        name: str,
        store: Store,
        state: LoadedState,
        scheduler: Scheduler,
        timeout: float,
        on_expiry: Callable[[int], None],
    ) -> None:
        super().__init__(scheduler, timeout, on_expiry)
        self.checkpoint_reached = Signal[[]]()
        self._name = name
        self._store = store
        self._checkpoint_interval = timeout / CHECKPOINTS_PER_TIMEOUT
        self._checkpoint: Timer | None = None
        for key, idle_since in state.idle_times.get(name, ()):
            self._set_start_time(key, idle_since)
        self._schedule_checkpoint()

    def restart_timeout(self, key: int) -> None:
        """Does nothing within one checkpoint interval of the last restart, to save the write."""
        now = self._scheduler.get_time()
        if self._deadlines.get(key, -inf) < now + self._timeout - self._checkpoint_interval:
            self._set_start_time(key, now)
            self._scheduler.call_when_running(self._save_idle_time, key, int(now))
            self._schedule_checkpoint()

    def discard(self, key: int) -> None:
        if key in self:
            super().discard(key)
            self._scheduler.call_when_running(self._save_idle_time, key, None)

    def _save_idle_time(self, key: int, idle_since: int | None) -> None:
        if (key in self) == (idle_since is not None):
            self._store.save_idle_time(self._name, key, idle_since)
            self._scheduler.save_time()

    def _schedule_checkpoint(self) -> None:
        if self._checkpoint is None and self._deadlines:
            delay = max(1.0, self._checkpoint_interval)
            self._checkpoint = self._scheduler.call_later(delay, self._make_checkpoint)

    def _make_checkpoint(self) -> None:
        self._checkpoint = None
        self._schedule_checkpoint()
        self._scheduler.save_time()
        self.checkpoint_reached.emit()
