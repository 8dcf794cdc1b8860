"""While a match computes slow views over several reactor iterations, its requests are queued."""

from collections import deque
from collections.abc import Callable, Iterator

import attrs
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from gamesrv.core.scheduler import Scheduler

log = Logger()

# It works until its argument returns True, and returns whether it has finished.
type Work = Callable[[Callable[[], bool]], bool]


@attrs.define
class _Queue:
    work: Work | None = None
    work_seconds: float = 0.0
    """The time spent on `work` after its first slice."""
    work_waiters: list[Deferred[float]] = attrs.Factory(list)
    requests: deque[Deferred[None]] = attrs.Factory(deque)


class MatchQueues:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._queues: dict[str, _Queue] = {}
        self.busy_ids: set[str] = set()
        """The matches for which a new request has to wait."""

    def start_work(self, match_id: str, work: Work) -> None:
        """Run the first time slice now. `work` replaces any unfinished work of the match."""
        if not work(self._scheduler.start_time_slice()):
            if match_id not in self._queues:
                self._queues[match_id] = _Queue()
                self._scheduler.start_loop(self._drain_queue(match_id))
            self._queues[match_id].work = work
            self.busy_ids.add(match_id)

    async def wait_until_idle(self, match_id: str) -> None:
        """Wait for the match's work and for all earlier requests."""
        if match_id in self.busy_ids:
            self._queues[match_id].requests.append(waiter := self._scheduler.create_waiter())
            await waiter

    async def wait_for_work(self, match_id: str) -> float:
        """For the request that caused the work, which resumes first. Returns the work's seconds."""
        queue = self._queues.get(match_id)
        if queue is None or queue.work is None:
            return 0.0
        queue.work_waiters.append(waiter := self._scheduler.create_waiter())
        seconds: float = await waiter
        return seconds

    def _drain_queue(self, match_id: str) -> Iterator[None]:
        queue = self._queues[match_id]
        while True:
            if queue.work is not None:
                self._continue_work(queue, queue.work)
            else:
                # Otherwise the request would only be queued again.
                self.busy_ids.remove(match_id)
                queue.requests.popleft().callback(None)
                self.busy_ids.add(match_id)
            if queue.work is None and not queue.requests:
                break
            yield
        del self._queues[match_id]
        self.busy_ids.remove(match_id)

    def _continue_work(self, queue: _Queue, work: Work) -> None:
        start_time = self._scheduler.reactor.seconds()
        is_finished = True  # Work that raises is not retried.
        with log.failuresHandled("Computing a match's views failed"):
            is_finished = work(self._scheduler.start_time_slice())
        queue.work_seconds += self._scheduler.reactor.seconds() - start_time
        if is_finished:
            waiters, seconds = queue.work_waiters, queue.work_seconds
            queue.work, queue.work_waiters, queue.work_seconds = None, [], 0.0
            for waiter in waiters:
                waiter.callback(seconds)
