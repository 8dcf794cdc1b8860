"""Starting on a large database."""

import sqlite3
import time
from contextlib import closing
from random import Random

from twisted.internet.task import Clock

from gamesrv.commands.channel import CommandChannel
from gamesrv.core.bots.bot_player import MoveProvider
from gamesrv.core.engine import Engine
from gamesrv.core.identity.passwords import PasswordHasher
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.rules.plugins import load_game_registry
from gamesrv.settings import Settings
from gamesrv.store.sqlite.data_directory import DATABASE, open_store
from gamesrv.store.sqlite.tables import compute_checksum
from gamesrv.util.clocks import ServerClock
from tests.soak.scenario import Scenario
from tests.support.cases import SubprocessTestCase
from tests.support.transports import TIMEOUT_SECONDS

MOVE_COUNTS = {"connect4": 6, "tic-tac-toe": 4, "reversi": 20, "chess": 20}
PLAYED_MATCH_COUNT = 100


class NullConnection:
    """A connection that discards its events."""

    address = None

    def queue_event(self, event):
        pass


class Restart(Scenario, SubprocessTestCase):
    def run_full_length(self):
        self.check_restart(running=10_000, finished=100_000)

    def check_restart(self, running, finished):
        token, match = self.populate_database(running, finished)
        megabytes = (self.data / DATABASE).stat().st_size >> 20
        start_time = time.monotonic()
        self.start_server()
        client = self.connect()
        client.expect_ok("session.resume", session_token=token)
        client.move(match, client.expect_event("game.state")["legal"][0])
        first_move_seconds = time.monotonic() - start_time
        self.report(
            f"{running:,} running and {finished:,} finished matches ({megabytes} MB): "
            f"the last match's next move is acknowledged after {first_move_seconds:.2f} s",
            first_move_seconds < 3,
        )
        latencies = []
        while not client.expect_ok("lobby.list", cursor=str(int(match[1:]) - 2))["matches"][1:]:
            self.assertLess(time.monotonic(), start_time + 5 * TIMEOUT_SECONDS)
            time.sleep(0.02)
            request_time = time.monotonic()
            client.expect_ok("session.who", player="a0")
            latencies.append(time.monotonic() - request_time)
        latency_note = (
            f", with {1000 * max(latencies):.0f} ms the maximum latency meanwhile"
            if latencies
            else ""
        )
        self.report(
            f"All matches are restored after {time.monotonic() - start_time:.1f} s{latency_note}"
        )
        status = self.run_admin("status")
        self.assertEqual((status["playing"], status["set_aside"]), (running, []))
        self.assertEqual(client.expect_ok(f"m{running + finished} game.state")["status"], "over")

    def populate_database(self, running, finished):
        """Return the session token of the player in turn in the last match, and that match's id."""
        with open_store(self.data) as store:
            policy = ServerPolicy(Settings(), load_game_registry(()))
            self.engine = Engine(
                ServerClock(Clock()),
                {ServerPolicy: policy, MoveProvider: None, PasswordHasher: None},
            )
            self.successResultOf(self.engine.start(store))
            self.rooms = self.engine.services.get(RoomRegistry).by_id
            self.random = Random(1)
            for number in range(PLAYED_MATCH_COUNT):
                self.play_match(f"done{number}", "connect4", 42)
            games = list(MOVE_COUNTS)
            number = 0
            while len(self.rooms) < running:
                game = games[number % len(games)]
                last = self.play_match(number, game, MOVE_COUNTS[game])
                number += 1
                if number % 500 == 0:
                    store.commit()
            store.commit()
        self.copy_finished(finished)
        return last

    def play_match(self, number, game, moves):
        channels = [CommandChannel(self.engine.services, NullConnection()) for _ in "ab"]
        run = CommandChannel.run_command
        logins = [
            run(c, "session.login", None, {"player": f"{s}{number}"})
            for c, s in zip(channels, "ab", strict=True)
        ]
        for channel in channels:
            match = run(channel, "lobby.join", None, {"game": game})["match"]
            run(channel, "lobby.ready", None, {})
        room = self.rooms[match]
        for _ in range(moves):
            seat = room.match.executor.game.turn[0]
            move = self.random.choice(room.match.executor.game.legal_moves(seat))
            run(channels[seat], "game.action", match, {"type": "move", "move": move})
            if room.match is None:
                return None
        return logins[room.match.executor.game.turn[0]]["session_token"], match

    def copy_finished(self, finished):
        """Copy the played matches up to `finished` rows, since playing all would take minutes."""
        with closing(sqlite3.connect(self.data / DATABASE)) as db, db:
            db.create_function("compute_checksum", -1, compute_checksum)
            (last,) = db.execute("SELECT value FROM counters WHERE name = 'match'").fetchone()
            (existing_count,) = db.execute("SELECT count(*) FROM finished").fetchone()
            copies = [
                (last + n, 1 + n % PLAYED_MATCH_COUNT)
                for n in range(1, finished - existing_count + 1)
            ]
            db.executemany(
                "INSERT INTO finished SELECT ?1, ended, record, compute_checksum(?1, ended, record)"
                " FROM finished WHERE match = ?2",
                copies,
            )
            db.executemany(
                "INSERT INTO history SELECT ?1, first_seq, entries,"
                " compute_checksum(?1, first_seq, entries) FROM history WHERE match = ?2",
                copies,
            )
            db.execute(
                "REPLACE INTO counters VALUES ('match', ?1, compute_checksum('match', ?1))",
                copies[-1][:1],
            )
