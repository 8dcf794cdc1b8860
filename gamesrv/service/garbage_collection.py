"""Tunes Python's cyclic garbage collector for a large heap of long-lived objects.

With 15,000 players, young collections took at most 18 ms and a full one took 280 ms. So the
thresholds make full collections rare, and a timer adds those that closed connections need.
"""

import gc
import sys

from twisted.internet.interfaces import IReactorTime

from gamesrv.net.connection_limits import ConnectionLimiter

THRESHOLDS = (10_000, 2, 300)
CHECK_INTERVAL_SECONDS = 10
# The longest time for which a closed connection stays in memory.
MAX_RETENTION_SECONDS = 3600
# An estimate, in the unit of sys.getallocatedblocks.
BLOCKS_PER_CONNECTION = 50
# A client can exceed that estimate, so a heap that has doubled is collected too, above this size.
MIN_GROWTH_BLOCKS = 500_000


def tune_garbage_collector() -> None:
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)


class ClosedConnectionCollector:
    """Runs a full collection when closed connections could fill the heap, or have waited long."""

    def __init__(self, clock: IReactorTime, limiter: ConnectionLimiter) -> None:
        self._clock = clock
        self._limiter = limiter
        self._initial_blocks = self._live_blocks = sys.getallocatedblocks()
        self._collected_count = 0
        self._collection_time = clock.seconds()

    def check_heap(self) -> None:
        self._clock.callLater(CHECK_INTERVAL_SECONDS, self.check_heap)
        now, closed_count = self._clock.seconds(), self._limiter.closed_count
        garbage_blocks = BLOCKS_PER_CONNECTION * (closed_count - self._collected_count)
        blocks = sys.getallocatedblocks()
        if garbage_blocks and (
            garbage_blocks >= blocks - self._initial_blocks
            or blocks - self._live_blocks >= max(self._live_blocks, MIN_GROWTH_BLOCKS)
            or now - self._collection_time >= MAX_RETENTION_SECONDS
        ):
            gc.collect()
            self._live_blocks = sys.getallocatedblocks()
            self._collected_count, self._collection_time = closed_count, now
