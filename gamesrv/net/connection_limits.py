"""Limits on the number of connections, in total and from one address."""

import resource
from collections import Counter
from contextlib import suppress

from gamesrv.protocol.errors import LimitExceededError
from gamesrv.util.addresses import Address, get_address_key

# File descriptors for the database, the listeners, logs and metrics.
RESERVED_DESCRIPTORS = 56
# Sockets that may exceed the limit, only to receive the error that rejects them.
SPARE_SOCKETS = 16
# select() fails on any descriptor with this number or a higher one.
FD_SETSIZE = 1024


class ConnectionLimiter:
    def __init__(self, max_connections: int, per_address: int) -> None:
        self.max_connections = max_connections
        self.per_address = per_address
        self.socket_count = 0
        self.closed_count = 0
        self.counts_by_address: Counter[tuple[str, str]] = Counter()

    @property
    def is_exhausted(self) -> bool:
        """Whether there is no spare socket on which to send an error."""
        return self.socket_count >= self.max_connections + SPARE_SOCKETS


class ConnectionSlot:
    """Counts one socket in a ConnectionLimiter, until it is released."""

    __slots__ = ("_key", "_limiter")

    def __init__(self, limiter: ConnectionLimiter) -> None:
        self._limiter: ConnectionLimiter | None = limiter
        self._key: tuple[str, str] | None = None
        limiter.socket_count += 1

    def admit_address(self, address: Address | None, pool: str, multiplier: int = 1) -> None:
        """Count the socket against `address` in `pool`. Raises LimitExceededError."""
        limiter = self._limiter
        assert limiter is not None
        if limiter.socket_count > limiter.max_connections:
            raise LimitExceededError(
                "max-connections", "The server is full (--max-connections). Try again later."
            )
        if address is None or not limiter.per_address:
            return
        key = pool, get_address_key(address)
        if limiter.counts_by_address[key] >= (max_count := multiplier * limiter.per_address):
            raise LimitExceededError(
                "per-address",
                f"Your address has {max_count} connections (--per-address). Close one.",
            )
        limiter.counts_by_address[key] += 1
        self._key = key

    def release(self) -> None:
        limiter, self._limiter = self._limiter, None
        if limiter is None:
            return
        limiter.socket_count -= 1
        limiter.closed_count += 1
        if self._key is not None:
            limiter.counts_by_address[self._key] -= 1
            if not limiter.counts_by_address[self._key]:
                del limiter.counts_by_address[self._key]


def cap_descriptor_limit(maximum: int) -> None:
    """Lower the hard limit too, so that `reserve_descriptors` cannot raise the soft one."""
    soft, hard = (
        maximum if limit == resource.RLIM_INFINITY else min(limit, maximum)
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def reserve_descriptors(max_connections: int, extra_count: int = 0) -> int:
    """Raise the descriptor limit as far as needed and allowed. Return how many clients fit."""
    overhead = RESERVED_DESCRIPTORS + SPARE_SOCKETS + extra_count
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return max_connections
    required = max_connections + overhead
    target = required if hard == resource.RLIM_INFINITY else min(hard, required)
    if target > soft:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (target, hard))
            soft = target
    return max(1, min(max_connections, soft - overhead))
