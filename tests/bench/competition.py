"""The gamesrv command and the client, on small and large jobs: python -m tests.bench.competition"""

import csv
import random
import sys
import time
from contextlib import contextmanager

from twisted.internet.defer import Deferred, gatherResults

from gamesrv.client import connect, run
from tests.support.cases import SubprocessTestCase


@contextmanager
def print_duration(label):
    start_time = time.perf_counter()
    yield
    print(f"{label:60} {time.perf_counter() - start_time:6.2f} s", flush=True)


async def play_as_bots(address, tokens):
    async def play_turns(client):
        async for turn in client.turns():
            await turn.move(random.choice(turn.legal))

    clients = [await connect(address, account_token=token) for token in tokens]
    print("Connected", flush=True)
    await gatherResults([Deferred.fromCoroutine(play_turns(client)) for client in clients])


class Bench(SubprocessTestCase):
    def create_accounts(self, count):
        (self.directory / f"{count}.csv").write_text(
            "\n".join(f"of{count}-{index}" for index in range(count))
        )
        with print_duration(f"Creating {count:,} accounts"):
            csv_text = self.run_cli("admin", "accounts", f"{count}.csv")
        return [row["token"] for row in csv.DictReader(csv_text.splitlines())]

    def run_round_robin(self, count, *options):
        with print_duration(
            f"A round robin of {count}, {count * (count - 1):,} games {' '.join(options)}"
        ):
            self.run_cli("admin", "round-robin", "connect4", f"--from={count}.csv", *options)

    def run_all(self):
        for game in ("tic-tac-toe", "connect4", "reversi", "battleship", "chess"):
            with print_duration(f"check-game {game}"):
                self.run_cli("check-game", game)
        self.start_server()
        for number, count in enumerate((4, 30), start=1):
            address = f"127.0.0.1:{self.ports['telnet']}"
            self.spawn_process(
                sys.executable, __file__, address, *self.create_accounts(count)
            ).stdout.readline()
            self.run_round_robin(count)
            with print_duration("Exporting its games"):
                self.run_cli("admin", "export", number, "games")
        self.create_accounts(256)
        self.run_round_robin(256, "--wait-seconds=0")
        with print_duration("Exporting its results"):
            self.run_cli("admin", "export", 3, "results")
        self.create_accounts(5000)


if __name__ == "__main__":
    if sys.argv[1:]:
        run(lambda: play_as_bots(sys.argv[1], sys.argv[2:]))
    Bench("run_all").debug()
