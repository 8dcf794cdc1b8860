"""Flow control for input: the rate limit, pauses, and fairness between connections.

The input of one reactor iteration is handled in passes: read all, parse all, run all, commit, and
write all. Each pass is a short loop that stays in the CPU caches, which makes a move 25% cheaper.

A client that sends a line or two is normally served in that iteration. Further input is postponed
and then served round-robin by address, so that a flood delays mostly itself.
"""

from itertools import count
from math import inf
from typing import Any, Protocol

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

from gamesrv.net import background
from gamesrv.net.buffer_limit import BufferLimiter
from gamesrv.net.output import OutputScheduler
from gamesrv.settings import Settings
from gamesrv.util.addresses import Address, get_address_key
from gamesrv.util.fair_queue import FairQueue
from gamesrv.util.keepalive import Keepalive
from gamesrv.util.rate_limiter import RateLimiter

log = Logger()

# The unit of the rate limit is one line. This much input costs one more.
BYTES_READ_PER_LINE = 4096
# The cost of an empty line, a WebSocket fragment or a telnet command.
FRAGMENT_COST = 0.1
# A smaller debt is carried over to the next charge.
MIN_PAUSE_SECONDS = 0.001

PARSE_SECONDS = 0.003
# After PARSE_SECONDS, each read still gets this many lines, from this many bytes.
MIN_LINES_PER_READ = 2
CHUNK_BYTES = 1024
# Enough for about 400 moves, but only for a few long lists.
RUN_SECONDS = 0.01
# Beyond this, reads are handled immediately, and so come under --max-total-input.
MAX_PENDING_BYTES = 4 << 20


class Decoder(Protocol):
    """Splits a byte stream into messages, and passes them to the connection's handler."""

    paused: bool
    """While True, `decode` only buffers."""

    def decode(self, data: bytes) -> None: ...

    def count_buffered_bytes(self) -> int: ...


class InputOwner(Protocol):
    address: Address | None
    is_open: bool
    keepalive: Keepalive
    transport: Any

    def run_pending(self) -> None: ...

    def record_limit(self, limit: str) -> None: ...

    def abort(self) -> None: ...


class Input:
    """The input of one connection."""

    __slots__ = (
        "_decode",
        "_decoder",
        "_is_discarded",
        "_line_count",
        "_pause_timer",
        "_rate_limiter",
        "_scheduler",
        "_undecoded",
        "charge_allowance",
        "last_input_time",
        "owner",
        "pause_count",
    )

    def __init__(
        self, scheduler: InputScheduler, owner: InputOwner, decoder: Decoder, *, is_limited: bool
    ) -> None:
        self._scheduler = scheduler
        self.owner = owner
        self._decoder, self._decode = decoder, decoder.decode
        self._rate_limiter = scheduler.rate_limiter if is_limited else None
        self.charge_allowance = inf
        """The most that may still be charged. An adapter can set it to cap a message's cost."""
        self.last_input_time = scheduler.clock.seconds()
        self.pause_count = 0
        self._line_count = 0
        """Since the last read."""
        self._undecoded = b""
        self._pause_timer: IDelayedCall | None = None
        self._is_discarded = False

    def receive(self, data: bytes, now: float) -> None:
        if self._is_discarded:
            return
        self.last_input_time = now
        if (keepalive := self.owner.keepalive).pending_ping is not None:
            keepalive.receive_pong()
        self._line_count = 0
        if len(data) <= CHUNK_BYTES and not self._undecoded:
            self._decode(data)
        else:
            self._undecoded += data
            self._decode_chunks()

    def charge(self, line_count: float) -> None:
        """Count work against the rate limit, and pause until any debt is paid."""
        self._line_count += 1
        is_bulk = self._line_count > MIN_LINES_PER_READ
        if is_bulk and not self.pause_count and self._scheduler.is_past_deadline():
            self.postpone()
        if (limiter := self._rate_limiter) is None:
            return
        line_count = min(line_count, self.charge_allowance)
        self.charge_allowance -= line_count
        limiter.charge(self, line_count)
        if (delay := limiter.get_delay(self)) >= MIN_PAUSE_SECONDS:
            self.owner.record_limit("rate")
            self._start_timed_pause(delay)

    def postpone(self) -> None:
        self.pause()
        self._scheduler.queue_resume(self)

    def pause_until(self, done: Deferred[Any]) -> None:
        """Resume in the iteration after `done` fires, so that whatever awaits it runs first."""

        def schedule_resume(result: object) -> object:
            self._scheduler.clock.callLater(0, self.resume)
            return result

        if not done.called or done.paused:
            self.pause()
            done.addBoth(schedule_resume)

    def pause(self) -> None:
        self.pause_count += 1
        if not self._is_discarded:
            self._decoder.paused = True
            self.owner.transport.pauseProducing()

    def resume(self) -> None:
        self.pause_count -= 1
        if self._is_discarded:
            return
        try:
            self.owner.run_pending()
            if not self.pause_count:
                self._decoder.paused = False
                self._decode(b"")
                self._decode_chunks()
                self.owner.run_pending()
        except Exception:
            self.abort_after_failure()
        # The socket is read only once all earlier input has run. Otherwise input would accumulate
        # here, and EOF would overtake it.
        if not self.pause_count:
            self.owner.transport.resumeProducing()

    def count_buffered_bytes(self) -> int:
        if self._is_discarded:
            return 0
        return len(self._undecoded) + self._decoder.count_buffered_bytes()

    def record_buffer_size(self) -> None:
        self._scheduler.buffer_limiter.record_size(self, self.count_buffered_bytes())

    def abort_over_limit(self, limit: str) -> None:
        self.owner.record_limit(limit)
        self.owner.abort()

    def abort_after_failure(self) -> None:
        log.failure("Aborting a connection whose input could not be handled")
        self.owner.abort()

    def discard(self) -> None:
        """Call when the connection is lost."""
        self._is_discarded, self._undecoded, self._rate_limiter = True, b"", None
        self.record_buffer_size()
        if self._pause_timer is not None:
            self._pause_timer.cancel()

    def _decode_chunks(self) -> None:
        """In chunks, because a client can make even the splitting of a large read slow."""
        while self._undecoded and not self.pause_count:
            if self._scheduler.is_past_deadline():
                self.postpone()
                break
            chunk, self._undecoded = self._undecoded[:CHUNK_BYTES], self._undecoded[CHUNK_BYTES:]
            self._decode(chunk)
            if self.owner.is_open:
                self.charge(len(chunk) / BYTES_READ_PER_LINE)
        self.record_buffer_size()

    def _start_timed_pause(self, seconds: float) -> None:
        clock = self._scheduler.clock
        if self._pause_timer is None:
            self.pause()
            self._pause_timer = clock.callLater(seconds, self._end_timed_pause)
        elif self._pause_timer.getTime() < clock.seconds() + seconds:
            self._pause_timer.reset(seconds)
        # A pong cannot be read during the pause.
        self.last_input_time = self._pause_timer.getTime()

    def _end_timed_pause(self) -> None:
        self._pause_timer = None
        self._scheduler.queue_resume(self)


