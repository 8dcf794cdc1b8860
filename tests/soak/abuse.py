"""Move latency under the default limits, while abusive clients load the server."""

import re
import resource
import statistics
import sys
import time
from itertools import cycle

from tests.soak.player_pair import PlayerPair
from tests.soak.scenario import Scenario
from tests.support.cases import ROOT, SubprocessTestCase
from tests.support.tls import issue_certificate

BEHAVIOURS = (
    "flood_lines",
    "send_unterminated_lines",
    "never_read",
    "stall_handshake",
    "guess_passwords",
    "reconnect_continuously",
)
MEMORY_LIMIT_BYTES = 512 << 20
MOVE_INTERVAL_SECONDS = 0.005


def limit_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))


class Abuse(Scenario, SubprocessTestCase):
    def run_full_length(self):
        self.run_phases(
            [(), *((behaviour,) for behaviour in BEHAVIOURS), BEHAVIOURS],
            connection_count=500,
            seconds=15,
        )

    def run_phases(self, phases, connection_count, seconds):
        issue_certificate(self.directory)
        tls = "--web=tls:0", "--certificate=chain.pem", "--private-key=key.pem"
        self.launch_server(
            self.build_command(
                *tls, "--web=0", "--telnet=0", "--text=0", "--metrics=0", f"--data={self.data}"
            ),
            preexec_fn=limit_memory,
        )
        self.scrape_metrics()
        tls_port = re.search(r"wss://127.0.0.1:(\d+)", self.read_log())[1]
        pairs = [PlayerPair(self, index) for index in range(10)]
        for index in range(10):
            self.connect().expect_ok("session.register", player=f"victim{index}", password="right")
        for behaviours in phases:
            ports = self.ports["telnet"], self.ports["web"], tls_port
            latencies = self.measure_moves(
                pairs, seconds, behaviours and (*ports, connection_count, seconds, *behaviours)
            )
            p99 = statistics.quantiles(latencies, n=100, method="inclusive")[98]
            label = (
                "all simultaneously"
                if len(behaviours) > 1
                else "".join(behaviours).replace("_", " ") or "baseline"
            )
            median, maximum = statistics.median(latencies), max(latencies)
            summary = f"median {median:4.1f} ms, p99 {p99:4.1f} ms, max {maximum:3.0f} ms"
            self.report(f"{label:26} {len(latencies):5} moves: {summary}", p99 < 50)
        for pair in pairs:
            pair.check_stored_history()
        metrics = self.scrape_metrics()
        limits = {key[1]: int(count) for key, count in metrics.items() if key[0] == "limits_total"}
        # On a busy machine, a few connections may not reach the limit on failed logins.
        login_limits = {"failed-logins"} if connection_count >= 100 else set()
        self.assertLessEqual({"rate", "line", *login_limits}, set(limits))
        self.assertNotRegex(self.read_log(), "Traceback|MemoryError")
        self.assertLess(len(self.read_log().splitlines()), 200)
        self.report(f"Limits hit: {limits}")
        self.report(f"Peak memory: {self.get_memory_megabytes('VmHWM')} MB")
        self.report(f"Log lines: {len(self.read_log().splitlines())}")

    def measure_moves(self, pairs, seconds, arguments):
        process = None
        if arguments:
            process = self.spawn_process(
                sys.executable, ROOT / "tests/soak/abusive_clients.py", *arguments
            )
            self.assertEqual(process.stdout.readline(), "Started\n")
        end, latencies = time.monotonic() + seconds, []
        for pair in cycle(pairs):
            if time.monotonic() > end and len(latencies) > 1:
                break
            if (duration := pair.play_step()) is not None:
                latencies.append(1000 * duration)
            time.sleep(MOVE_INTERVAL_SECONDS)
        if process:
            output, _ = process.communicate(timeout=60)
            self.assertEqual(process.returncode, 0, output)
        return latencies
