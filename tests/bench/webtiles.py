"""Times round trips over Webtiles: python -m tests.bench.webtiles.

Set GAMESRV_CRAWL to include the real game.
"""

import os
from functools import partial
from itertools import islice

from tests.bench.latency import DRAWN_GAME, report
from tests.webtiles.cases import WebtilesTestCase
from tests.webtiles.dcss_api_scenarios import CRAWL_ID


def send_and_wait(client, text, *expected, **fields):
    client.send("input", text=text)
    client.wait_for_message(*expected, **fields)


class WebtilesBenchmark(WebtilesTestCase):
    def generate_moves(self):
        clients = [self.create_client().register(name) for name in ("ann", "bob")]
        while True:
            for client in clients:
                client.play("tic-tac-toe")
            for ply, move in enumerate(DRAWN_GAME):
                yield partial(
                    send_and_wait,
                    clients[ply % 2],
                    f"{move + 1}\r",
                    "map",
                    seq=ply + 2 + (ply == 8),
                )
            for client in clients:
                client.wait_for_message("set_game_links")

    def time_crawl(self, label):
        player = self.create_client().register("cy")
        player.send("set_rc", game_id=CRAWL_ID, contents="combo = MiBe.hand axe\nshow_more = false")

        def start_game():
            player.play(CRAWL_ID)
            player.wait_for_message("input_mode", mode=1)

        def generate_starts():
            for _ in range(10):
                player.send("go_lobby")
                player.wait_for_message("go_lobby")
                yield start_game

        start_game()
        report(f"Continuing {label}", generate_starts())
        report(
            f"A key to {label}",
            [partial(send_and_wait, player, "\x1b", "input_mode", mode=1)] * 1000,
        )

    def run_all(self):
        self.start_fake_crawl_server("--rate=0")
        report("A move", islice(self.generate_moves(), 3000))
        self.time_crawl("fake crawl")
        if binary := os.environ.get("GAMESRV_CRAWL"):
            self.data = self.directory / "real"
            self.start_crawl_server(binary, "--rate=0", directories=[])
            self.time_crawl("crawl")


if __name__ == "__main__":
    WebtilesBenchmark("run_all").debug()
