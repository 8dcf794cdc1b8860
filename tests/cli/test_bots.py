"""Bots that run as clients: `gamesrv bot`, and the examples in the docs."""

import signal
import sys
from pathlib import Path

import playwright

from tests.support import search_game
from tests.support.cases import ROOT, SCRIPTS, SubprocessTestCase

EXAMPLES = ROOT / "docs/examples"
NODE = Path(playwright.__file__).parent / "driver/node"


class BotTestCase(SubprocessTestCase):
    def setUp(self):
        super().setUp()
        self.start_server()
        self.tcp, self.ws = (
            f"127.0.0.1:{self.ports['telnet']}",
            f"ws://127.0.0.1:{self.ports['web']}/ws",
        )

    def wait_for_output(self, process, status=0):
        output, _ = process.communicate(timeout=60)
        self.assertEqual(process.returncode, status, output)
        return output


class ExampleTests(BotTestCase):
    def test_example_bots_and_built_in_bot_complete_matches(self):
        bots = [
            self.spawn_process(sys.executable, EXAMPLES / "bot.py", self.tcp),
            self.spawn_process(
                sys.executable, EXAMPLES / "socket_bot.py", *self.get_address("telnet")
            ),
            self.spawn_process(NODE, EXAMPLES / "bot.mjs", self.ws),
            self.spawn_process(
                SCRIPTS / "gamesrv",
                "bot",
                "connect4",
                "--server",
                self.ws,
                "--level=random",
                "--matches=1",
            ),
        ]
        outputs = [self.wait_for_output(bot) for bot in bots]
        self.assertRegex(
            "".join(outputs), r"\AWinners:.*\nWinners:.*\nPlaying .*\nm\d: \w+ against"
        )
        ann = self.create_guest("ann")
        for match in ("m1", "m2"):
            self.assertIn(ann.expect_ok(f"{match} game.state")["result"]["reason"], ("win", "draw"))


class BuiltInBotTests(BotTestCase):
    def test_bot_accepts_challenge_searches_and_resigns_on_sigint(self):
        game = search_game.__file__
        bot = self.spawn_process(
            SCRIPTS / "gamesrv", "bot", game, "--server", self.tcp, "--name=robo", "--wait"
        )
        self.assertEqual(bot.stdout.readline(), "Playing tic-tac-toe as robo\n")
        ann = self.create_guest("ann", views=True)
        ann.expect_ok("lobby.challenge", player="robo", game="chess")
        self.assertIn(
            "declined", ann.expect_event("lobby.closed", after=["lobby.update"])["reason"]
        )
        match = ann.expect_ok("lobby.challenge", player="robo", game="tic-tac-toe")["match"]
        ann.expect_event("game.start", after=["lobby.update"])
        ann.move(match, 0)
        self.assertEqual(ann.expect_event("game.action")["move"], 4)
        ann.move(match, 1)
        self.assertEqual(ann.expect_event("game.action")["move"], 2)
        bot.send_signal(signal.SIGINT)
        self.assertEqual(self.wait_for_output(bot, 130), "")
        self.assertEqual(ann.expect_event("game.action")["type"], "resign")
        self.assertEqual(ann.expect_event("game.over")["reason"], "resign")

    def test_exit_status_distinguishes_rejection_from_unreachable_server(self):
        self.assertIn(
            "token",
            self.run_cli("bot", "chess", "--server", self.tcp, "--token=1-x", status=1),
        )
        self.assertIn(
            "'liars-dice'",
            self.run_cli("bot", EXAMPLES / "liars_dice.py", "--server", self.tcp, status=1),
        )
        self.process.kill()
        self.process.wait()
        self.assertIn(self.tcp, self.run_cli("bot", "chess", "--server", self.tcp, status=3))
