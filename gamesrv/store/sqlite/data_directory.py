"""Locks a data directory for this process, and opens the database in it."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from gamesrv.protocol.errors import StartupError
from gamesrv.store.interface import Store
from gamesrv.store.sqlite.integrity import find_damage
from gamesrv.store.sqlite.migrations import APPLICATION_ID, MIGRATIONS, apply_migrations
from gamesrv.store.sqlite.store import LOCK_TIMEOUT_SECONDS, SqliteStore
from gamesrv.store.sqlite.tables import compute_checksum

DATABASE = "gamesrv.sqlite3"
ADMIN_SOCKET = "admin.sock"
# The write-ahead log grows during a backup, and is truncated to this size afterwards.
WAL_SIZE_LIMIT_BYTES = 16 << 20


@contextmanager
def open_store(directory: Path, *, should_check_integrity: bool = False) -> Iterator[Store]:
    """Raises StartupError if the database cannot be locked, opened or migrated."""
    with open_database(directory, should_check_integrity=should_check_integrity) as db:
        yield SqliteStore(db)


@contextmanager
def open_database(
    directory: Path, *, should_check_integrity: bool = False
) -> Iterator[sqlite3.Connection]:
    path = directory / DATABASE
    with ExitStack() as resources:
        try:
            resources.enter_context(_lock_directory(directory))
            if should_check_integrity and (damage := find_damage(path, is_quick=True)):
                raise StartupError(
                    f"{path} is damaged, and has been left as it is ({damage}); "
                    "move the directory away and restore a backup"
                )
            # Seeds and hidden moves are stored in the file, so only its owner may read it.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            db = sqlite3.connect(path, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None)
            resources.enter_context(closing(db))
            # Damaged text must fail its row's checksum, and not the whole query.
            db.text_factory = partial(str, encoding="utf-8", errors="replace")
            db.create_function("compute_checksum", -1, compute_checksum, deterministic=True)
            version = _check_format(db, path)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            # On macOS, fsync leaves the data in the drive's cache.
            db.execute("PRAGMA fullfsync = ON")
            db.execute(f"PRAGMA journal_size_limit = {WAL_SIZE_LIMIT_BYTES}")
            apply_migrations(db, version)
        except OSError as error:
            raise StartupError(
                f"cannot use the data directory {directory}: {error.strerror}"
            ) from None
        except sqlite3.Error as error:
            raise StartupError(f"cannot open {path}: {error}") from None
        yield db


@contextmanager
def _lock_directory(directory: Path) -> Iterator[None]:
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        try:
            # The kernel releases this lock when the process dies, so it is never stale.
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StartupError(
                f"the data directory {directory} is in use by another gamesrv; "
                "stop that one or choose another --data"
            ) from None
        yield
    finally:
        os.close(descriptor)


def _check_format(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    application_id = db.execute("PRAGMA application_id").fetchone()[0]
    is_empty = db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    if application_id != APPLICATION_ID and not is_empty:
        raise StartupError(f"{path} is not a gamesrv database; choose another --data")
    if version > len(MIGRATIONS):
        raise StartupError(
            f"{path} was written by a newer gamesrv (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}); upgrade gamesrv"
        )
    return version
