"""Timers and background work. They pause while the store takes no writes, and during stalls."""

from collections.abc import Callable, Coroutine, Iterator
from math import ceil
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamesrv.protocol.errors import Refusal, create_read_only_error
from gamesrv.store.interface import Store
from gamesrv.util import cooperation
from gamesrv.util.clocks import ServerClock

log = Logger()

TIMER_PRECISION_SECONDS = 0.001
# The counter that holds the running time of all the server's starts together.
RUNNING_TIME_COUNTER = "running_seconds"


class Timer:
    __slots__ = ("_args", "_call", "_callback", "_scheduler", "due")

    def __init__(
        self,
        scheduler: Scheduler,
        due: float,
        callback: Callable[..., object],
        args: tuple[Any, ...],
    ) -> None:
        self.due = due
        self._scheduler = scheduler
        self._callback = callback
        self._args = args
        self._call: IDelayedCall | None = None

    def cancel(self) -> None:
        """Does nothing if the timer has fired or been cancelled."""
        self._scheduler.timers.discard(self)
        self.pause()

    def pause(self) -> None:
        if self._call is not None:
            self._call.cancel()
            self._call = None

    def resume(self) -> None:
        delay = max(0.0, self.due - self._scheduler.get_time())
        self._call = self._scheduler.reactor.callLater(delay, self._run_callback)

    def _run_callback(self) -> None:
        if self.due - self._scheduler.get_time() > TIMER_PRECISION_SECONDS:
            self.resume()  # The reactor has stalled since the call was scheduled.
            return
        self._call = None
        self._scheduler.timers.discard(self)
        self._callback(*self._args)


class Scheduler:
    """Starts paused. Only the Lifecycle starts, stops and closes it."""

    def __init__(self, clock: ServerClock, store: Store) -> None:
        self.reactor = clock.reactor
        self.timers: set[Timer] = set()
        self._store = store
        self._get_running_time = clock.get_running_time
        self._paused_time: float | None = store.get_counter(RUNNING_TIME_COUNTER)
        self._offset = 0.0
        self._cooperator = cooperation.create_cooperator(self.reactor.seconds, self.call_later)
        self._waiters: set[Deferred[Any]] = set()

    def get_time(self) -> float:
        """Return the running time of all starts of the server."""
        if self._paused_time is None:
            return self._get_running_time() - self._offset
        return self._paused_time

    def save_time(self) -> None:
        self._store.set_counter(RUNNING_TIME_COUNTER, ceil(self.get_time()))

    def call_at(self, due: float, callback: Callable[..., object], *args: Any) -> Timer:
        self.timers.add(timer := Timer(self, due, callback, args))
        if self._paused_time is None:
            timer.resume()
        return timer

    def call_later(self, delay: float, callback: Callable[..., object], *args: Any) -> Timer:
        return self.call_at(self.get_time() + delay, callback, *args)

    def call_when_running(self, callback: Callable[..., object], *args: Any) -> None:
        """For a write outside a command that writes: call it now, or when the store accepts it."""
        if self._paused_time is None:
            callback(*args)
        else:
            self.call_later(0, callback, *args)

    async def wait_until_running(self) -> None:
        """A background task must await this between a read and its writes."""
        self.call_when_running((waiter := self.create_waiter()).callback, None)
        await waiter

    def create_waiter(self) -> Deferred[Any]:
        """Return a Deferred that fails with Refusal if the scheduler is closed before it fires."""

        def remove_waiter[T](result: T) -> T:
            self._waiters.discard(waiter)
            return result

        self._waiters.add(waiter := Deferred[Any]())
        return waiter.addBoth(remove_waiter)

    def start_task(self, task: Coroutine[Any, Any, object]) -> None:
        """Run `task` until it waits, and the rest in the background. A Refusal ends it silently."""
        Deferred.fromCoroutine(task).addErrback(_log_failure)

    def start_loop(self, steps: Iterator[None]) -> None:
        """Run `steps` in the time slices of later reactor iterations."""
        self._cooperator.coiterate(steps).addErrback(_log_failure)

    async def run_loop_later(self, steps: Iterator[None]) -> None:
        """As `start_loop`, but wait for the last step."""
        await self._cooperator.coiterate(steps, self.create_waiter())

    async def run_loop(self, steps: Iterator[None]) -> None:
        """As `run_loop_later`, but the first time slice runs now."""
        is_slice_over = self.start_time_slice()
        for step_count, _ in enumerate(steps, start=1):
            is_at_limit = step_count >= cooperation.MAX_STEPS_PER_SLICE
            if is_slice_over() or (is_at_limit and self._paused_time is None):
                await self.run_loop_later(steps)
                return

    def start_time_slice(self) -> Callable[[], bool]:
        """While the scheduler is paused no later slice would come, so this one never ends."""
        is_slice_over = cooperation.start_time_slice(self.reactor.seconds)
        return lambda: self._paused_time is None and is_slice_over()

    def start(self) -> None:
        self._offset, self._paused_time = self._get_running_time() - self.get_time(), None
        for timer in self.timers:
            timer.resume()

    def stop(self) -> None:
        self._paused_time = self.get_time()
        for timer in self.timers:
            timer.pause()

    def close(self) -> None:
        self.stop()
        # Later, since a request that is in progress can be the cause of this call.
        for waiter in self._waiters:
            self.reactor.callLater(0, _fail_waiter, waiter)


def _fail_waiter(waiter: Deferred[Any]) -> None:
    if not waiter.called:
        waiter.errback(create_read_only_error())


def _log_failure(failure: Failure) -> None:
    if not isinstance(failure.value, Refusal):
        log.failure("A background task failed", failure)
