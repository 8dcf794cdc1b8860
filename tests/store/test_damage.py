"""A damaged row is detected and reported, and affects no other row."""

import subprocess
from random import Random

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.store.sqlite import journal
from gamesrv.store.sqlite.data_directory import DATABASE, open_store
from gamesrv.store.sqlite.journal_rows import decode_row, encode_row
from gamesrv.store.sqlite.tables import TABLES
from tests.store.fixtures import restore_fixture, run_sql
from tests.store.test_released_data import FORMAT_2_DIRECTORY
from tests.support.cases import FakeClockTestCase, SubprocessTestCase


def replace_bytes(data_directory, table, column, old, new, condition="1"):
    rows = run_sql(
        data_directory,
        f"UPDATE {table} SET {column} = CAST(replace({column}, ?1, ?2) AS BLOB)"
        f" WHERE instr({column}, ?1) AND {condition} RETURNING 1",
        *(old, new),
    )
    assert rows, f"{old!r} is not in {table}.{column}"


def change_value(value, random):
    if isinstance(value, bytes):
        index = random.randrange(len(value))
        return value[:index] + bytes([value[index] ^ random.randrange(1, 256)]) + value[index + 1 :]
    return value + "x" if isinstance(value, str) else (value or 0) + 1000


class JournalRowTests(SynchronousTestCase):
    entries = {(1, 2): b'["move",1]', (12, 3): b'["move",5]', (1, 3): b'["a b"]'}

    def test_changed_byte_in_keys_loses_no_entry(self):
        keys, lines = encode_row(self.entries)
        for index in range(len(keys)):
            for byte in set(range(256)) - {keys[index]}:
                row = decode_row(keys[:index] + bytes([byte]) + keys[index + 1 :], lines)
                self.assertEqual(row, (self.entries, set(), True))

    def test_changed_byte_in_entries_is_attributed_to_its_key(self):
        keys, lines = encode_row(self.entries)
        for index in range(len(lines)):
            for byte in set(range(256)) - {lines[index]}:
                row = decode_row(keys, lines[:index] + bytes([byte]) + lines[index + 1 :])
                self.assertLessEqual(row.entries.items(), self.entries.items())
                self.assertEqual(row.lost_keys, self.entries.keys() - row.entries.keys())
                self.assertEqual(len(row.lost_keys), 2 if lines[index] == ord("\n") else 1)

    def test_truncated_entries_are_detected(self):
        keys, lines = encode_row(self.entries)
        for length in range(len(lines)):
            self.assertIn((1, 3), decode_row(keys, lines[:length]).lost_keys)


