"""The real process is killed at random moments while both transports play at full speed."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from random import Random

from tests.soak.player_pair import PlayerPair
from tests.soak.scenario import Scenario
from tests.support.cases import SubprocessTestCase

PAIR_COUNT = 8
ROUNDING_SECONDS = 0.01


class Kills(Scenario, SubprocessTestCase):
    def run_full_length(self):
        self.run_with_signals([signal.SIGKILL] * 200 + [signal.SIGTERM] * 5)

    def run_with_signals(self, signals):
        random, max_exit_seconds = Random(1), 0
        self.start_server("--rate=0")
        pairs = [PlayerPair(self, index) for index in range(PAIR_COUNT)]
        for signal_number in signals:
            with ThreadPoolExecutor(PAIR_COUNT) as pool:
                futures = [pool.submit(pair.play_until_disconnected) for pair in pairs]
                time.sleep(random.uniform(0.05, 0.5))
                signal_time = time.monotonic()
                self.process.send_signal(signal_number)
                self.process.wait(10)
                exit_time = time.monotonic()
            max_exit_seconds = max(max_exit_seconds, exit_time - signal_time)
            for future in futures:
                future.result()
            self.assertNotIn("Traceback", self.read_log())
            self.start_server("--rate=0")
            downtime = self.measure_downtime(since=exit_time)
            for pair in pairs:
                pair.resume()
                self.check_clocks(pair, downtime)
                pair.reconcile_state()
        moves, results = map(
            sum, zip(*(pair.check_stored_history() for pair in pairs), strict=True)
        )
        self.assertGreater(moves, 100)
        self.report(
            f"{signals.count(signal.SIGKILL)} kills: none of {moves:,} moves lost or duplicated"
        )
        self.report(
            f"{results:,} results, each stored and rated once; no clock charged for downtime"
        )
        self.report(
            f"The slowest exit after a signal took {max_exit_seconds:.2f} s", max_exit_seconds < 3
        )

    def measure_downtime(self, since):
        """Return the seconds from `since` to the first log line, logged before the store opens."""
        logged = datetime.fromisoformat(self.read_log().split()[0]).timestamp()
        return time.monotonic() - since - (time.time() - logged)

    def check_clocks(self, pair, downtime):
        before = pair.last_clock_sample
        if before and pair.get_state()["turn"]:
            max_elapsed_seconds = time.monotonic() - before[0] - downtime
            self.assertLess(
                pair.last_clock_sample[1] - before[1], max_elapsed_seconds + ROUNDING_SECONDS
            )
