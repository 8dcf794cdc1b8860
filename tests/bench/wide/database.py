"""Populate a database with accounts, their ratings, and finished matches."""

import sqlite3
from contextlib import closing
from random import Random

from msgspec.json import encode

from gamesrv.model.records import AccountRecord, Player
from gamesrv.protocol.unicode_names import get_skeleton
from gamesrv.store.sqlite.data_directory import DATABASE
from gamesrv.store.sqlite.tables import add_checksum, compute_checksum
from tests.soak.restart import Restart


def populate_database(data, accounts, finished):
    scenario = Restart("check_restart")
    scenario.data = data
    scenario.populate_database(running=1, finished=finished)
    random = Random(1)
    with closing(sqlite3.connect(data / DATABASE)) as db, db:
        db.create_function("compute_checksum", -1, compute_checksum)
        (last,) = db.execute("SELECT value FROM counters WHERE name = 'player'").fetchone()
        players = [
            Player(last + 1 + index, f"member{index}", is_account=True) for index in range(accounts)
        ]
        db.executemany(
            "INSERT INTO accounts VALUES (?, ?, ?, ?, ?, ?)",
            (
                add_checksum(
                    player.id,
                    player.name,
                    player.name,
                    encode(AccountRecord(player, "")),
                    get_skeleton(player.name),
                )
                for player in players
            ),
        )
        db.executemany(
            "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                add_checksum(
                    player.id, "connect4", int(random.gauss(1500, 200)), 20, 25.0, 3.0, b"[]", 0
                )
                for player in players
            ),
        )
        db.execute(
            "INSERT INTO played SELECT player, match, compute_checksum(player, match) FROM"
            " (SELECT ? + (2 * match + column1) % ? AS player, match"
            " FROM finished, (VALUES (0), (1))) ORDER BY 1, 2",
            (players[0].id, accounts),
        )
        db.execute("REPLACE INTO counters VALUES (?, ?, ?)", add_checksum("player", players[-1].id))
