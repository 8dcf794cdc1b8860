"""The database's schema, as a sequence of migrations."""

import sqlite3
from collections.abc import Callable, Sequence

from gamesrv.store.sqlite.format3 import migrate_to_format_3

Step = str | Callable[[sqlite3.Connection], None]

# Step N converts format N - 1 to format N. Never edit a released step, not even its SQL comments,
# which SQLite stores with the schema.
MIGRATIONS: list[Step] = [
    """
    CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE sessions (player INTEGER PRIMARY KEY, record BLOB NOT NULL);
    CREATE TABLE rooms (
        match INTEGER PRIMARY KEY,
        archived INTEGER NOT NULL,  -- events up to this one have moved from journal to history
        record BLOB NOT NULL
    );
    -- In order of arrival and with no index, so that a commit touches only the last pages.
    CREATE TABLE journal (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        entry BLOB NOT NULL
    );
    CREATE TABLE finished (
        match INTEGER PRIMARY KEY,
        ended INTEGER,  -- seconds since 1970; NULL if it is never to be deleted for its age
        record BLOB NOT NULL
    );
    CREATE INDEX oldest_finished ON finished (ended);
    CREATE TABLE history (
        match INTEGER NOT NULL,
        first_seq INTEGER NOT NULL,
        entries BLOB NOT NULL,  -- one to a line
        UNIQUE (match, first_seq)
    );
    -- Results that may not have reached a player. By match, so that new ones share a page.
    CREATE TABLE unseen (match INTEGER, player INTEGER, PRIMARY KEY (match, player)) WITHOUT ROWID;
    CREATE TABLE accounts (
        player INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        record BLOB NOT NULL
    );
    CREATE TABLE ratings (
        player INTEGER,
        game TEXT,
        rating INTEGER NOT NULL,
        games INTEGER NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID;
    CREATE INDEX leaders ON ratings (game, rating DESC, player, games);
    -- The finished public matches of accounts.
    CREATE TABLE played (player INTEGER, match INTEGER, PRIMARY KEY (player, match)) WITHOUT ROWID;
    CREATE TABLE competitions (id INTEGER PRIMARY KEY, is_running INTEGER, record BLOB NOT NULL);
    CREATE INDEX running_competitions ON competitions (id) WHERE is_running;
    CREATE TABLE pairings (
        competition INTEGER,
        number INTEGER,
        record BLOB NOT NULL,
        PRIMARY KEY (competition, number)
    ) WITHOUT ROWID;
    CREATE TABLE rc_files (player INTEGER, game TEXT, contents TEXT, PRIMARY KEY (player, game));
    CREATE TABLE moderators (player INTEGER PRIMARY KEY);
    CREATE TABLE sanctions (kind TEXT, key TEXT, record BLOB NOT NULL, PRIMARY KEY (kind, key));
    CREATE TABLE reports (id INTEGER PRIMARY KEY, record BLOB NOT NULL);
    CREATE TABLE trial (filler BLOB);
    """,
    """
    ALTER TABLE journal RENAME TO old_journal;
    -- With no index, so that a commit touches only the last pages.
    CREATE TABLE journal (
        id INTEGER PRIMARY KEY,
        keys BLOB NOT NULL,  -- as JSON, the match and sequence number of each entry
        entries BLOB NOT NULL  -- one to a line
    );
    INSERT INTO journal SELECT id, CAST(json_array(json_array(match, seq)) AS BLOB), entry
        FROM old_journal;
    DROP TABLE old_journal;
    """,
    migrate_to_format_3,
]

# Identifies a gamesrv database: "gsrv" in ASCII.
APPLICATION_ID = 0x67737276


def apply_migrations(
    db: sqlite3.Connection, version: int, steps: Sequence[Step] = MIGRATIONS
) -> None:
    """Apply the `steps` after `version` in one transaction."""
    if version == len(steps):
        return
    # Otherwise `executescript` would commit first.
    previous_autocommit, db.autocommit = db.autocommit, True
    try:
        db.execute("BEGIN IMMEDIATE")
        for step in steps[version:]:
            if isinstance(step, str):
                db.executescript(step)
            else:
                step(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(steps)}")
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")
        db.autocommit = previous_autocommit
