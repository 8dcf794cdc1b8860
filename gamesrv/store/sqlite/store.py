"""The `Store` on SQLite. Every operation completes synchronously."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress

from twisted.internet.defer import Deferred, fail, succeed

from gamesrv.model.records import (
    AccountRecord,
    CompetitionRecord,
    FinishedRecord,
    PairingRecord,
    Player,
    Rating,
    ReportRecord,
)
from gamesrv.store.batch import Batch, Write
from gamesrv.store.interface import (
    DamagedRowError,
    LeaderboardPosition,
    LeaderboardRow,
    LoadedState,
    Store,
    StoreError,
)
from gamesrv.store.sqlite import loading, tables
from gamesrv.store.sqlite.journal import JournalTable
from gamesrv.store.sqlite.reader import RowReader, translate_errors
from gamesrv.store.sqlite.writer import RowWriter

# A disk that has space for this many bytes also has space for a large batch.
TRIAL_BYTES = 256 * 1024
# How long SQLite retries a commit while another process holds the write lock. Output stays
# buffered meanwhile, and the wait counts as a stall, which is charged to no player's clock.
LOCK_TIMEOUT_SECONDS = 5.0

_NAME_WRITES = ("add_account", "delete_account")
_ACCOUNT_WRITES = (*_NAME_WRITES, "save_account")


class SqliteStore(Store):
    """Before a read that pending writes can affect, applies them in the batch's transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        super().__init__()
        self._db = db
        self._journal = JournalTable(db, self.damage)
        self._reader = RowReader(db, self.damage)
        self._writer = RowWriter(db, self._journal)
        self._has_begun = False
        """Whether the batch's transaction has begun."""
        self._write_error: str | None = None
        """The message of the error that has failed a batch since the last load."""

    async def test_writes(self) -> bool:
        try:
            self._db.execute("PRAGMA busy_timeout = 0")
            if not self._db.in_transaction:
                # After a checkpoint the write-ahead log is reused, which needs no new space.
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._db.execute("INSERT INTO trial VALUES (randomblob(?))", (TRIAL_BYTES,))
            self._db.execute("DELETE FROM trial")
        except sqlite3.Error:
            return False
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {int(1000 * LOCK_TIMEOUT_SECONDS)}")
        return True

    async def measure_size(self) -> int:
        await self._prepare_read(self._take_writes())
        return loading.read_size(self._reader)

    async def verify_all_rows(self) -> None:
        await self._prepare_read(self._take_writes())
        loading.read_state(self._reader, self._journal)
        missing_counts = Counter[int]()
        with translate_errors():
            for table in tables.TABLES:
                for stored_row in self._db.execute(f"SELECT * FROM {table.name}"):
                    if (row := self._reader.verify_row(table, stored_row)) is None:
                        continue
                    if table is tables.HISTORY:
                        missing_counts[row[0]] -= row[2].count(b"\n") + 1
                    elif table is tables.FINISHED:
                        missing_counts[row[0]] += row[2].seq
                    elif table is tables.ROOMS:
                        missing_counts[row[0]] += row[1]
        for match_number, count in (+missing_counts).items():
            self.damage.report(f"history, {count} entries of match {match_number}")

    async def get_finished(self, match_number: int) -> FinishedRecord | None:
        reader = await self._get_reader("save_finished", "delete_finished")
        row = reader.select_row(tables.FINISHED, "WHERE match = ?", match_number)
        return row[2] if row else None

    async def get_history(self, match_number: int, first_seq: int) -> list[bytes]:
        reader = await self._get_reader("archive_entries", "delete_finished")
        clause = "WHERE match = ? AND first_seq <= ? ORDER BY first_seq DESC LIMIT 1"
        row = reader.select_row(tables.HISTORY, clause, match_number, first_seq)
        entries: list[bytes] = row[2].split(b"\n")[first_seq - row[1] :] if row else []
        if not entries:
            missing = f"history, entry {first_seq} of match {match_number}"
            query = (
                "SELECT 1 FROM finished WHERE match = ?1 UNION SELECT 1 FROM rooms WHERE match = ?1"
            )
            if reader.fetch_rows(query, match_number):  # Otherwise it has expired.
                self.damage.report(missing)
            raise DamagedRowError(missing)
        return entries

    async def list_finished_before(
        self, unix_time: float, max_count: int
    ) -> dict[int, FinishedRecord]:
        reader = await self._get_reader("save_finished", "delete_finished")
        # Damaged rows are never deleted, and must not hide the rows after them.
        limit = max_count + len(self.damage.rows)
        clause = "WHERE ended < ? ORDER BY ended LIMIT ?"
        rows = reader.select_rows(tables.FINISHED, clause, unix_time, limit).intact
        return {row[0]: row[2] for row in rows[:max_count]}

    async def filter_account_ids(self, player_ids: Iterable[int]) -> set[int]:
        player_ids = list(player_ids)
        return loading.read_account_ids(await self._get_reader(*_NAME_WRITES), player_ids)

    async def get_rc_file(self, player_id: int, game: str) -> str:
        reader = await self._get_reader("save_rc_file", "delete_account")
        row = reader.select_row(tables.RC_FILES, "WHERE player = ? AND game = ?", player_id, game)
        return row[2] if row else ""

    async def get_ratings(self, player_id: int) -> dict[str, Rating | None]:
        reader = await self._get_reader("save_rating", "delete_account")
        return loading.read_ratings(reader, [player_id])[player_id]

    async def list_leaders(
        self, game: str, after: LeaderboardPosition, count: int
    ) -> list[LeaderboardRow]:
        reader = await self._get_reader("save_rating", "delete_account")
        # Three queries, so that each scans one index range even if many ratings are equal.
        select = (
            "SELECT ratings.*, name FROM ratings CROSS JOIN accounts USING (player) WHERE game = ?1"
        )
        rows = reader.fetch_rows(
            f"{select} AND is_provisional = ?2 AND rating = ?3 AND player > ?4 UNION ALL"
            f" {select} AND is_provisional = ?2 AND rating < ?3 UNION ALL"
            f" {select} AND is_provisional > ?2"
            " ORDER BY is_provisional, rating DESC, player LIMIT ?5",
            *(game, *after, count + len(self.damage.rows)),
        )
        leaders = [
            LeaderboardRow(str(row[-1]), loading.decode_rating(verified_row), row[0])
            for row in rows
            if (verified_row := reader.verify_row(tables.RATINGS, row[:-1]))
        ]
        return leaders[:count]

    async def list_played(self, player_id: int, count: int) -> list[int]:
        reader = await self._get_reader("add_played", "delete_finished", "delete_account")
        clause = "WHERE player = ? ORDER BY match DESC LIMIT ?"
        rows = reader.select_rows(tables.PLAYED, clause, player_id, count).intact
        return [row[1] for row in rows]

    async def list_reports(self, after_id: int, count: int) -> dict[int, ReportRecord]:
        reader = await self._get_reader("add_report", "delete_report")
        clause = "WHERE id > ? ORDER BY id LIMIT ?"
        rows = reader.select_rows(tables.REPORTS, clause, after_id, count).intact
        return {row[0]: row[1] for row in rows}

    async def list_competitions(self, max_id: int, count: int) -> dict[int, CompetitionRecord]:
        reader = await self._get_reader("save_competition")
        clause = "WHERE id <= ? ORDER BY id DESC LIMIT ?"
        rows = reader.select_rows(tables.COMPETITIONS, clause, max_id, count).intact
        return {row[0]: row[2] for row in rows}

    async def list_pairings(
        self, competition_id: int, after_number: int, count: int
    ) -> dict[int, PairingRecord]:
        reader = await self._get_reader("save_pairing")
        clause = "WHERE competition = ? AND number > ? ORDER BY number LIMIT ?"
        rows = reader.select_rows(tables.PAIRINGS, clause, competition_id, after_number, count)
        return {row[1]: row[2] for row in rows.intact}

    async def _read_account(self, player_id: int) -> AccountRecord | None:
        reader = await self._get_reader(*_ACCOUNT_WRITES)
        row = reader.select_row(tables.ACCOUNTS, "WHERE player = ?", player_id)
        return row[3] if row else None

    async def _read_account_by_name(self, name_key: str) -> AccountRecord | None:
        reader = await self._get_reader(*_ACCOUNT_WRITES)
        row = reader.select_row(tables.ACCOUNTS, "WHERE name_key = ?", name_key)
        return row[3] if row else None

    async def _read_players(
        self, name_key: str, skeleton: str | None
    ) -> tuple[Player | None, list[Player]]:
        reader = await self._get_reader(*_NAME_WRITES)

        def select_players(column: str, value: str) -> list[Player]:
            rows = reader.fetch_rows(f"SELECT player, name FROM accounts WHERE {column} = ?", value)
            return [Player(player_id, str(name), is_account=True) for player_id, name in rows]

        player = next(iter(select_players("name_key", name_key)), None)
        return player, [] if skeleton is None else select_players("skeleton", skeleton)

    async def _read_state(self) -> tuple[LoadedState, dict[str, int]]:
        with translate_errors():
            self._db.rollback()
        self._has_begun, self._write_error = False, None
        counters = loading.read_counters(self._reader)
        return loading.read_state(self._reader, self._journal), counters

    def _commit_batch(self, batch: Batch) -> Deferred[None]:
        try:
            self._apply_writes(batch.writes.values())
            self._journal.add_entries(batch.entries)
            self._db.commit()
        except Exception as error:
            return fail(self._abort_batch(error))
        self._has_begun = False
        return succeed(None)

    async def _get_reader(self, *write_names: str) -> RowReader:
        """Return the reader, once it sees all writes that have one of `write_names`."""
        await self._prepare_read(self._take_writes(write_names))
        return self._reader

    async def _prepare_read(self, writes: list[Write]) -> None:
        """Takes the write lock only if there are `writes`."""
        try:
            if writes:
                self._apply_writes(writes)
            else:
                self._check_transaction()
        except Exception as error:
            raise self._abort_batch(error) from error

    def _apply_writes(self, writes: Collection[Write]) -> None:
        self._check_transaction()
        if not self._has_begun:
            self._db.execute("BEGIN IMMEDIATE")
            self._has_begun = True
        for write in writes:
            self._writer.apply_write(write)

    def _check_transaction(self) -> None:
        if self._write_error is not None:
            raise StoreError(self._write_error)
        # An I/O error in any statement, even a query, can make SQLite roll back.
        if self._has_begun and not self._db.in_transaction:
            raise StoreError("the transaction was rolled back after an earlier error")

    def _abort_batch(self, cause: Exception) -> StoreError:
        """Roll back, fail all reads and commits until the next load, and return the error."""
        self._write_error = str(cause)
        # `load` repeats the rollback, and raises if it fails again.
        with suppress(sqlite3.Error):
            self._db.rollback()
        error = StoreError(self._write_error)
        error.__cause__ = cause
        return error
