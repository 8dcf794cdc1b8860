"""Sends one event to thousands of sessions, over several reactor iterations."""

from collections.abc import Iterable, Iterator
from itertools import batched

from twisted.internet.defer import DeferredLock

from gamesrv.core.client import Client
from gamesrv.core.identity.session import Session
from gamesrv.core.scheduler import Scheduler
from gamesrv.protocol.events import Event

RECIPIENTS_PER_STEP = 500


class Broadcaster:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._lock = DeferredLock()
        """It keeps broadcasts in order."""

    async def broadcast_event(
        self, sender: Client, event: Event, recipients: Iterable[Session]
    ) -> int:
        """Return how many `recipients` were connected. They are iterated lazily."""
        sent_count = 0

        def queue_events() -> Iterator[None]:
            nonlocal sent_count
            connections = filter(None, (session.connection for session in recipients))
            for batch in batched(connections, RECIPIENTS_PER_STEP, strict=False):
                for connection in batch:
                    connection.queue_event(event)
                sent_count += len(batch)
                yield

        # Queued broadcasts share time slices. Run inline, each would also recurse into the next.
        scheduler = self._scheduler
        run_loop = scheduler.run_loop_later if self._lock.locked else scheduler.run_loop
        finished = self._lock.run(run_loop, queue_events())
        charged_count = sent_count  # The connection measures the first time slice itself.
        await finished
        if sent_count > charged_count:
            sender.charge_for_output((sent_count - charged_count) * len(event.line))
        return sent_count
