"""A subclass of the epoll reactor. The server also runs on Twisted's own reactors."""

import sys

from twisted.internet.main import installReactor

# Their moves fit in one iteration. Other sockets wait in the kernel, which costs nothing.
MAX_SOCKETS_PER_ITERATION = 200

if sys.platform == "linux":
    from twisted.internet.epollreactor import EPollReactor

    class BoundedEPollReactor(EPollReactor):
        def doIteration(self, timeout: float | None) -> None:
            """Twisted polls without a limit, and enters a log context for each socket.

            That context only prefixes legacy logs, and adds 7% to the cost of a move.
            """
            selectables = self._selectables
            for descriptor, event in self._poller.poll(timeout, MAX_SOCKETS_PER_ITERATION):
                if descriptor in selectables:
                    self._doReadOrWrite(selectables[descriptor], descriptor, event)


def install_reactor() -> None:
    """Do nothing if --reactor or an import has installed another."""
    if sys.platform == "linux" and "twisted.internet.reactor" not in sys.modules:
        installReactor(BoundedEPollReactor())
