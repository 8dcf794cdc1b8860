"""The entries of running matches. A commit adds one row, which holds the entries of all matches."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable

from gamesrv.store.batch import Entries, EntryKey
from gamesrv.store.damage import DamageLog
from gamesrv.store.sqlite.journal_rows import JournalRow, decode_row, encode_row
from gamesrv.store.sqlite.reader import IN_JSON_ARRAY, encode_json_array

# With this threshold, most rows have only dead entries by the time that they are swept.
MIN_DEAD_BYTES_TO_SWEEP = 2 << 20
BYTES_PER_SWEEP = 256 << 10
# Damage can change the type of a value.
_SELECT_ROWS = (
    "SELECT id, CAST(ifnull(keys, '') AS BLOB), CAST(ifnull(entries, '') AS BLOB) FROM journal"
)


class JournalTable:
    """An archived entry is dead. A sweep merges the oldest rows' live entries into a new row."""

    def __init__(self, db: sqlite3.Connection, damage: DamageLog) -> None:
        self._db = db
        self._damage = damage
        self._total_bytes = 0
        self._dead_bytes = 0
        self._retained_ids: set[int] = set()
        """The rows that have lost a live entry. They are never swept, so they can be repaired."""
        self._damaged_rooms: set[int] = set()

    def load_entries(
        self, archived_seqs: dict[int, int], damaged_rooms: set[int]
    ) -> tuple[dict[int, list[bytes]], set[int]]:
        """Return each match's live entries up to any gap, and the matches that have lost one.

        `archived_seqs` has the last archived seq of each intact room.
        """
        self._total_bytes = self._dead_bytes = 0
        self._retained_ids, self._damaged_rooms = set(), damaged_rooms
        archived_seqs = archived_seqs | dict.fromkeys(damaged_rooms, 0)
        live_entries: Entries = {}
        damaged_matches = set()
        for row_id, keys, entries in self._db.execute(_SELECT_ROWS):
            row = decode_row(keys, entries)
            row_live_entries = _select_live_entries(row, archived_seqs)
            live_entries |= row_live_entries
            if self._check_sweepable(row_id, row, archived_seqs):
                self._total_bytes += (size := _count_bytes(row.entries.values()))
                self._dead_bytes += size - _count_bytes(row_live_entries.values())
            else:
                lost_keys = _select_live_keys(row.lost_keys, archived_seqs)
                damaged_matches |= {match_number for match_number, _ in lost_keys}
        journals = defaultdict[int, list[bytes]](list)
        for (match_number, seq), entry in sorted(live_entries.items()):
            if seq == archived_seqs[match_number] + len(journals[match_number]) + 1:
                journals[match_number].append(entry)
            else:
                damaged_matches.add(match_number)
        for match_number in damaged_matches - damaged_rooms:
            seq = archived_seqs[match_number] + len(journals[match_number]) + 1
            self._damage.report(f"journal, entry {seq} of match {match_number}")
        return journals, damaged_matches

    def add_entries(self, entries: Entries) -> None:
        """Must be called within a transaction, after all its changes to the rooms table."""
        added_bytes = self._insert_row(entries)
        if self._dead_bytes > max(MIN_DEAD_BYTES_TO_SWEEP, self._total_bytes // 2):
            self._sweep_rows(BYTES_PER_SWEEP + 2 * added_bytes)

    def mark_dead(self, entries: Collection[bytes]) -> None:
        self._dead_bytes += _count_bytes(entries)

    def _insert_row(self, entries: Entries) -> int:
        if not entries:
            return 0
        self._db.execute("INSERT INTO journal (keys, entries) VALUES (?, ?)", encode_row(entries))
        self._total_bytes += (size := _count_bytes(entries.values()))
        return size

    def _sweep_rows(self, min_bytes: int) -> None:
        oldest_rows: dict[int, JournalRow] = {}
        size = 0
        for row_id, keys, entries in self._db.execute(f"{_SELECT_ROWS} ORDER BY id"):
            if row_id not in self._retained_ids:
                oldest_rows[row_id] = row = decode_row(keys, entries)
                size += _count_bytes(row.entries.values())
            if size >= min_bytes:
                break
        match_numbers = {
            key[0] for row in oldest_rows.values() for key in [*row.entries, *(row.lost_keys or ())]
        }
        query = f"SELECT match, archived FROM rooms WHERE match {IN_JSON_ARRAY}"
        archived_seqs = dict(self._db.execute(query, (encode_json_array(match_numbers),)))
        archived_seqs |= dict.fromkeys(self._damaged_rooms & archived_seqs.keys(), 0)
        live_entries: Entries = {}
        for row_id, row in oldest_rows.items():
            if self._check_sweepable(row_id, row, archived_seqs):
                live_entries |= _select_live_entries(row, archived_seqs)
        self._db.execute(
            f"DELETE FROM journal WHERE id <= ? AND id NOT {IN_JSON_ARRAY}",
            (max(oldest_rows, default=0), encode_json_array(self._retained_ids)),
        )
        self._total_bytes -= size
        freed_bytes = size - self._insert_row(live_entries)
        self._dead_bytes = max(0, self._dead_bytes - freed_bytes) if oldest_rows else 0

    def _check_sweepable(self, row_id: int, row: JournalRow, archived_seqs: dict[int, int]) -> bool:
        """Report `row` if it is damaged, and retain it if it may have lost a live entry."""
        if not row.is_damaged:
            return True
        lost_keys = row.lost_keys
        is_data_lost = lost_keys is None or bool(_select_live_keys(lost_keys, archived_seqs))
        self._damage.report(f"journal WHERE id = {row_id}", is_data_lost=is_data_lost)
        if is_data_lost:
            self._retained_ids.add(row_id)
        return not is_data_lost


def _count_bytes(entries: Collection[bytes]) -> int:
    """Includes a newline for each entry."""
    return sum(map(len, entries)) + len(entries)


def _select_live_keys(
    keys: Iterable[EntryKey] | None, archived_seqs: dict[int, int]
) -> list[EntryKey]:
    """All entries of a match that is not in `archived_seqs` are dead."""
    return [key for key in keys or () if key[1] > archived_seqs.get(key[0], key[1])]


def _select_live_entries(row: JournalRow, archived_seqs: dict[int, int]) -> Entries:
    return {key: row.entries[key] for key in _select_live_keys(row.entries, archived_seqs)}
