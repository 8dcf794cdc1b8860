"""A closed connection is a reference cycle, which is freed in bounded time however old it is."""

import gc
import weakref

from twisted.internet.task import Clock
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.net.connection_limits import ConnectionLimiter, ConnectionSlot
from gamesrv.service import garbage_collection
from gamesrv.service.garbage_collection import (
    BLOCKS_PER_CONNECTION,
    CHECK_INTERVAL_SECONDS,
    MAX_RETENTION_SECONDS,
    ClosedConnectionCollector,
)


class Cycle:
    def __init__(self):
        self.reference = self


class CollectorTests(SynchronousTestCase):
    def setUp(self):
        gc.disable()
        self.addCleanup(gc.enable)
        self.block_count, self.clock, self.limiter = 500_000, Clock(), ConnectionLimiter(10, 0)
        self.patch(garbage_collection.sys, "getallocatedblocks", lambda: self.block_count)
        ClosedConnectionCollector(self.clock, self.limiter).check_heap()
        self.block_count += 1000 * BLOCKS_PER_CONNECTION
        self.cycle = weakref.ref(Cycle())

    def close_connections(self, count):
        for _ in range(count):
            ConnectionSlot(self.limiter).release()
        self.clock.advance(CHECK_INTERVAL_SECONDS)

    def test_collects_when_closed_connections_could_fill_heap(self):
        self.close_connections(999)
        self.assertIsNotNone(self.cycle())
        self.close_connections(1)
        self.assertIsNone(self.cycle())

    def test_collects_when_heap_doubles_with_few_closed_connections(self):
        self.block_count = 999_999
        self.close_connections(1)
        self.assertIsNotNone(self.cycle())
        self.block_count += 1
        self.close_connections(0)
        self.assertIsNone(self.cycle())
        self.cycle = weakref.ref(Cycle())
        self.close_connections(1)
        self.assertIsNotNone(self.cycle())

    def test_collects_one_closed_connection_after_retention_time(self):
        self.close_connections(1)
        self.assertIsNotNone(self.cycle())
        self.clock.advance(MAX_RETENTION_SECONDS)
        self.assertIsNone(self.cycle())

    def test_growth_without_closed_connections_causes_no_collection(self):
        self.block_count *= 10
        self.clock.advance(MAX_RETENTION_SECONDS)
        self.assertIsNotNone(self.cycle())
