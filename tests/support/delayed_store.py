"""A store whose commits and reads complete in a later reactor iteration, like a remote one's."""

from collections import deque
from contextlib import contextmanager
from copy import deepcopy

from twisted.internet.defer import Deferred

from gamesrv.store.sqlite.data_directory import open_database
from gamesrv.store.sqlite.store import SqliteStore


@contextmanager
def open_delayed_store(directory, clock, delay_seconds=0):
    """On exit, the operations in flight are dropped, as if the process had been killed."""
    with open_database(directory) as db:
        store = DelayedStore(db, clock, delay_seconds)
        try:
            yield store
        finally:
            store.drop_operations()


class DelayedStore(SqliteStore):
    """Each operation executes `delay_seconds` after its call, in call order.

    A read does not see writes that are made while it is in flight, unless `Store` repeats it.
    """

    def __init__(self, db, clock, delay_seconds=0):
        super().__init__(db)
        self.delay_seconds = delay_seconds
        self.should_lose_next_acknowledgement = False
        """If true, the next commit is stored but fails, like one whose connection is lost."""
        self._clock = clock
        self._waiters = deque()
        self._timers = []

    @property
    def in_flight_count(self):
        return len(self._waiters)

    def drop_operations(self):
        for timer in self._timers:
            if timer.active():
                timer.cancel()

    async def test_writes(self):
        await self._wait_for_delay()
        return await super().test_writes()

    async def _read_state(self):
        await self._wait_for_delay()
        return await super()._read_state()

    async def _prepare_read(self, writes):
        writes = _copy_writes(writes)
        await self._wait_for_delay()
        await super()._prepare_read(writes)

    def _commit_batch(self, batch):
        batch.writes = dict(enumerate(_copy_writes(batch.writes.values())))
        commit_batch = super()._commit_batch
        committed = self._wait_for_delay().addCallback(lambda _: commit_batch(batch))
        return committed.addCallback(self._acknowledge_commit)

    def _acknowledge_commit(self, _):
        if self.should_lose_next_acknowledgement:
            self.should_lose_next_acknowledgement = False
            raise self._abort_batch(ConnectionError("the commit's acknowledgement was lost"))

    def _wait_for_delay(self):
        self._waiters.append(waiter := Deferred())
        self._timers = [timer for timer in self._timers if timer.active()]
        # A timer resumes the oldest waiter, because a reactor can reorder simultaneous timers.
        self._timers.append(
            self._clock.callLater(
                self.delay_seconds, lambda: self._waiters.popleft().callback(None)
            )
        )
        return waiter


def _copy_writes(writes):
    """A remote backend encodes records when it sends them, so later mutations are not stored."""
    return [deepcopy(write) for write in writes]
