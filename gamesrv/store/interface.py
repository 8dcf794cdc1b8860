"""The interface of every backend, and the behaviour that the backends share."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import NamedTuple

import attrs
from twisted.internet.defer import Deferred, succeed
from twisted.logger import Logger

from gamesrv.model.records import (
    AccountRecord,
    CompetitionRecord,
    FinishedRecord,
    Owner,
    PairingRecord,
    Player,
    Rating,
    ReportRecord,
    RoomRecord,
    Sanction,
    SessionRecord,
)
from gamesrv.store.batch import Batch, Write
from gamesrv.store.damage import DamageLog

log = Logger(namespace="gamesrv.store")

type _AccountKey = int | str
"""A player id, a name key or a skeleton. A collision between them only repeats a read."""


class StoreError(Exception):
    """The database cannot be read or written."""


class DamagedRowError(StoreError):
    """One row is damaged or missing, and has been reported. The other rows are usable."""


class LeaderboardRow(NamedTuple):
    name: str
    rating: Rating
    player_id: int


class LeaderboardPosition(NamedTuple):
    is_provisional: bool
    rating: float
    player_id: int


@attrs.define
class LoadedState:
    """The state that the engine keeps in memory."""

    sessions: list[SessionRecord]
    damaged_sessions: set[int]
    rooms: dict[int, RoomRecord]
    """In order of match number."""
    damaged_rooms: dict[int, set[int]]
    """The player ids that can still be read from each damaged room."""
    journals: dict[int, list[bytes]]
    """The unarchived entries of each match, up to the first missing one."""
    damaged_journals: set[int]
    unseen_results: list[tuple[int, int]]
    """Pairs of a match number and the id of a player who may not have received its result."""
    size: int
    """As from `Store.measure_size`."""
    account_ids: set[int]
    """The account players in `sessions` and `rooms` whose account exists, damaged or not."""
    ratings: dict[int, dict[str, Rating | None]]
    """For each of `account_ids`, as from `Store.get_ratings`."""
    moderator_ids: set[int]
    sanctions: list[Sanction]
    """A damaged sanction is included without an expiry, so it applies until it is removed."""
    open_reports: dict[int, Owner]
    """The reporter of each report, damaged ones included."""
    usage: dict[str, list[tuple[str, int]]]
    """By rate limiter: each key and the Unix time at which its usage expires, earliest first.

    Damaged rows are skipped here and in `idle_times`, which favours the user.
    """
    idle_times: dict[str, list[tuple[int, int]]]
    """By name: each id and the running time at which it became idle, earliest first."""
    competitions: dict[int, CompetitionRecord]
    """The running competitions."""
    pairings: dict[int, dict[int, PairingRecord]]
    """The intact pairings of each of `competitions`."""
    damaged_competitions: set[int]
    """The running competitions that have a damaged pairing."""


class Store(ABC):
    """Collects writes in a batch, which `commit` stores atomically.

    Writes are synchronous, do no I/O and never raise. They take effect in call order. A record is
    encoded at the commit, or earlier if a read needs the batch. A record of None deletes the row.

    A read sees every write made before its call, committed or not. A *fresh* read also sees every
    write made before it completes, so its caller can check and change state in one step. Reading
    one damaged row raises DamagedRowError, and lists skip damaged rows.

    Once a write or a commit has failed, every read and commit raises StoreError until `load`.
    A backend must execute its operations in call order.
    """

    def __init__(self) -> None:
        self.on_change: Callable[[], object] = lambda: None
        """Called at the first write of a batch."""
        self.has_writes = False
        """Whether the collecting batch has a write, including one already applied for a read."""
        self.damage = DamageLog()
        self._batch = Batch()
        self._pending_write_names: set[str] = set()
        """The names of `_batch.writes`."""
        self._unconfirmed_batch: Batch | None = None
        """The batch whose commit is in flight or has failed."""
        self._counters: dict[str, int] = {}
        self._changes_by_read: dict[object, set[_AccountKey]] = {}
        """For each fresh read in progress, the keys that have been written since it began."""

    # Commits and maintenance

    def commit(self) -> Deferred[None]:
        """Store the collected batch, or fail with StoreError. Keep only one commit in flight."""
        if not self.has_writes:
            return succeed(None)
        self._unconfirmed_batch = batch = self._take_batch()
        return self._commit_batch(batch).addCallback(self._finish_commit, batch)

    def call_after_commit(self, callback: Callable[[], object]) -> None:
        """Call `callback` once all writes so far are stored, and never if they fail."""
        if batch := self._batch if self.has_writes else self._unconfirmed_batch:
            batch.callbacks.append(callback)
        else:
            _run_callback(callback)

    async def load(self) -> LoadedState:
        """Discard all uncommitted writes, and read the state and the counters."""
        self._take_batch()
        state, self._counters = await self._read_state()
        self._unconfirmed_batch = None
        return state

    @abstractmethod
    async def test_writes(self) -> bool:
        """Return whether a trial write succeeds without waiting for a lock."""

    @abstractmethod
    async def measure_size(self) -> int:
        """Return the number of bytes in use, without uncommitted journal entries."""

    @abstractmethod
    async def verify_all_rows(self) -> None:
        """Read every row, and report the damaged and missing ones to `damage`."""

    # Counters

    def allocate_id(self, counter: str) -> int:
        self.set_counter(counter, new_id := self.get_counter(counter) + 1)
        return new_id

    def get_counter(self, counter: str) -> int:
        return self._counters.get(counter, 0)

    def set_counter(self, counter: str, value: int) -> None:
        self._counters[counter] = value
        self._replace_write(("set_counter", counter, value))

    # Sessions and matches

    def save_session(self, player_id: int, record: SessionRecord | None) -> None:
        self._replace_write(("save_session", player_id, record))

    def save_room(self, match_number: int, record: RoomRecord | None) -> None:
        self._replace_write(("save_room", match_number, record))

    def save_finished(self, match_number: int, record: FinishedRecord) -> None:
        self._replace_write(("save_finished", match_number, record))

    def set_unseen(self, match_number: int, player_id: int, is_unseen: bool) -> None:
        self._replace_write(("set_unseen", match_number, player_id, is_unseen))

    def append_entry(self, match_number: int, seq: int, entry: bytes) -> None:
        self._batch.entries[match_number, seq] = entry
        if not self.has_writes:
            self._mark_changed()

    def archive_entries(self, match_number: int, first_seq: int, entries: Iterable[bytes]) -> None:
        """Copy journal entries to the match's history. The backend deletes the originals later."""
        self._append_write(("archive_entries", match_number, first_seq, tuple(entries)))

    def delete_finished(self, match_number: int, record: FinishedRecord) -> None:
        """Delete the match with its history, its unseen results and its players' played rows."""
        self._append_write(("delete_finished", match_number, record))

    @abstractmethod
    async def get_finished(self, match_number: int) -> FinishedRecord | None: ...

    @abstractmethod
    async def get_history(self, match_number: int, first_seq: int) -> list[bytes]:
        """Return one or more archived entries, from `first_seq` on.

        Raises DamagedRowError if entry `first_seq` is damaged or has not been archived.
        """

    @abstractmethod
    async def list_finished_before(
        self, unix_time: float, max_count: int
    ) -> dict[int, FinishedRecord]:
        """Return the oldest first. Matches of competitions never expire, and are omitted."""

    # Accounts

    def add_account(self, name_key: str, skeleton: str, record: AccountRecord) -> None:
        """The commit fails if `name_key` or the player id already has an account."""
        self._invalidate_reads(record.player.id, name_key, skeleton)
        self._append_write(("add_account", name_key, skeleton, record))

    def save_account(self, record: AccountRecord) -> None:
        """Does nothing if the account does not exist."""
        self._invalidate_reads(record.player.id)
        self._replace_write(("save_account", record.player.id, record))

    def delete_account(self, player_id: int) -> None:
        """Delete the account with its ratings, played rows, rc files and moderator role."""
        self._invalidate_reads(player_id)
        self._append_write(("delete_account", player_id))

    async def get_account(self, player_id: int) -> AccountRecord | None:
        """A fresh read."""
        return await self._read_fresh(lambda: self._read_account(player_id), lambda _: [player_id])

    async def find_account(self, name_key: str) -> AccountRecord | None:
        """A fresh read."""
        return await self._read_fresh(
            lambda: self._read_account_by_name(name_key),
            lambda account: [account.player.id if account else name_key],
        )

    async def find_players(
        self, name_key: str, skeleton: str | None = None
    ) -> tuple[Player | None, list[str]]:
        """Return the account player with `name_key`, and the accounts' names with `skeleton`.

        A fresh read, which includes damaged accounts.
        """

        def get_keys(result: tuple[Player | None, list[Player]]) -> list[_AccountKey | None]:
            player, lookalikes = result
            return [player.id if player else name_key, skeleton, *(p.id for p in lookalikes)]

        player, lookalikes = await self._read_fresh(
            lambda: self._read_players(name_key, skeleton), get_keys
        )
        return player, [lookalike.name for lookalike in lookalikes]

    @abstractmethod
    async def filter_account_ids(self, player_ids: Iterable[int]) -> set[int]:
        """Return those of `player_ids` that have an account, damaged or not."""

    def save_rc_file(self, player_id: int, game: str, contents: str) -> None:
        self._replace_write(("save_rc_file", player_id, game, contents))

    @abstractmethod
    async def get_rc_file(self, player_id: int, game: str) -> str:
        """Return an empty string if none is stored."""

    def save_rating(self, player_id: int, game: str, rating: Rating) -> None:
        """Does nothing if the account does not exist."""
        self._replace_write(("save_rating", player_id, game, rating))

    def add_played(self, player_id: int, match_number: int) -> None:
        """Does nothing if the account does not exist."""
        self._append_write(("add_played", player_id, match_number))

    @abstractmethod
    async def get_ratings(self, player_id: int) -> dict[str, Rating | None]:
        """Return the ratings in order of game. None is a damaged row."""

    @abstractmethod
    async def list_leaders(
        self, game: str, after: LeaderboardPosition, count: int
    ) -> list[LeaderboardRow]:
        """The order is established before provisional, then descending rating, then player id."""

    @abstractmethod
    async def list_played(self, player_id: int, count: int) -> list[int]:
        """Return match numbers in descending order."""

    # Moderation

    def set_moderator(self, player_id: int, is_moderator: bool) -> None:
        self._replace_write(("set_moderator", player_id, is_moderator))

    def save_sanction(self, kind: str, key: str, sanction: Sanction | None) -> None:
        self._replace_write(("save_sanction", kind, key, sanction))

    def add_report(self, report_id: int, record: ReportRecord, reporter: Owner) -> None:
        self._append_write(("add_report", report_id, record, reporter))

    def delete_report(self, report_id: int) -> None:
        self._append_write(("delete_report", report_id))

    @abstractmethod
    async def list_reports(self, after_id: int, count: int) -> dict[int, ReportRecord]: ...

    # Competitions

    def save_competition(self, competition_id: int, record: CompetitionRecord) -> None:
        self._replace_write(("save_competition", competition_id, record))

    def save_pairing(self, competition_id: int, number: int, record: PairingRecord) -> None:
        self._replace_write(("save_pairing", competition_id, number, record))

    @abstractmethod
    async def list_competitions(self, max_id: int, count: int) -> dict[int, CompetitionRecord]:
        """Return the newest first."""

    @abstractmethod
    async def list_pairings(
        self, competition_id: int, after_number: int, count: int
    ) -> dict[int, PairingRecord]: ...

    # Usage

    def save_usage(self, name: str, key: str, expires: int, now: int) -> None:
        """Also deletes all usage that expired before the Unix time `now`."""
        self._append_write(("save_usage", name, key, expires, now))

    def save_idle_time(self, name: str, item_id: int, since: int | None) -> None:
        self._replace_write(("save_idle_time", name, item_id, since))

    # For backends

    @abstractmethod
    def _commit_batch(self, batch: Batch) -> Deferred[None]:
        """Atomically store `batch` and the writes taken from it. Encode it before returning."""

    @abstractmethod
    async def _read_state(self) -> tuple[LoadedState, dict[str, int]]:
        """Roll back all uncommitted writes, and return the state and the counters."""

    @abstractmethod
    async def _read_account(self, player_id: int) -> AccountRecord | None: ...

    @abstractmethod
    async def _read_account_by_name(self, name_key: str) -> AccountRecord | None: ...

    @abstractmethod
    async def _read_players(
        self, name_key: str, skeleton: str | None
    ) -> tuple[Player | None, list[Player]]: ...

    def _take_writes(self, write_names: Collection[str] | None = None) -> list[Write]:
        """Remove and return the pending writes, for a read that `write_names` can affect.

        Returns none of them if none has such a name, and otherwise all, to preserve their order.
        """
        if write_names is not None and self._pending_write_names.isdisjoint(write_names):
            return []
        writes, self._batch.writes = self._batch.writes, {}
        self._pending_write_names.clear()
        return list(writes.values())

    # Shared implementation

    def _append_write(self, write: Write) -> None:
        self._add_write(object(), write)

    def _replace_write(self, write: Write) -> None:
        """Supersede the pending write that differs from `write` only in its last item."""
        # Removed first, so that `write` follows any deletion that was made in between.
        self._batch.writes.pop(key := write[:-1], None)
        self._add_write(key, write)

    def _add_write(self, key: object, write: Write) -> None:
        self._batch.writes[key] = write
        self._pending_write_names.add(write[0])
        if not self.has_writes:
            self._mark_changed()

    def _mark_changed(self) -> None:
        self.has_writes = True
        self.on_change()

    def _take_batch(self) -> Batch:
        batch, self._batch, self.has_writes = self._batch, Batch(), False
        self._pending_write_names.clear()
        return batch

    def _finish_commit(self, _: None, batch: Batch) -> None:
        self._unconfirmed_batch = None
        for callback in batch.callbacks:
            _run_callback(callback)

    def _invalidate_reads(self, *keys: _AccountKey) -> None:
        for changed_keys in self._changes_by_read.values():
            changed_keys.update(keys)

    async def _read_fresh[T](
        self,
        read: Callable[[], Awaitable[T]],
        get_keys: Callable[[T], Iterable[_AccountKey | None]],
    ) -> T:
        """Repeat `read` until no key on which its result depends was written while it ran.

        Keys are compared so that continuous writes to other accounts cannot starve the read.
        """
        read_id = object()
        try:
            while True:
                changed_keys = self._changes_by_read[read_id] = set()
                try:
                    result = await read()
                except DamagedRowError:
                    # The row's key is unknown, so any write may have repaired or deleted it.
                    if not changed_keys:
                        raise
                else:
                    if changed_keys.isdisjoint(get_keys(result)):
                        return result
        finally:
            del self._changes_by_read[read_id]


def _run_callback(callback: Callable[[], object]) -> None:
    # The commit has succeeded, so an exception must not reach its caller.
    with log.failuresHandled("A callback failed after a commit"):
        callback()
