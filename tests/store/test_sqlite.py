"""The SQLite backend: its data directory, migrations, journal and failures."""

import select
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

from gamesrv.protocol.errors import StartupError
from gamesrv.store.sqlite import journal
from gamesrv.store.sqlite.data_directory import DATABASE, open_store
from gamesrv.store.sqlite.migrations import MIGRATIONS, apply_migrations
from tests.store.fixtures import run_sql
from tests.support.cases import FakeClockTestCase, ServerTestCase, SubprocessTestCase


class DataDirectoryTests(ServerTestCase):
    def get_open_error(self):
        return str(self.assertRaises(StartupError, open_store(self.data).__enter__))

    def test_new_store_is_private_and_synced_at_each_commit(self):
        with open_store(self.data) as store:
            pragmas = [f"PRAGMA {name}" for name in ("journal_mode", "synchronous", "fullfsync")]
            self.assertEqual([store._db.execute(p).fetchone()[0] for p in pragmas], ["wal", 2, 1])
            for path in (self.data, *self.data.iterdir()):
                self.assertEqual(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), 0, path)
        self.assertEqual(run_sql(self.data, "PRAGMA user_version"), [(len(MIGRATIONS),)])

    def test_directory_is_locked_while_store_is_open(self):
        with open_store(self.data):
            self.assertIn("in use by another gamesrv", self.get_open_error())
        with open_store(self.data) as store:
            self.assertEqual(self.successResultOf(store.load()).rooms, {})

    def test_newer_format_is_rejected_and_unchanged(self):
        with open_store(self.data):
            pass
        run_sql(self.data, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
        before = (self.data / DATABASE).read_bytes()
        self.assertIn("newer gamesrv", self.get_open_error())
        self.assertEqual((self.data / DATABASE).read_bytes(), before)

    def test_database_of_another_application_is_rejected(self):
        self.data.mkdir()
        run_sql(self.data, "CREATE TABLE recipes (name)")
        self.assertIn("not a gamesrv database", self.get_open_error())

    def test_damaged_file_is_rejected_and_unchanged(self):
        self.data.mkdir()
        (self.data / DATABASE).write_text("rubbish " * 100)
        self.assertIn("not a database", self.get_open_error())
        self.assertEqual((self.data / DATABASE).read_text(), "rubbish " * 100)

    def test_file_at_directory_path_is_rejected(self):
        self.data.touch()
        self.assertIn("cannot use the data directory", self.get_open_error())

    def test_migrations_are_atomic(self):
        steps = ["CREATE TABLE a (x)", "INSERT INTO a VALUES (1)", "UPDATE a SET x = 2"]
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:

            def read_state():
                return [*db.execute("PRAGMA user_version"), *db.execute("SELECT x FROM a")]

            apply_migrations(db, 0, steps[:2])
            self.assertRaises(sqlite3.Error, apply_migrations, db, 2, [*steps, "nonsense"])
            self.assertEqual(read_state(), [(2,), (1,)])
            apply_migrations(db, 2, steps)
            self.assertEqual(read_state(), [(3,), (2,)])


class JournalTests(FakeClockTestCase):
    def test_sweep_deletes_only_entries_of_finished_matches(self):
        self.patch(journal, "MIN_DEAD_BYTES_TO_SWEEP", 50_000)
        self.patch(journal, "BYTES_PER_SWEEP", 5000)
        ann, bob = self.create_guests("ann", "bob")
        running, columns = self.start_match("connect4", ann, bob), [0, 1, 2, 3, 4, 5, 6, 0, 1, 2]
        for ply, column in enumerate(columns):
            (ann, bob)[ply % 2].move(running, column)
            match = self.start_match("wall", ann, bob)
            for _ in range(500):
                ann.send_request(f"{match} game.action", type="post", text="x")
            self.assertEqual({ann.read_reply().code for _ in range(500)}, {"OK"})
            ann.expect_ok(f"{match} game.action", type="resign")
            if ply == 4:
                self.start_server()
                ann, bob = self.resume_session(ann), self.resume_session(bob)
        # About 600 KB have been written.
        [(journal_bytes,)] = run_sql(self.data, "SELECT sum(length(entries)) FROM journal")
        self.assertLess(journal_bytes, 150_000)
        self.start_server()
        ann = self.resume_session(ann)
        self.assertEqual(ann.move(running, 3)["seq"], 12)
        events = ann.expect_ok(f"{running} game.history")["events"]
        self.assertEqual([event["data"]["move"] for event in events[1:]], [*columns, 3])
        self.assertEqual(len(ann.expect_ok("m2 game.history")["events"]), 503)

    def test_sweeping_stops_when_no_dead_entry_remains(self):
        self.patch(journal, "MIN_DEAD_BYTES_TO_SWEEP", 400)
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("wall", ann, bob)
        for _ in range(600):
            ann.expect_ok(f"{match} game.action", type="post", text="x")
        ann.expect_ok(f"{match} game.action", type="resign")
        self.play_moves(self.start_match("connect4", ann, bob), (ann, bob), [0, 1, 2])
        # A sweep would have put the start and the moves into one row.
        self.assertEqual(run_sql(self.data, "SELECT count(*) FROM journal"), [(4,)])

    def test_encoding_error_in_commit_discards_ok_reply(self):
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("connect4", ann, bob)
        ann.take_events()
        ann.send_request(f"{match} game.action", type="move", move=3)
        self.store.save_finished(99, object())
        self.assertEqual(ann.read_message().data["code"], "UNAVAILABLE")
        self.assertEqual(self.resume_session(ann).expect_event("game.state")["seq"], 1)

    def test_failing_callback_after_commit_closes_no_connection(self):
        ann, calls = self.create_guest("ann"), []
        self.store.allocate_id("key")
        self.store.call_after_commit(lambda: 1 / 0)
        self.store.call_after_commit(lambda: calls.append("second"))
        ann.expect_ok("lobby.create", game="connect4")
        self.assertEqual((calls, self.factory.is_healthy), (["second"], True))
        self.assertEqual(len(self.flushLoggedErrors(ZeroDivisionError)), 1)

    def test_history_is_readable_in_batch_that_finishes_match(self):
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("connect4", ann, bob)
        ann.send_request(f"{match} game.action", type="resign")
        bob.send_request(f"{match} game.history")
        self.assertEqual(bob.read_reply().data["events"][-1]["command"], "game.over")


class OlderFormatTests(FakeClockTestCase):
    def test_format_1_keeps_accounts_ratings_and_matches(self):
        self.data = self.directory / "older"
        self.data.mkdir()
        with closing(sqlite3.connect(self.data / DATABASE)) as db:
            db.executescript(Path(__file__).with_name("format1.sql").read_text())
        self.start_server()
        ann, bob = (self.create_guest(name, password=f"{name}!") for name in ("ann", "bob"))
        self.assertEqual(ann.expect_ok("m1 game.state")["result"]["winners"], ["ann"])
        self.assertEqual(
            ann.expect_ok("lobby.ratings", game="tic-tac-toe")["ratings"][0]["rating"], 1563
        )
        self.assertEqual(bob.move("m2", 4)["seq"], 5)
        self.assertEqual(
            ann.expect_ok("m2 game.state")["view"]["board"][-2:], ["...OO..", "...XX.."]
        )
        self.assertEqual(ann.expect_ok("m3 game.state")["view"], {"scores": [0, 0], "risked": 2})


class WriteLockTests(SubprocessTestCase):
    def test_commit_waits_for_another_process_and_charges_no_clock(self):
        self.start_server()
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("connect4", ann, bob, clock={"seconds": 1})
        bob.take_events()
        with closing(sqlite3.connect(self.data / DATABASE)) as db:
            db.execute("BEGIN IMMEDIATE")
            ann.send_request(f"{match} game.action", type="move", move=3)
            sockets = [ann.transport.socket, bob.transport.socket]
            self.assertEqual(select.select(sockets, [], [], 1.5)[0], [])
        self.assertEqual(ann.read_reply().code, "OK")
        self.assertEqual(bob.move(match, 3)["seq"], 3)


class FailedCommitTests(FakeClockTestCase):
    settings = {"grace": 30, "ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_guests("ann", "bob")
        self.match = self.start_match("connect4", self.ann, self.bob)
        self.ann.move(self.match, 3)
        self.ann.take_events()
        self.set_writable(False)
        self.bob.take_events()
        self.bob.send_request(f"{self.match} game.action", type="move", move=4)

    def set_writable(self, is_writable):
        self.store._db.execute(f"PRAGMA query_only = {not is_writable}")

    def test_failed_commit_sends_no_event_and_closes_all_connections(self):
        for client in (self.ann, self.bob):
            self.assertEqual(client.read_message().data["code"], "UNAVAILABLE")
            self.assertTrue(client.is_closed())
            self.assertEqual(client.events, [])

    def test_server_is_read_only_until_writes_succeed(self):
        self.advance_clock(0)
        bob = self.resume_session(self.bob)
        self.assertEqual(bob.expect_event("game.state")["seq"], 2)
        bob.expect_error("UNAVAILABLE", f"{self.match} game.action", type="move", move=4)
        self.assertFalse(self.factory.is_healthy)
        self.advance_clock(100)
        self.set_writable(True)
        self.advance_clock(1)
        self.assertEqual(bob.move(self.match, 4), {"seq": 3, "turn": ["ann"]})
        self.assertEqual(self.resume_session(self.ann).resumed["matches"], [self.match])

    def test_thread_work_that_completes_after_failure_changes_nothing(self):
        work = self.defer_thread_work()
        self.ann.send_request("lobby.create", game="connect4", password="pw")
        self.advance_clock(0)
        work.pop()()
        self.set_writable(True)
        self.advance_clock(1)
        self.start_server()
        self.assertEqual(self.resume_session(self.ann).resumed["matches"], [self.match])
