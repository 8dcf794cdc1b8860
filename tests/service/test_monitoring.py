"""The metrics, the log, and gamesrv admin."""

import json
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from twisted.internet.task import Clock
from twisted.logger import Logger
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.service.logs import SanitizingLogObserver
from tests.support.cases import ANY_PORTS, SCRIPTS, SubprocessTestCase


class LogObserverTests(SynchronousTestCase):
    def setUp(self):
        self.events, self.clock = [], Clock()
        self.log = Logger(observer=SanitizingLogObserver(self.events.append, self.clock))

    def test_secrets_control_characters_and_forged_lines_are_removed(self):
        token = "12-XtRGlZJbSWL3OXwIEwIh-UWEMfG0Joe2"
        try:
            raise ValueError(f"{ {'password': 'hunter 2'} } {token} \x1b[2J\x9b\r\n2027 forged")
        except ValueError:
            self.log.failure("It failed")
        (event,) = self.events
        self.assertEqual(
            set(event), {"log_level", "log_namespace", "log_time", "log_format", "text"}
        )
        last_lines = event["text"].split("\n")[-2:]
        self.assertEqual(
            last_lines,
            ["\tbuiltins.ValueError: {'password': ...} ... \\x1b[2J\\x9b\\r", "\t2027 forged"],
        )

    def test_repeated_entries_are_dropped_and_counted_separately(self):
        for number in range(1000):
            self.log.warn("Bad thing {number}", number=number)
        self.log.warn("Another thing")
        self.clock.advance(60)
        self.log.warn("Bad thing {number}", number=1000)
        texts = [event["text"] for event in self.events]
        self.assertEqual(
            texts[29:],
            ["Bad thing 29", "Another thing", "(970 similar entries were dropped) Bad thing 1000"],
        )


class LogTests(SubprocessTestCase):
    def test_every_line_is_json_under_either_runner(self):
        for runner in (["twistd", "--nodaemon", "--pidfile="], ["twist"]):
            options = (
                "--log-format=JSON",
                "--game=tests.support.fixture_games:FailingGame",
                f"--data={self.directory / runner[0]}",
            )
            self.launch_server([SCRIPTS / runner[0], *runner[1:], "gamesrv", *ANY_PORTS, *options])
            ann, bob = self.create_account("ann"), self.create_guest("bob")
            ann.expect_error(
                "INTERNAL",
                f"{self.start_match('faulty', ann, bob)} game.action",
                type="move",
                move="raise",
            )
            self.process.terminate()
            self.process.wait()
            entries = list(map(json.loads, self.read_log().splitlines()))
            self.assertIn(
                "ZeroDivisionError", next(e["text"] for e in entries if e["level"] == "critical")
            )
            self.assertNotRegex(self.read_log(), f"ann!|{ann.token}|{ann.account_token}")

    def test_sigusr1_without_log_file_is_ignored(self):
        self.start_server()
        self.process.send_signal(signal.SIGUSR1)
        self.create_guest("ann")

    def test_unwritable_log_file_is_one_line_error(self):
        command = [SCRIPTS / "twistd", "--logfile=no/log", "gamesrv", *ANY_PORTS]
        result = subprocess.run(
            command, cwd=self.directory, capture_output=True, text=True, timeout=30
        )
        self.assertRegex(result.stderr, r"^gamesrv: cannot write the log no/log: No such .*\n$")


class MetricsTests(SubprocessTestCase):
    def test_full_server_serves_metrics(self):
        self.start_server("--metrics=0", "--max-connections=1")
        self.create_guest("ann")
        self.assertEqual(self.scrape_metrics()["sockets",], 1)

    def test_metrics_reflect_connections_and_commands(self):
        self.start_server("--metrics=0", "--rooms-per-player=1")
        ann, bob, _ = (
            self.create_guest("ann"),
            self.create_guest("bob", "ws"),
            self.create_text_client("cy"),
        )
        match = self.start_match("connect4", ann, bob)
        ann.move(match, 0)
        ann.expect_error("NOT_YOUR_TURN", f"{match} game.action", type="move", move=0)
        ann.expect_error("LIMIT", "lobby.create", game="chess")
        ann.expect_error("UNKNOWN_COMMAND", "made.up")
        while not (metrics := self.scrape_metrics())["reactor_lag_seconds_count",]:
            time.sleep(0.05)
        expected = {
            **{
                ("connections", protocol_name): 1
                for protocol_name in ("telnet", "websocket", "text")
            },
            ("sessions",): 3,
            ("healthy",): 1,
            ("matches", "connect4", "playing"): 1,
            ("matches", "chess", "playing"): 0,
            ("commands_total", "session.login", "OK"): 3,
            ("commands_total", "game.action", "OK"): 1,
            ("commands_total", "game.action", "NOT_YOUR_TURN"): 1,
            ("commands_total", "unknown", "UNKNOWN_COMMAND"): 1,
            ("limits_total", "rooms-per-player"): 1,
        }
        self.assertEqual({key: metrics[key] for key in expected}, expected)
        self.assertGreaterEqual(metrics["commit_seconds_count",], 8)


