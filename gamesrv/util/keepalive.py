"""PING/PONG keepalive. A ping is a Deferred, which the pong fires and a timeout fails.

Only a silent connection is pinged, so a busy one needs no Deferred and no timer of its own.
"""

from collections.abc import Callable
from math import ceil
from typing import Protocol

from twisted.internet.defer import CancelledError, Deferred, TimeoutError
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

_log = Logger()

# Checks that are due within this time share one timer, which saves memory for each connection.
MAX_BUCKET_SECONDS = 0.125


class KeepaliveTarget(Protocol):
    @property
    def last_input_time(self) -> float:
        """When input last arrived. A target that cannot answer a ping may advance it instead."""

    def ping(self) -> None: ...

    def abort(self) -> None: ...


class KeepaliveScheduler:
    """Checks any number of connections for silence."""

    def __init__(
        self,
        clock: IReactorTime,
        interval: float,
        timeout: float,
        get_running_time: Callable[[], float],
    ) -> None:
        """`timeout` is measured with `get_running_time`, which can leave out stalls."""
        self.clock = clock
        self.interval = interval
        self.timeout = timeout
        self.get_running_time = get_running_time
        self._bucket_seconds = min(MAX_BUCKET_SECONDS, interval / 8)
        self._buckets: dict[int, tuple[IDelayedCall, dict[Keepalive, None]]] = {}

    def add(self, keepalive: Keepalive, due: float) -> int:
        """Schedule a check, and return the index of its bucket."""
        index = ceil(due / self._bucket_seconds)
        if index not in self._buckets:
            delay = max(0, index * self._bucket_seconds - self.clock.seconds())
            self._buckets[index] = self.clock.callLater(delay, self._check_bucket, index), {}
        self._buckets[index][1][keepalive] = None
        return index

    def discard(self, keepalive: Keepalive, index: int) -> None:
        if index in self._buckets:
            call, keepalives = self._buckets[index]
            keepalives.pop(keepalive, None)
            if not keepalives:
                call.cancel()
                del self._buckets[index]

    def _check_bucket(self, index: int) -> None:
        for keepalive in self._buckets.pop(index)[1]:
            keepalive.check_silence()


class Keepalive:
    __slots__ = ("_bucket_index", "_scheduler", "_target", "pending_ping")

    def __init__(self, scheduler: KeepaliveScheduler, target: KeepaliveTarget) -> None:
        self._scheduler = scheduler
        self._target: KeepaliveTarget | None = target
        self.pending_ping: Deferred[None] | None = None
        self._bucket_index = scheduler.add(self, target.last_input_time + scheduler.interval)

    def receive_pong(self) -> None:
        """Call for any input, after updating the target's `last_input_time`."""
        if self.pending_ping is not None:
            self.pending_ping.callback(None)

    def stop(self) -> None:
        self._target = None
        self._scheduler.discard(self, self._bucket_index)
        if self.pending_ping is not None:
            self.pending_ping.cancel()

    def check_silence(self) -> None:
        scheduler, target = self._scheduler, self._target
        if target is None:
            return
        if (due := target.last_input_time + scheduler.interval) > scheduler.clock.seconds():
            self._bucket_index = scheduler.add(self, due)
        else:
            Deferred.fromCoroutine(self._ping_target(target))

    async def _ping_target(self, target: KeepaliveTarget) -> None:
        scheduler, silent_since = self._scheduler, target.last_input_time
        deadline = scheduler.get_running_time() + scheduler.timeout
        with _log.failuresHandled("Sending a ping failed"):
            target.ping()
        # After a stall of the reactor, the pong may still be waiting to be read.
        while self._target is not None and target.last_input_time == silent_since:
            if (timeout := deadline - scheduler.get_running_time()) < 0.001:
                target.abort()
                return
            self.pending_ping = Deferred[None]().addTimeout(timeout, scheduler.clock)
            try:
                await self.pending_ping
                break
            except TimeoutError, CancelledError:
                continue
            finally:
                self.pending_ping = None
        self.check_silence()
