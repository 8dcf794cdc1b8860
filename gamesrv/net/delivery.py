"""Delivers the events that a state change has queued, after that change is complete.

Delivery runs adapter code, which may raise or be slow. Neither can affect the state.
"""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from gamesrv.net.background import BackgroundRunner
from gamesrv.util import cooperation


class Recipient(Protocol):
    def deliver_events(self) -> None:
        """Deliver everything in the recipient's own queue. Must not raise."""


class DeliveryQueue:
    def __init__(
        self, clock: IReactorTime, background: BackgroundRunner, schedule_flush: Callable[[], None]
    ) -> None:
        """`schedule_flush` must lead to a call of `deliver_new`."""
        self._clock = clock
        self._background = background
        self._schedule_flush = schedule_flush
        self._new: list[Recipient] = []
        self._urgent: list[Recipient] = []
        self._postponed: deque[Recipient] = deque()

    def add(self, recipient: Recipient) -> None:
        if not self._new:
            self._schedule_flush()
        self._new.append(recipient)

    def add_urgent(self, recipient: Recipient) -> None:
        """Add a recipient that is never postponed, because it must be closed."""
        self._urgent.append(recipient)
        self.add(recipient)

    def deliver_new(self) -> None:
        """Deliver to the recipients that were added since the last call.

        Those that one time slice does not reach are served in later reactor iterations.
        """
        deadline = None
        # Closing a connection changes state, which can queue more events.
        while self._new:
            recipients, self._new = self._new, []
            deadline = deadline or self._clock.seconds() + cooperation.SLICE_SECONDS
            for index, recipient in enumerate(recipients):
                if index and self._clock.seconds() > deadline:
                    self._postponed += recipients[index:]
                    self._background.drain_queue(self._postponed, self._deliver_next)
                    break
                recipient.deliver_events()
            while self._urgent:
                self._urgent.pop().deliver_events()

    def _deliver_next(self) -> None:
        self._postponed.popleft().deliver_events()
