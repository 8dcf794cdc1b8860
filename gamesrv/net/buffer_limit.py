"""A limit on the total size of all connections' buffers."""

from typing import Protocol


class BufferOwner(Protocol):
    def count_buffered_bytes(self) -> int: ...

    def abort_over_limit(self, limit: str) -> None: ...


class BufferLimiter:
    def __init__(self, limit: str, max_bytes: int) -> None:
        """`limit` is the name of the option that sets `max_bytes`."""
        self._limit = limit
        self._max_bytes = max_bytes
        self._sizes: dict[BufferOwner, int] = {}
        self.total_bytes = 0

    def record_size(self, owner: BufferOwner, byte_count: int) -> None:
        self.total_bytes += byte_count - self._sizes.pop(owner, 0)
        if byte_count:
            self._sizes[owner] = byte_count
        if self.total_bytes > self._max_bytes:
            self._abort_largest_buffers()

    def _abort_largest_buffers(self) -> None:
        # Some buffers have shrunk since they were recorded. Going below the limit keeps this
        # recount rare, and going no further keeps the reactor iteration short.
        sizes = {owner: size for owner in self._sizes if (size := owner.count_buffered_bytes())}
        self._sizes, self.total_bytes = sizes, sum(sizes.values())
        for owner in sorted(sizes, key=sizes.__getitem__, reverse=True):
            if self.total_bytes <= self._max_bytes * 15 // 16:
                break
            self.total_bytes -= sizes.pop(owner)
            owner.abort_over_limit(self._limit)
