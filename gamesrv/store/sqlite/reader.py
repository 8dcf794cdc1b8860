"""Queries that verify each row's checksum, and raise StoreError."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec

from gamesrv.store.damage import DamageLog
from gamesrv.store.interface import DamagedRowError, StoreError
from gamesrv.store.sqlite.tables import Row, Table, compute_checksum

IN_JSON_ARRAY = "IN (SELECT value FROM json_each(?))"
"""An SQL condition whose parameter comes from `encode_json_array`, and has no length limit."""


def encode_json_array(ids: Iterable[int]) -> str:
    return msgspec.json.encode(list(ids)).decode()


@contextmanager
def translate_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(str(error)) from error


class Selection(NamedTuple):
    intact: list[Row]
    """Without the checksum, and with the record decoded."""
    damaged: list[Row]
    """As stored."""


class RowReader:
    def __init__(self, db: sqlite3.Connection, damage: DamageLog) -> None:
        self._db = db
        self._damage = damage

    def fetch_rows(self, query: str, *parameters: object) -> list[Row]:
        """Return the rows of `query` without verifying them."""
        with translate_errors():
            return self._db.execute(query, parameters).fetchall()

    def select_rows(self, table: Table, clause: str = "", *parameters: object) -> Selection:
        selection = Selection([], [])
        for row in self.fetch_rows(f"SELECT * FROM {table.name} {clause}", *parameters):
            if (verified_row := self.verify_row(table, row)) is None:
                selection.damaged.append(row)
            else:
                selection.intact.append(verified_row)
        return selection

    def select_row(self, table: Table, clause: str, *parameters: object) -> Row | None:
        """For a `clause` that selects at most one row. Raises DamagedRowError if it is damaged."""
        intact, damaged = self.select_rows(table, clause, *parameters)
        if damaged:
            raise DamagedRowError(table.format_key(damaged[0]))
        return intact[0] if intact else None

    def verify_row(self, table: Table, row: Row) -> Row | None:
        """Return `row` as in `Selection.intact`, or report it as damaged and return None."""
        *values, checksum = row
        with suppress(msgspec.DecodeError, TypeError, UnicodeDecodeError):
            if checksum == compute_checksum(*values):
                if table.record_type is not None:
                    record = values[table.record_index]
                    values[table.record_index] = msgspec.json.decode(record, type=table.record_type)
                return tuple(values)
        self._damage.report(table.format_key(row), is_data_lost=not table.is_bookkeeping)
        return None
