"""Loads the server's state, commits its writes, and reloads it after a failed commit."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from twisted.internet.defer import CancelledError, Deferred, succeed
from twisted.internet.task import deferLater
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamesrv.core.lifecycle import EngineState, Lifecycle
from gamesrv.core.services import build_services
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.store.interface import Store, StoreError
from gamesrv.util.clocks import ServerClock
from gamesrv.util.container import Container

log = Logger()

WRITE_TEST_INTERVAL_SECONDS = 1.0


class Engine:
    _store: Store

    def __init__(
        self,
        clock: ServerClock,
        collaborators: Mapping[Any, object],
        extensions: Sequence[Callable[..., object]] = (),
    ) -> None:
        """`collaborators` outlive reloads. Each of `extensions` builds a service at each load."""
        self._reactor = clock.reactor
        self._collaborators = {ServerClock: clock, **collaborators}
        self._extensions = extensions
        self.services: Container | None = None
        """None in the state STANDBY."""
        self._lifecycle: Lifecycle | None = None
        self.on_write: Callable[[], object] = lambda: None
        """Called at the first write of a batch. It must lead to a call of `commit`."""
        self.on_commit: Callable[[float], object] = lambda seconds: None
        self.on_commit_failed: Callable[[Refusal], object] = lambda error: None
        """It must discard all output that waits for a commit, and close all connections."""
        self._in_flight: list[Deferred[None]] | None = None
        """The waiters of the batch that is being committed."""
        self._next_waiters: list[Deferred[None]] = []
        self._recovery: Deferred[None] | None = None
        self._is_stopping = False

    @property
    def state(self) -> EngineState:
        return EngineState.STANDBY if self._lifecycle is None else self._lifecycle.state

    async def start(self, store: Store) -> None:
        """Raises StoreError if `store` cannot be read."""
        self._store = store
        store.on_change = lambda: self.on_write()
        lifecycle = await self._load_state()
        if self._is_stopping:
            self._discard_state()
        else:
            lifecycle.activate_state()

    async def stop(self) -> None:
        self._is_stopping = True
        if self._recovery is not None:
            self._recovery.cancel()
        if self._lifecycle is not None:
            self._lifecycle.drain_state()
        await self.commit().addErrback(lambda failure: failure.trap(Refusal))
        self._discard_state()

    def commit(self) -> Deferred[None]:
        """Return a Deferred that fires once every write so far is stored, or fails with Refusal.

        One batch is in flight at a time, and the next collects writes meanwhile. Deferreds fire in
        the order of the calls. `on_commit_failed` is called before any of them fails.
        """
        has_writes = self._lifecycle is not None and self._store.has_writes
        if self._in_flight is None and not has_writes:
            return succeed(None)
        stored = Deferred[None]()
        if self._in_flight is None:
            self._commit_batch([stored])
        else:
            (self._next_waiters if has_writes else self._in_flight).append(stored)
        return stored

    def _commit_batch(self, waiters: list[Deferred[None]]) -> None:
        self._in_flight, start_time = waiters, self._reactor.seconds()
        self._store.commit().addCallbacks(
            self._finish_commit, self._recover_from_failure, callbackArgs=(start_time,)
        )

    def _finish_commit(self, _: None, start_time: float) -> None:
        self.on_commit(self._reactor.seconds() - start_time)
        # A callback can add a waiter, which this loop then reaches in order.
        for waiter in self._in_flight or ():
            waiter.callback(None)
        self._in_flight = None
        if self._next_waiters:
            waiters, self._next_waiters = self._next_waiters, []
            self._commit_batch(waiters)

    def _recover_from_failure(self, failure: Failure) -> None:
        """The commit's outcome may be unknown, so only the store has the true state."""
        log.error(
            "Cannot commit, so writes are refused until it works: {error}", error=failure.value
        )
        waiters = [*(self._in_flight or ()), *self._next_waiters]
        self._in_flight, self._next_waiters = None, []
        self._discard_state()
        error = Refusal(
            ErrorCode.UNAVAILABLE,
            "The server could not store the latest changes.",
            hint="Reconnect and send session.resume.",
        )
        self.on_commit_failed(error)
        for waiter in waiters:
            waiter.errback(error)
        if not self._is_stopping:
            self._recovery = Deferred.fromCoroutine(self._restore_service())
            self._recovery.addErrback(lambda failure: failure.trap(CancelledError))

    async def _restore_service(self) -> None:
        """Reload the state at once, to serve reads, and activate it when a test write succeeds."""
        with suppress(StoreError):
            await self._load_state()
        while True:
            await deferLater(self._reactor, WRITE_TEST_INTERVAL_SECONDS)
            with suppress(StoreError):
                lifecycle = self._lifecycle or await self._load_state()
                if await self._store.test_writes():
                    break
        log.info("Commits work again")
        lifecycle.activate_state()

    async def _load_state(self) -> Lifecycle:
        state = await self._store.load()
        services = build_services(self._store, state, self._collaborators, self._extensions)
        self.services, self._lifecycle = services, services.get(Lifecycle)
        return self._lifecycle

    def _discard_state(self) -> None:
        lifecycle, self._lifecycle, self.services = self._lifecycle, None, None
        if lifecycle is not None:
            lifecycle.discard_state()
