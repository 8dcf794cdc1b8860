"""Translates a batch's writes to SQL."""

import sqlite3
from typing import assert_never

from msgspec.json import encode

from gamesrv.model.records import Rating
from gamesrv.store.batch import Write
from gamesrv.store.sqlite import tables
from gamesrv.store.sqlite.journal import JournalTable
from gamesrv.store.sqlite.tables import Table, add_checksum

ENTRIES_PER_HISTORY_ROW = 256


class RowWriter:
    def __init__(self, db: sqlite3.Connection, journal: JournalTable) -> None:
        self._db = db
        self._journal = journal

    def apply_write(self, write: Write) -> None:  # noqa: C901 (one flat case for each write)
        """Must be called within a transaction."""
        match write:
            case "set_counter", counter, value:
                self._store_row(tables.COUNTERS, counter, value)
            case "save_session", player_id, session:
                self._store_or_delete(tables.SESSIONS, (player_id,), session and encode(session))
            case "save_room", match_number, room:
                if room is None:
                    self._delete_row(tables.ROOMS, match_number)
                else:
                    archived_seq = room.snapshot.seq if room.snapshot else 0
                    values = archived_seq, encode(room), encode(room.get_present_ids())
                    self._store_row(tables.ROOMS, match_number, *values)
            case "save_finished", match_number, finished:
                ended = None if finished.settings.pairing else int(finished.ended)
                self._store_row(tables.FINISHED, match_number, ended, encode(finished), is_new=True)
            case "set_unseen", match_number, player_id, is_unseen:
                write_row = self._store_row if is_unseen else self._delete_row
                write_row(tables.UNSEEN, match_number, player_id)
            case "archive_entries", match_number, first_seq, entries:
                self._archive_entries(match_number, first_seq, entries)
            case "delete_finished", match_number, finished:
                for table_name in ("finished", "history", "unseen"):
                    self._db.execute(f"DELETE FROM {table_name} WHERE match = ?", (match_number,))
                for player in finished.players:
                    self._delete_row(tables.PLAYED, player.id, match_number)
            case "add_account", name_key, skeleton, account:
                row = account.player.id, account.player.name, name_key, encode(account), skeleton
                self._store_row(tables.ACCOUNTS, *row, is_new=True)
            case "save_account", player_id, account:
                self._db.execute(
                    "UPDATE accounts SET record = ?1, checksum ="
                    " compute_checksum(player, name, name_key, ?1, skeleton) WHERE player = ?2",
                    (encode(account), player_id),
                )
            case "delete_account", player_id:
                for table_name in ("accounts", "ratings", "played", "moderators", "rc_files"):
                    self._db.execute(f"DELETE FROM {table_name} WHERE player = ?", (player_id,))
            case "save_rc_file", player_id, game, contents:
                self._store_row(tables.RC_FILES, player_id, game, contents)
            case "save_rating", player_id, game, rating:
                if self._has_account(player_id):
                    self._store_row(tables.RATINGS, player_id, game, *_encode_rating(rating))
            case "add_played", player_id, match_number:
                if self._has_account(player_id):
                    self._store_row(tables.PLAYED, player_id, match_number)
            case "set_moderator", player_id, is_moderator:
                write_row = self._store_row if is_moderator else self._delete_row
                write_row(tables.MODERATORS, player_id)
            case "save_sanction", kind, key, sanction:
                self._store_or_delete(tables.SANCTIONS, (kind, key), sanction and encode(sanction))
            case "add_report", report_id, report, reporter:
                owner = reporter.address_key, reporter.account
                self._store_row(tables.REPORTS, report_id, encode(report), *owner)
            case "delete_report", report_id:
                self._delete_row(tables.REPORTS, report_id)
            case "save_competition", competition_id, record:
                is_running = int(record.status == "running")
                self._store_row(tables.COMPETITIONS, competition_id, is_running, encode(record))
            case "save_pairing", competition_id, number, pairing:
                self._store_row(tables.PAIRINGS, competition_id, number, encode(pairing))
            case "save_usage", name, key, expires, now:
                self._db.execute("DELETE FROM usage WHERE expires < ?", (now,))
                self._store_row(tables.USAGE, name, key, expires)
            case "save_idle_time", name, item_id, since:
                self._store_or_delete(tables.IDLE_SINCE, (name, item_id), since)
            case _:
                assert_never(write)

    def _archive_entries(
        self, match_number: int, first_seq: int, entries: tuple[bytes, ...]
    ) -> None:
        for start in range(0, len(entries), ENTRIES_PER_HISTORY_ROW):
            lines = b"\n".join(entries[start : start + ENTRIES_PER_HISTORY_ROW])
            self._store_row(tables.HISTORY, match_number, first_seq + start, lines, is_new=True)
        self._journal.mark_dead(entries)

    def _has_account(self, player_id: int) -> bool:
        query = "SELECT 1 FROM accounts WHERE player = ?"
        return self._db.execute(query, (player_id,)).fetchone() is not None

    def _store_row(self, table: Table, *values: object, is_new: bool = False) -> None:
        """If `is_new`, an existing row with the same key is an error, and is not replaced."""
        verb, placeholders = "INSERT" if is_new else "REPLACE", "?, " * len(values)
        statement = f"{verb} INTO {table.name} VALUES ({placeholders}?)"
        self._db.execute(statement, add_checksum(*values))

    def _delete_row(self, table: Table, *key: object) -> None:
        condition = " = ? AND ".join(table.key_columns)
        self._db.execute(f"DELETE FROM {table.name} WHERE {condition} = ?", key)

    def _store_or_delete(self, table: Table, key: tuple[object, ...], value: object) -> None:
        if value is None:
            self._delete_row(table, *key)
        else:
            self._store_row(table, *key, value)


def _encode_rating(rating: Rating) -> tuple[object, ...]:
    opponents, is_provisional = encode(rating.opponents), int(rating.is_provisional)
    return rating.points, rating.games, rating.mu, rating.sigma, opponents, is_provisional
