"""A queue for work that would block the reactor, such as hashing a password."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred

from gamesrv.protocol.errors import LimitExceededError
from gamesrv.util.fair_queue import FairQueue

MAX_QUEUE_LENGTH = 1024

type Work = Callable[[], Any]
type RunInThread = Callable[[Work], Deferred[Any]]


class ThreadWorkQueue:
    """Runs one job at a time, round-robin by address, so that a flood delays mostly itself."""

    def __init__(self, run_in_thread: RunInThread) -> None:
        self._run_in_thread = run_in_thread
        self._queue: FairQueue[tuple[Work, Deferred[Any]]] = FairQueue()
        self._is_busy = False

    def submit(self, address_key: str, work: Work) -> Deferred[Any]:
        # An address with nothing queued is always accepted, or other addresses could exclude it.
        if len(self._queue) >= MAX_QUEUE_LENGTH and self._queue.has_owner(address_key):
            raise LimitExceededError(
                "password-queue", "Too many requests from your address are queued. Try again soon."
            )
        self._queue.add(address_key, (work, result := Deferred[Any]()))
        if not self._is_busy:
            self._start_next()
        return result

    def clear(self) -> None:
        self._queue = FairQueue()

    def _start_next(self, _: object = None) -> None:
        self._is_busy = bool(self._queue)
        if self._is_busy:
            work, result = self._queue.pop()
            self._run_in_thread(work).chainDeferred(result).addBoth(self._start_next)
