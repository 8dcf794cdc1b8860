"""Round trips to a real server, idle and under other load: python -m tests.bench.latency"""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice
from threading import Event

from tests.bench import usc_race
from tests.support.cases import SubprocessTestCase
from tests.usc.usc_client import UscClient

DRAWN_GAME = [0, 1, 2, 4, 3, 5, 7, 6, 8]
ROOMS_PER_HOST = 50


def report(label, calls):
    """`calls` yields functions to time. What it does between them is not counted."""
    durations = []
    for call in calls:
        start_time = time.perf_counter()
        call()
        durations.append(1000 * (time.perf_counter() - start_time))
    p99 = statistics.quantiles(durations, n=100, method="inclusive")[98]
    print(
        f"{label:52} median {statistics.median(durations):6.2f} ms   p99 {p99:6.2f} ms", flush=True
    )


def repeat_request(times, client, command, **data):
    return [lambda: client.expect_ok(command, **data)] * times


class Bench(SubprocessTestCase):
    numbers = count()

    def create_numbered_guest(self, kind=None):
        return self.create_guest(f"p{next(self.numbers)}", kind)

    def generate_moves(self, kind):
        pair = self.create_numbered_guest(kind), self.create_numbered_guest(kind)
        while True:
            match = self.start_match("tic-tac-toe", *pair)
            for ply, move in enumerate(DRAWN_GAME):
                yield lambda client=pair[ply % 2], match=match, move=move: client.move(match, move)

    def generate_typed_moves(self):
        pair = self.create_text_client("ann"), self.create_text_client("bob")
        while True:
            for text_client in pair:
                text_client.send_line("play tic-tac-toe", "tic-tac-toe, ")
            for ply, move in enumerate(DRAWN_GAME):
                pair[ply % 2].read_until("Your turn.")
                yield partial(pair[ply % 2].send_line, str(move + 1), "You: ")
            for text_client in pair:
                text_client.read_until("It is a draw.")

    def time_moves(self, label, kind="ws"):
        report(label, islice(self.generate_moves(kind), 3000))

    def time_moves_while_hashing(self):
        done, owner = Event(), self.create_account("owner")
        report("A password check", repeat_request(20, owner, "session.tokens", password="owner!"))

        def keep_hashing(client):
            while not done.is_set():
                client.expect_ok("session.tokens", player="owner", password="owner!")

        with ThreadPoolExecutor() as pool:
            hashing = [pool.submit(keep_hashing, self.connect()) for _ in range(4)]
            self.time_moves("A move, while 4 clients verify passwords")
            done.set()
            for future in hashing:
                future.result()

    def time_moves_while_bots_compute(self):
        host = self.create_numbered_guest()
        for _ in range(20):
            match = self.create_room("reversi", host)
            host.expect_ok(f"{match} lobby.bot")
            host.expect_ok(f"{match} lobby.ready")
            host.move(match, "d3")
        self.time_moves("A move, while 20 bots are queued")
        host.expect_ok("session.logout")

    def time_lobby(self):
        subscriber, host, room_count = self.create_numbered_guest(), self.create_numbered_guest(), 0
        subscriber.expect_ok("lobby.list", watch=True)
        for target_count in (500, 20_000):
            while room_count < target_count:
                filler = self.create_numbered_guest()
                for _ in range(ROOMS_PER_HOST):
                    self.create_room("connect4", filler)
                subscriber.take_events()
                room_count += ROOMS_PER_HOST
            report(
                f"Creating and leaving a room, among {room_count:,}",
                [lambda: host.expect_ok(f"{self.create_room('connect4', host)} lobby.leave")] * 500,
            )
            report(
                f"A full page of lobby.list, among {room_count:,}",
                repeat_request(100, host, "lobby.list"),
            )

    def time_relay(self):
        sender, listeners = (
            self.create_numbered_guest(),
            [self.create_numbered_guest() for _ in range(200)],
        )
        for listener in listeners:
            listener.expect_ok("lobby.listen", classes=["*"])
        relay = repeat_request(
            200, sender, "lobby.relay", kind="CHESS.select", args=[4, 1], to="all"
        )
        report("A relayed message to 200 listeners", relay)

    def time_scoreboards(self):
        self.wait_for_log("(--usc)")
        self.wait_for_ports()
        host, *others = games = [
            UscClient(self.open_transport("usc")).sign_in("racer") for _ in range(8)
        ]
        room = usc_race.create_room(host)
        for game in others:
            usc_race.join_room(game, room)
        usc_race.start_race(games)
        ticks = (partial(usc_race.exchange_scores, games, time) for time in range(2000))
        report("Eight USC scores, and their scoreboard", ticks)

    def run_all(self):
        self.start_server("--rate=0", "--per-address=0", "--usc=0")
        self.time_moves("A move over telnet", "telnet")
        self.time_moves("A move over WebSocket")
        report(
            "A move typed as text, with its board rendered",
            islice(self.generate_typed_moves(), 3000),
        )
        self.time_moves_while_hashing()
        self.time_moves_while_bots_compute()
        self.time_scoreboards()
        self.time_relay()
        self.time_lobby()


if __name__ == "__main__":
    Bench("run_all").debug()
