"""The migration from format 2 to format 3. It is released, so its result must never change."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import Any

from msgspec import DecodeError
from msgspec.json import decode, encode

from gamesrv.protocol.unicode_names import get_skeleton
from gamesrv.store.sqlite.journal_rows import encode_row
from gamesrv.store.sqlite.tables import compute_checksum

_SCHEMA_CHANGES = """
    ALTER TABLE accounts ADD COLUMN skeleton TEXT;  -- equal for names that look alike
    CREATE INDEX accounts_by_skeleton ON accounts (skeleton);
    ALTER TABLE ratings ADD COLUMN opponents BLOB;
    ALTER TABLE ratings ADD COLUMN is_provisional INTEGER NOT NULL DEFAULT 1;
    DROP INDEX leaders;
    CREATE INDEX leaders ON ratings (game, is_provisional, rating DESC, player);
    ALTER TABLE rooms ADD COLUMN players BLOB;  -- their ids again, in case the record is damaged
    ALTER TABLE reports ADD COLUMN address_key TEXT;
    ALTER TABLE reports ADD COLUMN account INTEGER;
    CREATE INDEX reports_by_address ON reports (address_key);
    CREATE INDEX reports_by_account ON reports (account);
    CREATE TABLE usage (name TEXT, key TEXT, expires INTEGER, PRIMARY KEY (name, key))
        WITHOUT ROWID;
    CREATE INDEX usage_by_expiry ON usage (expires);
    CREATE TABLE idle_since (name TEXT, id INTEGER, since INTEGER, PRIMARY KEY (name, id))
        WITHOUT ROWID;
"""
_TABLES_WITH_CHECKSUMS = (
    *("accounts", "competitions", "counters", "finished", "history", "idle_since", "moderators"),
    *("pairings", "played", "ratings", "rc_files", "reports", "rooms", "sanctions", "sessions"),
    *("unseen", "usage"),
)
# The start, five moves and the end. A shorter match does not count towards an established rating.
_MIN_EVENT_COUNT = 7
_MIN_OPPONENT_COUNT = 3
_MAX_ESTABLISHED_SIGMA = 6.7
# A row that is already damaged is left unchanged, and is reported when it is read.
_DAMAGE_ERRORS = (DecodeError, LookupError, TypeError, ValueError)


def migrate_to_format_3(db: sqlite3.Connection) -> None:
    db.executescript(_SCHEMA_CHANGES)
    _migrate_accounts(db)
    _migrate_ratings(db)
    _migrate_rooms(db)
    _migrate_journal(db)
    db.create_function("compute_checksum", -1, compute_checksum, deterministic=True)
    for table in _TABLES_WITH_CHECKSUMS:
        columns = [
            name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))
        ]
        db.execute(f"ALTER TABLE {table} ADD COLUMN checksum INTEGER")
        db.execute(f"UPDATE {table} SET checksum = compute_checksum({', '.join(columns)})")


def _migrate_accounts(db: sqlite3.Connection) -> None:
    """Format 2 marked browsers' tokens and the operator's accounts only by the tokens' labels."""
    for player, name, record in db.execute("SELECT player, name, record FROM accounts").fetchall():
        with suppress(*_DAMAGE_ERRORS):
            account = decode(record, type=dict[str, Any])
            for token in account.get("tokens", ()):
                if token["label"] == "A browser":
                    token["is_browser"] = True
                # A player can choose any label, but not for the account's first token.
                if (token["id"], token["label"]) == (1, "From the operator"):
                    account["is_from_operator"] = True
            record = encode(account)
        statement = "UPDATE accounts SET record = ?, skeleton = ? WHERE player = ?"
        db.execute(statement, (record, get_skeleton(str(name)), player))


def _migrate_ratings(db: sqlite3.Connection) -> None:
    """The displayed rating no longer depends on sigma."""
    opponents = defaultdict[tuple[int, str], set[int]](set)
    for (record,) in db.execute(
        """SELECT record FROM finished WHERE instr(record, '"rated":true')"""
    ):
        with suppress(*_DAMAGE_ERRORS):
            match = decode(record)
            if match["settings"]["rated"] and match["seq"] >= _MIN_EVENT_COUNT:
                players = {player[0] for player in match["players"]}
                for player in players:
                    opponents[player, match["settings"]["game"]] |= players - {player}
    for player, game, mu, sigma in db.execute(
        "SELECT player, game, mu, sigma FROM ratings"
    ).fetchall():
        opponent_ids = sorted(opponents[player, game])[:_MIN_OPPONENT_COUNT]
        with suppress(*_DAMAGE_ERRORS, OverflowError):
            is_provisional = (
                len(opponent_ids) < _MIN_OPPONENT_COUNT or sigma > _MAX_ESTABLISHED_SIGMA
            )
            db.execute(
                "UPDATE ratings SET rating = ?, opponents = ?, is_provisional = ?"
                " WHERE player = ? AND game = ?",
                (round(1500 + 24 * (mu - 25)), encode(opponent_ids), is_provisional, player, game),
            )


def _migrate_rooms(db: sqlite3.Connection) -> None:
    for (match,) in db.execute("SELECT match FROM rooms").fetchall():
        (record,) = db.execute("SELECT record FROM rooms WHERE match = ?", (match,)).fetchone()
        with suppress(*_DAMAGE_ERRORS):
            members = decode(record)["members"]
            players = encode([player[0] for player, _, is_present, _ in members if is_present])
            db.execute("UPDATE rooms SET players = ? WHERE match = ?", (players, match))


def _migrate_journal(db: sqlite3.Connection) -> None:
    for row_id, keys, entries in db.execute("SELECT id, keys, entries FROM journal").fetchall():
        with suppress(*_DAMAGE_ERRORS):
            keyed_entries = zip(
                decode(keys, type=list[tuple[int, int]]), entries.split(b"\n"), strict=True
            )
            statement = "UPDATE journal SET keys = ?, entries = ? WHERE id = ?"
            db.execute(statement, (*encode_row(dict(keyed_entries)), row_id))
