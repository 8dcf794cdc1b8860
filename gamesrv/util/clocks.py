"""The server's three kinds of time.

- Monotonic time, `reactor.seconds()`, measures durations. Steps of the system clock and suspends
  do not affect it.
- Running time is monotonic time less the reactor's stalls. It is what players are charged.
- Unix time is only for timestamps that are shown or stored.
"""

import time
from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from twisted.internet.interfaces import IDelayedCall, IReactorTime

HEARTBEAT_INTERVAL_SECONDS = 0.05
# A heartbeat that is later than this indicates a stall.
HEARTBEAT_TOLERANCE_SECONDS = 0.025
# A smaller change in the offset of the system clock is drift, and not a step.
MIN_STEP_SECONDS = 1.0


def install_monotonic_time(reactor: Any) -> None:
    """Make `reactor` monotonic. twistd installs the reactor, so a subclass is not possible."""
    shift = time.monotonic() - reactor.seconds()
    reactor.seconds = time.monotonic
    for call in reactor.getDelayedCalls():
        call.delay(shift)


class _Epoch(NamedTuple):
    """A period without a step of the system clock."""

    monotonic_start: float
    unix_offset: float


class ServerClock:
    def __init__(
        self, reactor: IReactorTime, get_system_time: Callable[[], float] = time.time
    ) -> None:
        self.reactor = reactor
        self._get_system_time = get_system_time
        self._epochs = [_Epoch(-inf, get_system_time() - reactor.seconds())]
        self._stalled_seconds = 0.0
        self._stall_start = inf
        """The monotonic time at which running time stops, unless a heartbeat comes first."""
        self._heartbeat: IDelayedCall | None = None

    def start_stall_detection(self) -> None:
        self._set_stall_timeout(HEARTBEAT_INTERVAL_SECONDS + HEARTBEAT_TOLERANCE_SECONDS)
        self._heartbeat = self.reactor.callLater(
            HEARTBEAT_INTERVAL_SECONDS, self.start_stall_detection
        )

    def stop_stall_detection(self) -> None:
        if self._heartbeat is not None:
            self._heartbeat.cancel()
            self._heartbeat = None
        self._set_stall_timeout(inf)

    def get_running_time(self) -> float:
        return min(self.reactor.seconds(), self._stall_start) - self._stalled_seconds

    def get_unix_time(self) -> float:
        unix_time, now = self._get_system_time(), self.reactor.seconds()
        if abs(unix_time - now - self._epochs[-1].unix_offset) >= MIN_STEP_SECONDS:
            self._epochs.append(_Epoch(now, unix_time - now))
        return unix_time

    def get_seconds_since(self, timestamp: float) -> float:
        """Return the monotonic time that has passed since `get_unix_time` returned `timestamp`."""
        now = epoch_end = self.reactor.seconds()
        for start, offset in reversed(self._epochs):
            if start - MIN_STEP_SECONDS <= timestamp - offset <= epoch_end + MIN_STEP_SECONDS:
                return now - (timestamp - offset)
            epoch_end = start
        return now - (timestamp - self._epochs[0].unix_offset)

    def get_earliest_unix_time(self) -> float:
        """Return the Unix time without any forward step since the start, for deleting by age."""
        return self.reactor.seconds() + min(epoch.unix_offset for epoch in self._epochs)

    def _set_stall_timeout(self, seconds: float) -> None:
        """End any stall, and begin the next unless this is called again within `seconds`."""
        now = self.reactor.seconds()
        self._stalled_seconds += max(0.0, now - self._stall_start)
        self._stall_start = now + seconds
