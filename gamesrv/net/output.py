"""Output is buffered until the changes that preceded it are committed, so OK means stored."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamesrv.net.background import BackgroundRunner
from gamesrv.net.buffer_limit import BufferLimiter
from gamesrv.protocol.errors import Refusal
from gamesrv.settings import Settings

# A write costs about 15 µs. The rest of a larger broadcast is written in the background.
MAX_BROADCAST_WRITES = 200

type Framer = Callable[[list[bytes]], bytes]


class OutputOwner(Protocol):
    transport: Any

    def get_backlog(self) -> int: ...

    def record_limit(self, limit: str) -> None: ...

    def abort(self) -> None: ...


class Output:
    """The output of one connection."""

    __slots__ = (
        "_owner",
        "_scheduler",
        "_transport",
        "batched_count",
        "committed_count",
        "frame_messages",
        "is_urgent",
        "messages",
    )

    def __init__(self, scheduler: OutputScheduler, owner: OutputOwner, framer: Framer) -> None:
        self._scheduler = scheduler
        self._owner = owner
        self._transport = owner.transport
        self.frame_messages = framer
        self.messages: list[bytes] = []
        """Unwritten messages: those committed, then those in flight, then the next batch's."""
        self.committed_count = 0
        self.batched_count = 0
        """The number that are committed or in flight."""
        self.is_urgent = False
        """Set when the client sends input, so that its reply does not wait for a broadcast."""

    def send(self, message: bytes) -> None:
        scheduler, messages = self._scheduler, self.messages
        scheduler.sent_bytes += len(message)
        if len(messages) == self.batched_count:
            scheduler.next_batch.append(self)
            if not scheduler.is_flush_due:
                scheduler.schedule_flush()
        messages.append(message)

    def write_committed(self) -> None:
        self.is_urgent = False
        if count := self.committed_count:
            committed, self.messages = self.messages, []
            if count < len(committed):
                committed, self.messages = committed[:count], committed[count:]
            self.batched_count -= count
            self.committed_count = 0
            self._transport.write(self.frame_messages(committed))

    async def wait_until_written(self) -> None:
        """Return once the messages so far are written, or replaced after a failed commit."""
        with suppress(Refusal):
            await self._scheduler.wait_for_commit()
        self.write_committed()

    def replace_messages(self, messages: list[bytes]) -> None:
        """Discard all unwritten messages. The new `messages` need no commit."""
        self.messages = messages
        self.committed_count = self.batched_count = len(messages)

    def count_buffered_bytes(self) -> int:
        return self._owner.get_backlog() + sum(map(len, self.messages))

    def record_backlog(self, byte_count: int) -> None:
        if byte_count > self._scheduler.max_backlog:
            self.abort_over_limit("max-output")
        else:
            self._scheduler.buffer_limiter.record_size(self, byte_count)

    def abort_over_limit(self, limit: str) -> None:
        self._owner.record_limit(limit)
        self._owner.abort()

    def discard(self) -> None:
        """Call when the connection is lost."""
        self.replace_messages([])
        self._scheduler.buffer_limiter.record_size(self, 0)


class OutputScheduler:
    """Commits batches and writes their output. One is in flight while the next collects."""

    def __init__(
        self,
        clock: IReactorTime,
        settings: Settings,
        background: BackgroundRunner,
        deliver_events: Callable[[], None],
        commit: Callable[[], Deferred[None]],
    ) -> None:
        """If `commit` fails, `fail_waiters` must be called and all messages replaced."""
        self._clock = clock
        self._background = background
        self._deliver_events = deliver_events
        self._commit = commit
        self.max_backlog = settings.max_output
        self._max_total_bytes = settings.max_total_output
        self.buffer_limiter = BufferLimiter("max-total-output", settings.max_total_output)
        self.is_flush_due = False
        self._flush_timer: IDelayedCall | None = None
        self.sent_bytes = 0
        """The size of all messages since the start."""
        self._settled_bytes = 0
        """The part of `sent_bytes` whose commit has ended."""
        self.next_batch: list[Output] = []
        self._next_waiters: list[Deferred[None]] = []
        self._is_in_flight = False
        self._in_flight_waiters: list[Deferred[None]] = []
        self._has_skipped_flush = False
        self._postponed: OrderedDict[Output, None] = OrderedDict()

    def count_uncommitted_bytes(self) -> int:
        return self.sent_bytes - self._settled_bytes

    def schedule_flush(self) -> None:
        """Flush after the reactor has handled all the input of this iteration."""
        if not self.is_flush_due:
            self.is_flush_due = True
            self._flush_timer = self._clock.callLater(0, self.flush)

    def wait_for_commit(self) -> Deferred[None]:
        """The Deferred fires once all changes so far are stored, or fails with Refusal."""
        self._next_waiters.append(waiter := Deferred[None]())
        self.schedule_flush()
        return waiter

    def flush(self) -> None:
        """Commit the next batch, now or after the one in flight."""
        self._deliver_events()
        if self._flush_timer is not None and self._flush_timer.active():
            self._flush_timer.cancel()
        self._flush_timer, self.is_flush_due = None, False
        if self._is_in_flight:
            self._has_skipped_flush = True
            self._limit_uncommitted_bytes()
            return
        batch, self.next_batch = self.next_batch, []
        for output in batch:
            output.batched_count = len(output.messages)
        self._in_flight_waiters, self._next_waiters = self._next_waiters, []
        self._is_in_flight, sent_bytes = True, self.sent_bytes
        self._commit().addBoth(self._finish_batch, batch, sent_bytes)

    def fail_waiters(self, error: Refusal) -> None:
        """The changes of the next batch are lost with those in flight."""
        waiters = self._in_flight_waiters + self._next_waiters
        self._in_flight_waiters, self._next_waiters = [], []
        for waiter in waiters:
            waiter.errback(error)

    def _finish_batch(self, failure: object, batch: list[Output], sent_bytes: int) -> None:
        waiters, self._in_flight_waiters = self._in_flight_waiters, []
        self._is_in_flight, self._settled_bytes = False, sent_bytes
        if self._has_skipped_flush:
            self._has_skipped_flush = False
            self.schedule_flush()
        if failure is None:
            self._write_batch(batch)
            for waiter in waiters:
                waiter.callback(None)

    def _write_batch(self, batch: list[Output]) -> None:
        # Each request may also cause one event, which is not a broadcast.
        allowance = MAX_BROADCAST_WRITES
        if len(batch) > allowance:
            allowance += sum(output.is_urgent for output in batch)
        for output in batch:
            output.committed_count = output.batched_count
            if output.is_urgent or (allowance := allowance - 1) >= 0:
                output.write_committed()
            else:
                self._postponed[output] = None
        if self._postponed:
            self._background.drain_queue(self._postponed, self._write_next)

    def _write_next(self) -> None:
        self._postponed.popitem(last=False)[0].write_committed()

    def _limit_uncommitted_bytes(self) -> None:
        """Timers and external games add output during a slow commit, whatever input is paused."""
        if self.count_uncommitted_bytes() > self._max_total_bytes:
            for output in self.next_batch:
                self.buffer_limiter.record_size(output, output.count_buffered_bytes())
