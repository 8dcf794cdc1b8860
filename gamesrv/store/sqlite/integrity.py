"""Checks and copies a database through a separate connection, even while a server has it open."""

import sqlite3
from contextlib import closing
from pathlib import Path

from gamesrv.store.sqlite.reader import translate_errors

# Reading every page of a larger database would delay start-up by more than about a second.
MAX_STARTUP_CHECK_BYTES = 256 << 20
_ARCHIVE_TABLES = ("history", "finished")


def is_fully_checked_at_startup(path: Path) -> bool:
    return path.stat().st_size <= MAX_STARTUP_CHECK_BYTES


def find_damage(path: Path, is_quick: bool = False) -> str | None:
    """Return a description of any damage. `is_quick` skips a large database's finished matches."""
    if _get_file_size(path) == 0:
        # SQLite would treat the file as a new database, and discard the write-ahead log.
        has_log = _get_file_size(Path(f"{path}-wal")) > 0
        return "it is empty or missing, but its log is not" if has_log else None
    try:
        with closing(_connect_read_only(path)) as db:
            pragmas = ["PRAGMA quick_check"]
            if is_quick and not is_fully_checked_at_startup(path):
                rows = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
                names = [name for (name,) in rows if name not in _ARCHIVE_TABLES]
                pragmas = [f"PRAGMA quick_check({name!r})" for name in names]
            results = (db.execute(pragma).fetchone()[0] for pragma in pragmas)
            return next(
                (text.strip().rpartition("\n")[2] for text in results if text != "ok"), None
            )
    except sqlite3.OperationalError:
        raise  # A failure to open the file does not indicate damage.
    except sqlite3.DatabaseError as error:
        return str(error)


def copy_database(source: Path, target: Path) -> None:
    """Copy `source` as of one commit, without blocking the server's writes."""
    with (
        translate_errors(),
        closing(_connect_read_only(source)) as source_db,
        closing(sqlite3.connect(target)) as target_db,
    ):
        # In one step, because an incremental backup restarts after every commit.
        source_db.backup(target_db)


def _connect_read_only(path: Path) -> sqlite3.Connection:
    """A read-only connection never checkpoints the write-ahead log."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _get_file_size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
