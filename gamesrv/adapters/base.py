"""The base class of adapters: handlers that translate another protocol to commands and events."""

from collections import deque
from collections.abc import Coroutine
from typing import Any

from twisted.internet.defer import Deferred

from gamesrv.net.connection import Connection
from gamesrv.protocol.events import Event
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.addresses import Address


class Adapter:
    """A subclass also implements the rest of `Handler` (net/connection.py)."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.factory = connection.factory
        self._pending_events: deque[Event] | None = None

    async def handle_open(self) -> None:
        """For subclasses. No input is read until it returns."""
        raise NotImplementedError

    async def handle_event(self, event: Event) -> None:
        """For subclasses. While it awaits a query, the connection's later events are queued."""
        raise NotImplementedError

    @property
    def is_open(self) -> bool:
        return self.connection.is_open

    @property
    def address(self) -> Address | None:
        return self.connection.address

    def send(self, message: bytes) -> None:
        """Does nothing once the connection is closing."""
        if self.connection.is_open:
            self.connection.output.send(message)

    async def request(self, command: str, match: str | None = None, /, **data: Any) -> JsonObject:
        """Run a command for the client, internal ones included. Raises Refusal."""
        return await self.connection.requests.request(command, match, data)

    async def query(self, command: str, match: str | None = None, /, **data: Any) -> JsonObject:
        """As `request`, for a read that the adapter itself needs. It is not counted or charged."""
        return await self.connection.requests.query(command, match, data)

    def start_task(self, task: Coroutine[Any, Any, None]) -> Deferred[None]:
        """Run `task`. An exception in it closes the connection."""
        return Deferred.fromCoroutine(self._run_task(task))

    def start(self) -> None:
        self.connection.input.pause_until(self.start_task(self.handle_open()))

    def stop(self) -> None:
        """For subclasses that have state to release."""

    def send_ping(self) -> None:
        self.connection.protocol.send_ping()

    def deliver_event(self, event: Event) -> None:
        if self._pending_events is not None:
            self._pending_events.append(event)
        else:
            self._pending_events = deque([event])
            self.start_task(self._handle_events(self._pending_events))

    async def _handle_events(self, events: deque[Event]) -> None:
        while events and self.is_open:
            await self.handle_event(events.popleft())
        self._pending_events = None

    async def _run_task(self, task: Coroutine[Any, Any, None]) -> None:
        try:
            await task
        except Exception:
            # Once the connection is closing, every command raises Refusal.
            if self.is_open:
                self.connection.close_after_failure()
