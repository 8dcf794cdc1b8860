"""Start-up when the store loads after the reactor has begun to run."""

import os
import signal
import subprocess
import sys

from tests.support.cases import ANY_PORTS, SubprocessTestCase

SCRIPT = """
import sys
from twisted.internet import reactor, task
from twisted.scripts.twistd import run
from gamesrv.core.engine import Engine
from gamesrv.store.interface import StoreError

start, outcome = Engine.start, sys.argv.pop(1)

async def start_later(engine, store):
    await task.deferLater(reactor, 0.3)
    if outcome == "failure":
        raise StoreError("no connection")
    await start(engine, store)

Engine.start = start_later
run()
"""


class LateStartTests(SubprocessTestCase):
    def run_twistd(self, outcome, *options):
        command = [sys.executable, "-c", SCRIPT, outcome, *options, "gamesrv", *ANY_PORTS]
        return subprocess.run(
            command, cwd=self.directory, capture_output=True, text=True, timeout=60
        )

    def test_daemon_reports_success_once_it_accepts_connections(self):
        self.assertEqual(self.run_twistd("success").returncode, 0)
        self.addCleanup(os.kill, int((self.directory / "twistd.pid").read_text()), signal.SIGKILL)
        self.log_file = self.directory / "twistd.log"
        self.assertIn("Listening on", self.read_log())
        self.wait_for_ports()
        self.create_guest("ann")

    def test_error_reaches_terminal_with_status_1(self):
        for options in (["--nodaemon"], []):
            result = self.run_twistd("failure", "--pidfile=", *options)
            self.assertEqual(result.returncode, 1, result)
            self.assertRegex(result.stderr, "gamesrv: cannot read the database .*: no connection")
            self.assertNotIn("Traceback", result.stdout + result.stderr)
