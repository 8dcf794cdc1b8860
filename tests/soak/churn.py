"""Connections and matches are opened and closed in every way, and must leak nothing."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

from tests.soak.scenario import Scenario
from tests.support.cases import SubprocessTestCase
from tests.support.client import Client
from tests.support.transports import TIMEOUT_SECONDS, SocketTransport

BATCH_COUNT = 5
THREAD_COUNT = 8
GAUGES = ("connections", "sessions", "matches", "set_aside")


class Churn(Scenario, SubprocessTestCase):
    def run_full_length(self):
        self.run_churn(100_000)

    def run_churn(self, count):
        self.start_server("--metrics=0", "--grace=1")
        memory, pair_count = [], count // 2
        for batch in range(BATCH_COUNT):
            with ThreadPoolExecutor(THREAD_COUNT) as pool:
                list(
                    pool.map(
                        self.run_client_pair,
                        range(
                            batch * pair_count // BATCH_COUNT,
                            (batch + 1) * pair_count // BATCH_COUNT,
                        ),
                    )
                )
            memory.append(self.get_memory_megabytes())
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while nonzero_gauges := {
            key: value for key, value in self.scrape_metrics().items() if key[0] in GAUGES and value
        }:
            self.assertLess(time.monotonic(), deadline, nonzero_gauges)
            time.sleep(0.1)
        metrics = self.scrape_metrics()
        self.assertEqual(metrics["sockets",], 0)
        self.assertLess(metrics["process_open_fds",], 25)
        with closing(sqlite3.connect(self.data / "gamesrv.sqlite3")) as db:
            rows = {
                table: db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
                for table in ("sessions", "rooms", "unseen", "idle_since", "finished")
            }
        self.assertEqual(
            rows, {"sessions": 0, "rooms": 0, "unseen": 0, "idle_since": 0, "finished": count}
        )
        self.assertNotIn("Traceback", self.read_log())
        self.report(f"{count:,} connections and {count:,} matches: every counter returned to zero")
        self.report(f"MB after each fifth: {memory}", memory[-1] <= memory[1] + 5)

    def run_client_pair(self, number):
        """Play two matches. The second ends when its players log out or disconnect permanently."""
        random, pair = Random(number), []
        for side in "ab":
            kind, source = (
                random.choice(["telnet", "ws"]),
                f"127.2.{number >> 8 & 255}.{number % 254 + 1}",
            )
            client = Client(SocketTransport(self.get_address(kind), source=source), kind)
            client.expect_event("session.welcome")
            pair.append(client.login(f"{side}{number}"))
        pair[0].expect_ok("lobby.list", watch=True)
        self.play_moves(self.start_match("tic-tac-toe", *pair), pair, [0, 3, 1, 4, 2])
        match = self.start_match("connect4", *pair, clock={"seconds": 300})
        pair[0].expect_ok(f"{match} lobby.chat", text="Good luck")
        for client in pair:
            if random.random() < 0.5:
                client.expect_ok("session.logout")
            client.close()