class DamageTests(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_account("ann"), self.create_guest("bob")
        self.matches = [self.start_match("connect4", self.ann, self.bob) for _ in range(2)]
        # In one commit, so that both moves share a row of the journal.
        for match, column in zip(self.matches, (1, 2), strict=True):
            self.ann.send_request(f"{match} game.action", type="move", move=column)
        self.assertEqual([self.ann.read_reply().code for _ in self.matches], ["OK", "OK"])

    def damage_and_restart(self, *arguments):
        replace_bytes(self.data, *arguments)
        self.start_server()

    def get_status(self):
        return self.connect("admin").expect_ok("admin.status")

    def test_changed_move_suspends_only_its_match_until_it_is_repaired(self):
        self.patch(journal, "MIN_DEAD_BYTES_TO_SWEEP", 0)
        self.damage_and_restart("journal", "entries", b'"move":1', b'"move":5')
        status, bob = self.get_status(), self.resume_session(self.bob)
        self.assertEqual(status["set_aside"], ["m1"])
        self.assertEqual(
            status["damaged_rows"], ["journal WHERE id = 3", "journal, entry 2 of match 1"]
        )
        bob.expect_error("UNAVAILABLE", "m1 game.state")
        self.assertEqual(bob.move("m2", 3)["seq"], 3)
        for index in range(3):
            self.play_to_win(self.create_guest(f"p{index}"), bob)
        self.damage_and_restart("journal", "entries", b'"move":5', b'"move":1')
        self.assertEqual(self.resume_session(self.bob).move("m1", 3)["seq"], 3)

    def test_match_with_a_damaged_journal_can_be_aborted(self):
        self.damage_and_restart("journal", "entries", b'"move":1', b'"move":5')
        self.connect("admin").expect_ok("m1 admin.abort")
        self.start_server()
        events = self.resume_session(self.bob).expect_ok("m1 game.history")["events"]
        self.assertEqual([event["command"] for event in events], ["game.start", "game.over"])
        self.assertEqual(self.store.damage.rows, {"journal WHERE id = 3": False})

    def test_missing_row_suspends_its_matches(self):
        self.bob.move("m1", 3)
        self.bob.move("m2", 3)
        run_sql(self.data, "DELETE FROM journal WHERE id = 3")
        self.start_server()
        self.assertEqual(self.get_status()["set_aside"], ["m1", "m2"])

    def test_damaged_keys_are_reported_without_data_loss(self):
        self.damage_and_restart("journal", "keys", b"[[1,2]", b"[x1,2]")
        self.assertEqual(self.store.damage.rows, {"journal WHERE id = 3": False})
        self.assertEqual(self.resume_session(self.bob).move("m1", 3)["seq"], 3)

    def test_damaged_room_keeps_its_players_and_its_journal(self):
        self.patch(journal, "MIN_DEAD_BYTES_TO_SWEEP", 0)
        self.damage_and_restart("rooms", "record", b"connect4", b"connect5", "match = 1")
        self.assertEqual(self.get_status()["damaged_rows"], ["rooms WHERE match = 1"])
        self.advance_clock(10_000)
        self.play_to_win(*self.create_guests("cy", "dee"))
        self.damage_and_restart("rooms", "record", b"connect5", b"connect4")
        self.assertEqual(self.resume_session(self.bob).move("m1", 3)["seq"], 3)

    def test_undecodable_room_keeps_its_players(self):
        self.damage_and_restart("rooms", "record", b'{"settings"', b'#"settings"', "match = 1")
        self.advance_clock(10_000)
        self.damage_and_restart("rooms", "record", b'#"settings"', b'{"settings"')
        self.assertEqual(self.resume_session(self.bob).move("m1", 3)["seq"], 3)

    def test_missing_history_is_found_by_verification(self):
        self.ann.expect_ok("m1 game.action", type="resign")
        run_sql(self.data, "DELETE FROM history")
        self.successResultOf(self.store.verify_all_rows())
        self.assertEqual(self.store.damage.rows, {"history, 4 entries of match 1": True})

    def test_deleted_counters_reuse_no_id(self):
        run_sql(self.data, "DELETE FROM counters")
        self.start_server()
        cy = self.create_guest("cy")
        self.assertNotIn(self.create_room("connect4", cy), self.matches)
        self.start_server()
        for client in (self.ann, self.bob, cy):
            self.assertEqual(self.resume_session(client).resumed["player"], client.name)

    def start_competition(self):
        cy = self.create_account("cy")
        self.connect("admin").expect_ok(
            "admin.compete", game="chess", players=["ann", "cy"], move_seconds=5
        )
        self.advance_clock(0)
        return cy

    def get_first_reason(self):
        response = self.connect("admin").expect_ok("lobby.results", competition=1)
        return response["results"][0]["reason"]

    def test_competition_continues_after_its_damaged_room_is_aborted(self):
        self.start_competition()
        self.damage_and_restart("rooms", "record", b"chess", b"chest")
        self.connect("admin").expect_ok("m3 admin.abort")
        self.assertEqual(self.get_first_reason(), "aborted")

    def test_result_in_suspended_competition_counts_after_the_repair(self):
        cy = self.start_competition()
        self.damage_and_restart("pairings", "record", b'"cy"', b'"cz"')
        self.advance_clock(1000)
        self.resume_session(cy).expect_ok("m3 game.action", type="resign")
        self.damage_and_restart("pairings", "record", b'"cz"', b'"cy"')
        self.assertEqual(self.get_first_reason(), "resign")

    def test_account_with_a_damaged_session_keeps_its_seats(self):
        self.damage_and_restart("sessions", "record", b'"ann"', b'{ann"')
        self.assertEqual(self.get_status()["damaged_rows"], ["sessions WHERE player = 1"])
        self.resume_session(self.bob).move("m1", 3)
        self.create_guest("ann", password="ann!").move("m1", 3)

    def test_damaged_finished_match_is_skipped_by_resume_and_profile(self):
        for table, column in (("finished", "record"), ("history", "entries")):
            match = self.matches.pop()
            self.ann.send_request(f"{match} game.action", type="resign")
            self.advance_clock(0)
            self.damage_and_restart(table, column, b'"bob"', b'"rob"', f"match = {match[1:]}")
            self.ann, self.bob = self.resume_session(self.ann), self.resume_session(self.bob)
            self.assertEqual(self.bob.expect_ok("session.who", player="ann")["recent"], [])
            self.bob.expect_error("UNAVAILABLE", f"{match} game.history")
            self.assertIn(f"{table} WHERE match = {match[1:]}", str(self.get_status()))

    def test_damaged_account_keeps_its_name_and_can_be_reset(self):
        self.damage_and_restart("accounts", "record", b"argon2", b"argon3")
        client = self.connect()
        client.expect_error("UNAVAILABLE", "session.login", player="ann", password="ann!")
        client.expect_error("NAME_TAKEN", "session.register", player="ann", password="other")
        password = self.connect("admin").expect_ok("admin.reset", player="ann")["password"]
        reply = client.expect_ok("session.login", player="ann", password=password)
        self.assertEqual(reply["matches"], self.matches)

    def test_damaged_rating_leaves_the_match_unrated(self):
        cy = self.create_account("cy")
        self.play_to_win(self.ann, cy, rated=True)
        run_sql(self.data, "UPDATE ratings SET mu = 'x' WHERE player = 1")
        self.play_to_win(self.ann, cy, rated=True)
        rows = cy.expect_ok("lobby.ratings", game="connect4")["ratings"]
        self.assertEqual([(row["player"], row["games"]) for row in rows], [("cy", 1)])

    def test_damaged_ban_applies_until_unban(self):
        self.connect("admin").expect_ok("admin.ban", target="eve", seconds=60)
        self.damage_and_restart("sanctions", "record", b"eve", b"evf")
        self.connect().expect_error("BANNED", "session.login", player="eve")
        self.connect("admin").expect_ok("admin.unban", target="eve")
        self.create_guest("eve")

    def test_damaged_counter_reuses_no_id(self):
        run_sql(self.data, "UPDATE counters SET value = 0")
        self.start_server()
        self.assertNotIn(self.create_room("connect4", self.create_guest("cy")), self.matches)
        self.assertEqual(self.resume_session(self.bob).resumed["matches"], self.matches)

    def test_competition_with_a_damaged_pairing_is_suspended(self):
        admin = self.connect("admin")
        self.create_account("cy")
        admin.expect_ok("admin.compete", game="chess", players=["ann", "cy"])
        self.advance_clock(0)
        self.damage_and_restart("pairings", "record", b'"cy"', b'"cz"')
        admin = self.connect("admin")
        self.advance_clock(1000)
        self.assertIn("stalled", admin.expect_ok("lobby.standings", competition=1))
        admin.expect_ok("admin.cancel", competition=1)


class RandomDamageTests(FakeClockTestCase):
    """Uses a fixture that has every type of record."""

    def get_suspended_matches(self):
        return self.connect("admin").expect_ok("admin.status")["set_aside"]

    def test_any_changed_column_is_reported_and_server_stays_available(self):
        self.data = self.directory / "released"
        manifest, random = restore_fixture(FORMAT_2_DIRECTORY, self.data), Random(1)
        self.start_server()
        self.create_account("newcomer")
        self._resources.close()
        database, column_count = (self.data / DATABASE).read_bytes(), 0
        for table in TABLES:
            columns = run_sql(self.data, "SELECT name FROM pragma_table_info(?)", table.name)
            for index, (column,) in enumerate(columns):
                row = random.choice(run_sql(self.data, f"SELECT * FROM {table.name}"))
                statement = f"UPDATE {table.name} SET {column} = ? WHERE checksum = ?"
                run_sql(self.data, statement, change_value(row[index], random), row[-1])
                self.assert_damage_is_isolated(table.name, manifest)
                (self.data / DATABASE).write_bytes(database)
                column_count += 1
        self.assertGreater(column_count, 50)

    def assert_damage_is_isolated(self, table_name, manifest):
        with open_store(self.data) as store:
            self.successResultOf(store.verify_all_rows())
            self.assertIn(table_name, [row.split()[0] for row in store.damage.rows])
        self.start_server()
        self.assertLessEqual(len(self.get_suspended_matches()), 1)
        codes = [
            self.connect().request("session.resume", session_token=token).code
            for token in manifest["session_tokens"].values()
        ]
        self.assertGreaterEqual(codes.count("OK"), len(codes) - 1)
        self.play_to_win(*self.create_guests("p1", "p2"))
        self.advance_clock(200)
        self.assertTrue(self.factory.is_healthy)
        self._resources.close()

    def test_damage_in_format_2_does_not_stop_the_migration(self):
        self.data = self.directory / "released"
        restore_fixture(FORMAT_2_DIRECTORY, self.data)
        for table, column in (("journal", "keys"), ("sessions", "record"), ("accounts", "record")):
            first_row = f"rowid = (SELECT min(rowid) FROM {table})"
            run_sql(self.data, f"UPDATE {table} SET {column} = x'ff' WHERE {first_row}")
        self.start_server()
        self.successResultOf(self.store.verify_all_rows())
        tables = {row.split()[0] for row in self.store.damage.rows}
        self.assertEqual(tables, {"journal", "sessions", "accounts"})
        self.assertEqual(self.get_suspended_matches(), [])


class BackupTests(SubprocessTestCase):
    def setUp(self):
        super().setUp()
        self.start_server()
        self.ann, self.bob = self.create_guests("ann", "bob")
        self.match = self.start_match("connect4", self.ann, self.bob)

    def restore_backup(self, filename):
        self.process.kill()
        (restored := self.directory / "restored").mkdir()
        subprocess.run(["tar", "-xzf", filename, "-C", restored], cwd=self.directory, check=True)
        self.data = restored
        self.start_server()

    def test_backup_with_data_loss_reports_row_and_keeps_previous_backup(self):
        self.run_cli("admin", "backup", "games.tar.gz")
        intact_backup = (self.directory / "games.tar.gz").read_bytes()
        replace_bytes(self.data, "sessions", "record", b'"bob"', b'"rob"')
        output = self.run_cli("admin", "backup", "--force", "games.tar.gz", status=1)
        self.assertIn("sessions WHERE player = 2", output)
        self.assertEqual((self.directory / "games.tar.gz").read_bytes(), intact_backup)
        self.restore_backup("games.tar.gz.damaged")
        self.assertIn("sessions WHERE player = 2", self.read_log())
        self.resume_session(self.ann).move(self.match, 3)

    def test_backup_without_data_loss_succeeds_and_loads(self):
        replace_bytes(self.data, "journal", "keys", b"[[", b"[x")
        self.run_cli("admin", "backup", "games.tar.gz")
        self.restore_backup("games.tar.gz")
        self.resume_session(self.ann).move(self.match, 3)

    def test_backup_that_does_not_load_is_not_written(self):
        run_sql(self.data, "DROP TABLE ratings")
        self.run_cli("admin", "backup", "games.tar.gz", status=1)
        self.assertEqual(list(self.directory.glob("*games*")), [])
