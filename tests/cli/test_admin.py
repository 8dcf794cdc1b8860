"""gamesrv admin, against a server process."""

import csv
import io
import json
import stat

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.cli.admin.csv_files import write_csv
from tests.support.cases import SCRIPTS, SubprocessTestCase


def parse_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


class CsvTests(SynchronousTestCase):
    def test_write_csv_escapes_only_text_that_spreadsheets_would_convert(self):
        ambiguous_cells = [
            "-A1",
            "=1+1",
            "+x",
            "@SUM",
            " =1",
            "\t=1",
            "007",
            "1e5",
            "1-2",
            "TRUE",
            "Mar1",
        ]
        write_csv(file := io.StringIO(), [], [ambiguous_cells, ["ann", "mark", -1, 0.5, None]])
        self.assertEqual(
            list(csv.reader(file.getvalue().splitlines()[1:])),
            [[f"'{cell}" for cell in ambiguous_cells], ["ann", "mark", "-1", "0.5", ""]],
        )


class AdminTestCase(SubprocessTestCase):
    def import_accounts(self, content, *options, status=0):
        (self.directory / "class.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return self.run_cli("admin", "accounts", "class.csv", *options, status=status)


class SocketTests(AdminTestCase):
    def test_socket_has_mode_0600_allows_long_path_and_is_removed_on_exit(self):
        self.data = self.directory / ("deep" * 40) / "data"
        self.assertIn(str(self.data), self.run_cli("admin", "competitions", status=3))
        self.start_server()
        self.restart_server()
        self.assertEqual(stat.S_IMODE((self.data / "admin.sock").stat().st_mode), 0o600)
        self.assertIn("competition 7", self.run_cli("admin", "standings", 7, status=1))
        self.process.terminate()
        self.process.wait()
        self.assertFalse((self.data / "admin.sock").exists())
        self.assertNotIn("Traceback", self.read_log())


class AccountTests(AdminTestCase):
    def setUp(self):
        super().setUp()
        self.start_server("--registration=off")

    def test_accounts_imports_spreadsheet_csv_and_writes_private_token_file(self):
        self.import_accounts(
            '\ufeffEmail, Name ,PASSWORD\r\n"a,b", Zoë ,secret\r\n,,\r\nc,-bob,\r\n',
            "-o",
            "tokens.csv",
        )
        path = self.directory / "tokens.csv"
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        accounts = parse_csv(path.read_text())
        self.assertEqual([row["player"] for row in accounts], ["Zoë", "'-bob"])
        self.assertEqual(
            self.connect().expect_ok("session.login", account_token=accounts[1]["token"])["player"],
            "-bob",
        )
        self.create_guest("zoë", password="secret")
        self.assertNotIn(accounts[1]["token"], self.read_log())
        self.assertIn("File exists", self.import_accounts("cy", "-o", "tokens.csv", status=2))
        self.assertEqual(
            len(parse_csv(self.import_accounts(path.read_bytes() + b"cy\n", "--existing"))), 3
        )

    def test_self_registered_account_requires_explicit_takeover(self):
        self.restart_server()
        registrant = self.create_account("student1")
        output = self.import_accounts("student1\nstudent2\n", "--existing", status=2)
        self.assertRegex(output, r"line 1.*--self-registered")
        self.import_accounts("student1\nstudent2\n", "--existing", "--self-registered=take-over")
        self.assertEqual(registrant.expect_event("session.error")["code"], "BAD_CREDENTIALS")
        login = {"player": "student1", "password": "student1!"}
        self.connect().expect_error("BAD_CREDENTIALS", "session.login", **login)

    def test_accounts_detects_semicolon_and_tab_delimiters(self):
        for name, delimiter in [("ann", ";"), ("bob", "\t")]:
            self.import_accounts(f"Student{delimiter}Password\n{name}{delimiter}a,b\n")
            self.create_guest(name, password="a,b")

    def test_invalid_line_prevents_all_account_creation(self):
        self.import_accounts("ann")
        output = self.import_accounts("bob\nAnn\ncy smith\nBOB\n", status=2)
        self.assertRegex(
            output, r"line 2, 'Ann'.*--existing.*\n.*line 3, 'cy smith'.*\n.*line 4.*line 1\b"
        )
        self.create_guest("bob")
        for content, expected_text in [
            ("dee,eve", "'name'"),
            ("dee\nSmith, Eve", "line 2"),
            ("zoë".encode("latin-1"), "UTF-8"),
            ("name\n", "no names"),
            ('"dee\neve', "line 2"),
        ]:
            self.assertIn(expected_text, self.import_accounts(content, status=2))


class CompetitionTests(AdminTestCase):
    def test_round_robin_survives_crash_and_exports_results(self):
        self.start_server()
        accounts = parse_csv(self.import_accounts("ann\nbob\n-cy\n"))
        server = f"--server=127.0.0.1:{self.ports['telnet']}"
        for row in accounts[:2]:
            bot = self.spawn_process(
                SCRIPTS / "gamesrv",
                "bot",
                "connect4",
                server,
                "--wait",
                "--level=random",
                f"--token={row['token']}",
            )
            bot.stdout.readline()
        self.assertEqual(self.run_cli("admin", "match", "connect4", "ann", "bob"), "m1\n")
        cy = self.connect()
        cy.expect_ok("session.login", account_token=accounts[2]["token"])
        round_robin = self.spawn_process(
            *(SCRIPTS / "gamesrv", "admin", f"--data={self.data}", "round-robin", "connect4"),
            *("--from=class.csv", "--move-seconds=30", "--cycles=2", "--name=Cup"),
        )
        cy.expect_event("game.start", after=["lobby.update"])
        self.restart_server()
        cy = self.connect()
        cy.expect_ok("session.login", account_token=accounts[2]["token"])
        for _ in range(8):
            match = self.wait_for_match(cy)
            cy.expect_ok(f"{match} game.action", type="resign")
        output, _ = round_robin.communicate(timeout=60)
        self.assertRegex(output, r"(?s)Cup: over, 12 of 12 games\n.*\n3 +-cy +0")

        results = parse_csv(self.run_cli("admin", "export", 1))
        self.assertEqual(
            sum(float(row["first_score"]) + float(row["second_score"]) for row in results), 12
        )
        self.assertEqual({row["first"] for row in results}, {"ann", "bob", "'-cy"})
        self.run_cli("admin", "export", 1, "games", "-o", "games.jsonl")
        games = list(map(json.loads, (self.directory / "games.jsonl").read_text().splitlines()))
        self.assertEqual(
            [game["events"][-1]["data"]["reason"] for game in games],
            [row["reason"] for row in results],
        )
        actions = parse_csv(self.run_cli("admin", "export", 1, "games"))
        self.assertEqual(len(actions), sum(len(game["events"]) - 2 for game in games))

    def wait_for_match(self, client):
        while not (matches := client.expect_ok("session.who", player="-cy")["matches"]):
            client.expect_event(
                "game.start", after=("lobby.update", "game.state", "game.action", "game.over")
            )
        return matches[0]
