"""A match's entries in order. The recent ones are in memory, and the rest only in the store."""

from collections.abc import AsyncIterator

from gamesrv.model.journal import JournalEntry, decode_entry
from gamesrv.store.interface import Store


class Journal:
    __slots__ = ("_archived_seq", "_match_number", "_store", "recent", "seq", "size")

    def __init__(
        self, store: Store, match_number: int, archived_seq: int, recent: list[bytes]
    ) -> None:
        self._store = store
        self._match_number = match_number
        self._archived_seq = archived_seq
        self.recent = recent
        """The encoded entries after `archived_seq`."""
        self.seq = archived_seq + len(recent)
        self.size = sum(map(len, recent))

    def append(self, row: bytes) -> None:
        self.seq += 1
        self.size += len(row)
        self.recent.append(row)
        self._store.append_entry(self._match_number, self.seq, row)

    def archive_entries(self) -> None:
        """Move the recent entries, which no replay will need, to the history."""
        self._store.archive_entries(self._match_number, self._archived_seq + 1, self.recent)
        self._archived_seq, self.recent, self.size = self.seq, [], 0

    async def read_entries(self, after_seq: int = 0) -> AsyncIterator[JournalEntry]:
        while after_seq < self._archived_seq:
            for row in await self._store.get_history(self._match_number, after_seq + 1):
                after_seq += 1
                yield decode_entry(row)
        for row in self.recent[after_seq - self._archived_seq :]:
            yield decode_entry(row)
