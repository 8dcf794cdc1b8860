"""The tables whose rows end with a checksum of their other columns."""

from typing import Any, NamedTuple
from zlib import crc32

from msgspec.msgpack import Encoder

from gamesrv.model.records import (
    AccountRecord,
    CompetitionRecord,
    FinishedRecord,
    PairingRecord,
    ReportRecord,
    RoomRecord,
    Sanction,
    SessionRecord,
)

type Row = tuple[Any, ...]

_encode = Encoder().encode


def compute_checksum(*values: object) -> int:
    """Part of the stored format. `values` must have the types that SQLite returns for them."""
    return crc32(_encode(values))


def add_checksum(*values: object) -> Row:
    return (*values, compute_checksum(*values))


class Table(NamedTuple):
    name: str
    key_columns: tuple[str, ...]
    """The first columns, which identify a row."""
    record_index: int = 0
    record_type: object = None
    """The type of the JSON in column `record_index`, if the table has such a column."""
    is_bookkeeping: bool = False
    """Whether a damaged row loses nothing that a user has stored."""

    def format_key(self, row: Row) -> str:
        """Return the table's name and an SQL condition that selects `row`."""
        conditions = (
            f"{column} = {value!r:.60}"
            for column, value in zip(self.key_columns, row, strict=False)
        )
        return f"{self.name} WHERE {' AND '.join(conditions)}"


ACCOUNTS = Table("accounts", ("player",), 3, AccountRecord)
COMPETITIONS = Table("competitions", ("id",), 2, CompetitionRecord)
COUNTERS = Table("counters", ("name",), is_bookkeeping=True)
FINISHED = Table("finished", ("match",), 2, FinishedRecord)
HISTORY = Table("history", ("match", "first_seq"))
IDLE_SINCE = Table("idle_since", ("name", "id"), is_bookkeeping=True)
MODERATORS = Table("moderators", ("player",))
PAIRINGS = Table("pairings", ("competition", "number"), 2, PairingRecord)
PLAYED = Table("played", ("player", "match"), is_bookkeeping=True)
RATINGS = Table("ratings", ("player", "game"), 6, tuple[int, ...])
RC_FILES = Table("rc_files", ("player", "game"))
REPORTS = Table("reports", ("id",), 1, ReportRecord)
ROOMS = Table("rooms", ("match",), 2, RoomRecord)
SANCTIONS = Table("sanctions", ("kind", "key"), 2, Sanction)
SESSIONS = Table("sessions", ("player",), 1, SessionRecord)
UNSEEN = Table("unseen", ("match", "player"), is_bookkeeping=True)
USAGE = Table("usage", ("name", "key"), is_bookkeeping=True)

TABLES = (
    *(ACCOUNTS, COMPETITIONS, COUNTERS, FINISHED, HISTORY, IDLE_SINCE, MODERATORS, PAIRINGS),
    *(PLAYED, RATINGS, RC_FILES, REPORTS, ROOMS, SANCTIONS, SESSIONS, UNSEEN, USAGE),
)
