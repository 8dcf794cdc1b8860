"""The bot process pool, in a server process."""

import os
import signal
import time
from pathlib import Path

from tests.support.cases import SubprocessTestCase
from tests.support.transports import TIMEOUT_SECONDS

GAMES = """\
import os, time
import attrs
from gamesrv.api import Game, action

@attrs.define
class Heap:
    sticks: int

class Nim(Game):
    name = "nim"

    def setup(self):
        self.heap = Heap(7)

    @action
    def move(self, seat, move: int):
        print("a game may print")
        self.heap.sticks -= move
        self.end_turn() if self.heap.sticks else self.declare_winner(seat)

    def legal_moves(self, seat):
        return [take for take in (1, 2, 3) if take <= self.heap.sticks]

    def view(self, seat):
        return {"sticks": self.heap.sticks}

class Stuck(Nim):
    name = "stuck"

    @classmethod
    def bot(cls, name, view, legal, random):
        time.sleep(1000)
"""


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


class BotPoolTests(SubprocessTestCase):
    def setUp(self):
        super().setUp()
        (self.directory / "games.py").write_text(GAMES)
        self.start_server("--game=games.py")
        self.ann = self.create_guest("ann")

    def move_against_bot(self, game, move):
        match = self.create_room(game, self.ann)
        self.ann.expect_ok(f"{match} lobby.bot")
        self.ann.expect_ok(f"{match} lobby.ready")
        self.ann.expect_event("game.start", after=["lobby.update"])
        self.ann.move(match, move)
        return match

    def get_worker_pids(self):
        self.ann.take_events()
        pid = self.process.pid
        return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))

    def wait_for_exit(self, pid):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while is_running(pid):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def test_worker_solves_game_from_file_and_exits_when_server_is_killed(self):
        self.assertEqual(self.get_worker_pids(), [])
        self.move_against_bot("nim", 1)
        self.assertEqual(self.ann.expect_event("game.action")["move"], 2)
        (worker_pid,) = self.get_worker_pids()
        self.process.kill()
        self.wait_for_exit(worker_pid)

    def test_hung_worker_blocks_no_human_match_and_its_exit_causes_random_move(self):
        bob, cy = self.create_guests("bob", "cy")
        self.move_against_bot("stuck", 1)
        self.move_against_bot("nim", 1)
        self.play_moves(self.start_match("connect4", bob, cy), [bob, cy], [0, 1, 0, 1, 0, 1, 0])
        (worker_pid,) = self.get_worker_pids()
        os.kill(worker_pid, signal.SIGKILL)
        self.assertIn(self.ann.expect_event("game.action")["move"], (1, 2, 3))
        self.assertEqual(self.ann.expect_event("game.action")["move"], 2)
        self.assertIn("BotError", self.read_log())

    def test_shutdown_kills_hung_worker_and_match_resumes_after_restart(self):
        match = self.move_against_bot("stuck", 1)
        (worker_pid,) = self.get_worker_pids()
        self.process.terminate()
        self.process.wait(5)
        self.wait_for_exit(worker_pid)
        (self.directory / "games.py").write_text(GAMES.replace("def bot", "def unused"))
        self.start_server("--game=games.py")
        ann = self.resume_session(self.ann)
        if ann.expect_event("game.state")["seq"] == 2:
            ann.expect_event("game.action")
        self.assertEqual(ann.expect_ok(f"{match} game.state")["view"], {"sticks": 4})
