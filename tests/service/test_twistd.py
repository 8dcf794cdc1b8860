"""Starting and stopping the real process."""

import contextlib
import os
import resource
import signal
import socket
import subprocess
import time

from websockets.sync.client import connect

from tests.support.cases import ANY_PORTS, SCRIPTS, SubprocessTestCase
from tests.support.client import ConnectionClosedError


class StartupTests(SubprocessTestCase):
    def get_startup_error(self, *options, runner=("twistd", "--nodaemon", "--pidfile=")):
        """Return the one-line error with which the server exits."""
        command = [SCRIPTS / runner[0], *runner[1:], "gamesrv", f"--data={self.data}", *options]
        result = subprocess.run(
            command, cwd=self.directory, capture_output=True, text=True, timeout=30
        )
        self.assertEqual(result.returncode, 1, result)
        self.assertRegex(result.stderr, r"\Agamesrv: [^\n]+\n\Z")
        self.assertNotIn("Traceback", result.stdout)
        return result.stderr

    def test_log_shows_addresses_that_a_standard_client_can_use(self):
        self.start_server()
        self.assertIn(f"telnet 127.0.0.1 {self.ports['telnet']}\n", self.read_log())
        url = f"ws://127.0.0.1:{self.ports['web']}/ws"
        self.assertIn(f"{url};", self.read_log())
        self.assertIn(f"open http://127.0.0.1:{self.ports['web']}/\n", self.read_log())
        self.assertIn(f"telnet 127.0.0.1 {self.ports['text']}\n", self.read_log())
        with connect(url, proxy=None) as websocket:
            self.assertIn("session.welcome", websocket.recv())
            websocket.send("PING")
            self.assertEqual(websocket.recv(), "PONG")

    def test_twist_starts_server(self):
        self.launch_server([SCRIPTS / "twist", "gamesrv", *ANY_PORTS])
        self.create_guest("ann")
        self.assertTrue((self.directory / "gamesrv-data").is_dir())

    def test_daemon_serves_and_stops_cleanly(self):
        command = [SCRIPTS / "twistd", "gamesrv", *ANY_PORTS]
        subprocess.run(command, cwd=self.directory, check=True, timeout=30)
        pid_file, self.log_file = self.directory / "twistd.pid", self.directory / "twistd.log"
        try:
            self.wait_for_ports()
            self.create_guest("ann", "ws").expect_ok(
                "lobby.create", game="connect4", password="uses a thread"
            )
        finally:
            os.kill(int(pid_file.read_text()), signal.SIGTERM)
            while pid_file.exists():
                time.sleep(0.02)
        self.assertNotIn("Traceback", self.read_log())

    def test_port_in_use_is_one_line_error_under_each_runner(self):
        with socket.create_server(("127.0.0.1", 0)) as busy:
            port = busy.getsockname()[1]
            for runner in (["twistd", "--nodaemon"], ["twistd"], ["twist"]):
                line = self.get_startup_error(
                    "--telnet=0", "--text=0", f"--web={port}", runner=runner
                )
                self.assertIn(f"--web {port}: Address already in use", line)

    def test_invalid_option_is_one_line_error(self):
        for option, cause in [
            ("--rate=fast", "--rate cannot be 'fast'"),
            ("--telnet=70000", "0 to 65535"),
            ("--telnet=localhost", "give a port"),
            ("--telnet=ssl:0:privateKey=missing.pem", "missing.pem"),
            ("--telnet=tls:0", "needs --certificate"),
            ("--trusted-proxy=nginx", "an address or a network"),
            ("--log-format=xml", "expected text or json"),
            ("--telnet=off", "all off"),
            ("--ban=10.0.0.300", "--ban cannot be '10.0.0.300'"),
            ("--origin=example.org", "such as https://example.org"),
            ("--quick-clock=5m", "as in 300+2"),
            ("--quick-clock=chesss=60", "Did you mean chess?"),
            ("--game=missing:Game", "missing:Game"),
        ]:
            other = ["--web=off", "--text=off"] if option.startswith("--telnet") else []
            self.assertIn(cause, self.get_startup_error(option, *other))

    def test_error_after_fork_reaches_terminal(self):
        command = [
            SCRIPTS / "twistd",
            "gamesrv",
            "--web=off",
            "--text=off",
            "--telnet=unix:missing/socket",
        ]
        result = subprocess.run(command, cwd=self.directory, capture_output=True, timeout=30)
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"unix:missing/socket: No such file or directory", result.stderr)
        self.assertNotIn("Traceback", (self.directory / "twistd.log").read_text())

    def test_second_server_on_same_data_is_rejected(self):
        self.start_server()
        self.assertIn("in use by another gamesrv", self.get_startup_error(*ANY_PORTS))
        self.create_guest("ann")


class DescriptorTests(SubprocessTestCase):
    def test_descriptor_limit_rejects_new_clients_and_match_continues(self):
        self.start_server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (124, 124)))
        ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("connect4", ann, bob)
        clients, first_messages = [self.open_client() for _ in range(200)], []
        for client in clients:
            with contextlib.suppress(ConnectionClosedError):
                first_messages.append(client.read_message())
        self.assertEqual(sum(each.command == "session.welcome" for each in first_messages), 50)
        self.assertIn("--max-connections", first_messages[-1].data["reason"])
        self.play_moves(match, [ann, bob], [0, 1, 0, 1, 0, 1, 0])
        self.assertEqual(bob.expect_event("game.over", after=("game.action",))["winners"], ["ann"])
        self.assertLess(len(self.read_log()), 2000)
