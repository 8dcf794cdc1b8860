"""Runs the work that does not fit in one reactor iteration, on one Cooperator."""

from collections.abc import Callable, Iterator, Sized

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamesrv.util.cooperation import create_cooperator

log = Logger()

# Half of the usual time slice, because a move that arrives meanwhile waits for it.
SLICE_FRACTION = 0.5
# A TLS handshake costs 100 times as much as a write, so queues alternate by time and not by item.
STEP_SECONDS = 0.001


class BackgroundRunner:
    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._cooperator = create_cooperator(
            lambda: clock.seconds(), clock.callLater, SLICE_FRACTION
        )
        self._running: set[Callable[[], object]] = set()

    def drain_queue(self, queue: Sized, process_item: Callable[[], object]) -> None:
        """In later iterations, call `process_item`, which removes one, until `queue` is empty."""
        if process_item not in self._running:
            self._running.add(process_item)
            self._cooperator.cooperate(self._run_steps(queue, process_item))

    def _run_steps(self, queue: Sized, process_item: Callable[[], object]) -> Iterator[None]:
        deadline = self._clock.seconds() + STEP_SECONDS
        while queue:
            try:
                process_item()
            except Exception:
                log.failure("Background work failed")
            if queue and self._clock.seconds() >= deadline:
                yield
                deadline = self._clock.seconds() + STEP_SECONDS
        self._running.remove(process_item)
