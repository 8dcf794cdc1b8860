"""Page load times in Chromium on loopback: python -m tests.bench.website"""

from functools import partial
from random import Random

from tests.bench.latency import ROOMS_PER_HOST, report
from tests.support.browsers import BrowserTestCase

VISIT_COUNT = 10


class Bench(BrowserTestCase):
    options = ("--rate=0", "--per-address=0")

    def generate_first_visits(self, route, selector):
        """Each has an empty cache."""
        for _ in range(VISIT_COUNT):
            tab = self.open_browser(route="about:blank")
            yield partial(self.load_page, tab, route, selector)
            tab.page.context.close()

    def load_page(self, tab, route, selector):
        tab.open_route(route)
        tab.page.wait_for_function("s => document.querySelector(s)", arg=selector)

    def play_random_chess(self, plies):
        pair, random = [self.create_guest(f"{side}{plies}", views=True) for side in "wb"], Random(1)
        while True:
            match = self.start_match("chess", *pair)
            for ply in range(plies):
                if not (legal := pair[ply % 2].expect_ok(f"{match} game.state")["legal"]):
                    break
                pair[ply % 2].move(match, random.choice(legal))
            else:
                pair[0].expect_ok(f"{match} game.action", type="resign")
                return match

    def run_all(self):
        report("The lobby, empty", self.generate_first_visits("lobby", ".games li"))
        for plies in (20, 400):
            route, selector = (
                f"match/{self.play_random_chess(plies)}",
                f".moves li:nth-child({plies})",
            )
            report(f"A replay of {plies} chess moves", self.generate_first_visits(route, selector))
        for index in range(5000 // ROOMS_PER_HOST):
            host = self.create_guest(f"host{index}")
            for _ in range(ROOMS_PER_HOST):
                self.create_room("connect4", host)
        report("The lobby, with 5,000 rooms", self.generate_first_visits("lobby", ".rooms li"))


if __name__ == "__main__":
    Bench("run_all").debug()