class InputScheduler:
    """Decides when the input of each connection is handled."""

    def __init__(
        self,
        clock: IReactorTime,
        settings: Settings,
        outputs: OutputScheduler,
        runner: background.BackgroundRunner,
    ) -> None:
        self.clock = clock
        self._outputs = outputs
        self._background = runner
        self.buffer_limiter = BufferLimiter("max-total-input", settings.max_total_input)
        # A line is charged before it runs, so the burst has one more.
        rate = settings.rate
        self.rate_limiter = RateLimiter(clock, max(1, 2 * rate) + 1, 1 / rate) if rate else None
        self._reads: list[tuple[Input, bytes]] = []
        self._read_bytes = 0
        self._postponed: FairQueue[tuple[int, Input]] = FairQueue()
        self._sequence_numbers = count()
        self._deadline = -inf

    def queue_read(self, source: Input, data: bytes) -> None:
        if not self._reads:
            self.clock.callLater(0, self._handle_reads)
        self._reads.append((source, data))
        self._read_bytes += len(data)
        if self._read_bytes > MAX_PENDING_BYTES:
            self._handle_reads()

    def queue_resume(self, source: Input) -> None:
        # With a sequence number, because one Input can be queued for two pauses.
        item = next(self._sequence_numbers), source
        self._postponed.add(get_address_key(source.owner.address), item)
        self._background.drain_queue(self._postponed, self._resume_next)

    def is_past_deadline(self) -> bool:
        return self.clock.seconds() > self._deadline

    def _handle_reads(self) -> None:
        reads, self._reads, self._read_bytes = self._reads, [], 0
        self._outputs.is_flush_due = True  # It is flushed below, so it needs no timer.
        get_time = self.clock.seconds
        now = get_time()
        self._deadline = now + PARSE_SECONDS
        for source, data in reads:
            try:
                source.receive(data, now)
            except Exception:
                source.abort_after_failure()
        run_deadline = get_time() + RUN_SECONDS
        for source, _ in reads:
            try:
                if get_time() < run_deadline:
                    source.owner.run_pending()
                else:
                    source.postpone()
            except Exception:
                source.abort_after_failure()
        self._outputs.flush()

    def _resume_next(self) -> None:
        self._deadline = self.clock.seconds() + background.STEP_SECONDS
        self._postponed.pop()[1].resume()