class AdminTests(SubprocessTestCase):
    def setUp(self):
        super().setUp()
        self.start_server("--rate=0")
        self.ann, self.bob = self.create_account("ann"), self.create_guest("bob")

    def test_admin_commands_print_tables_or_json_and_are_logged(self):
        self.start_match("chess", self.ann, self.bob, private=True, name="[b]Ours")
        self.assertRegex(
            self.run_cli("admin", "who"), r"player +account.*\nann +yes +yes +127.0.0.1 +m1\n"
        )
        self.assertRegex(
            self.run_cli("admin", "matches"), r"m1 +chess +playing .* ann, bob +\[b\]Ours"
        )
        self.assertEqual(json.loads(self.run_cli("admin", "status", "--json"))["playing"], 1)
        self.run_cli("admin", "announce", "Back", "soon")
        self.assertEqual(self.bob.expect_event("session.notice"), {"text": "Back soon"})
        self.bob.expect_ok("lobby.chat", text="spam")
        self.ann.expect_ok("session.report", player="bob", reason="Spam")
        self.assertIn("[lobby] <bob> spam", self.run_cli("admin", "reports"))
        self.assertIn("not text", self.run_cli("admin", "announce", "\udcff", status=2))
        self.assertIn("running on", self.run_cli("admin", "who", "--data=other", status=3))
        self.assertIn("such as 30m", self.run_cli("admin", "ban", "bob", "--for=7", status=2))
        for command in (
            "resolve 1",
            "abort 1",
            "moderator ann",
            "mute bob",
            "unmute bob",
            "kick bob",
            "ban ::1 --for 7D",
        ):
            self.run_cli("admin", *command.split())
        self.assertRegex(self.run_cli("admin", "bans"), r"ban +::1/128 +\d{4}-.* UTC +the operator")
        self.run_cli("admin", "unban", "::1")
        password = self.run_admin("reset-password", "ann")["password"]
        self.create_guest("ann", password=password)
        self.assertEqual(self.read_log().count("By the operator: "), 10)
        self.assertNotIn(password, self.read_log())

    def test_backup_during_play_restores_earlier_moves(self):
        (self.directory / "elsewhere").mkdir()
        (self.data / "maps").symlink_to(self.directory / "elsewhere")
        (self.data / "maps/cave.png").write_bytes(b"cave")
        self.assertIn(
            "inside the data directory", self.run_cli("admin", "backup", self.data / "x", status=2)
        )
        early = self.start_match("connect4", self.ann, self.bob)
        self.ann.move(early, 3)
        with ThreadPoolExecutor() as pool:
            backup = pool.submit(self.run_cli, "admin", "backup", "games.tar.gz")
            while not backup.done():
                self.play_moves(
                    self.start_match("connect4", self.ann, self.bob),
                    [self.ann, self.bob],
                    [0, 1] * 3 + [0],
                )
            backup.result()
        self.assertIn("exists", self.run_cli("admin", "backup", "games.tar.gz", status=2))
        self.assertEqual((self.directory / "games.tar.gz").stat().st_mode & 0o777, 0o600)
        self.process.send_signal(signal.SIGKILL)
        (self.directory / "elsewhere/cave.png").unlink()
        (restored := self.directory / "restored").mkdir()
        subprocess.run(
            ["tar", "-xzf", "games.tar.gz", "-C", restored], cwd=self.directory, check=True
        )
        self.data = restored
        self.start_server()
        self.assertEqual((restored / "maps/cave.png").read_bytes(), b"cave")
        self.assertEqual(self.run_admin("status")["set_aside"], [])
        self.resume_session(self.bob).move(early, 3, after=2)
        self.assertEqual(
            self.create_guest("ann", password="ann!").expect_ok(f"{early} game.state")["seq"], 3
        )
