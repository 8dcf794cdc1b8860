"""What the core needs of the connection that sent a request."""

from typing import Protocol

from gamesrv.protocol.events import EventSink
from gamesrv.util.addresses import Address


class Client(EventSink, Protocol):
    @property
    def address(self) -> Address | None: ...

    @property
    def is_open(self) -> bool: ...

    def charge(self, lines: float) -> None:
        """Count the cost of `lines` more requests against the connection's rate limit."""

    def charge_for_seconds(self, seconds: float) -> None:
        """For CPU time that the request has used in later reactor iterations."""

    def charge_for_output(self, size: int) -> None:
        """For bytes that the request has sent in later reactor iterations."""

    def deliver_events(self) -> None:
        """Pass the queued events to the output. Never called during a state change."""
