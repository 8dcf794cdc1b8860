"""The subcommands for game authors: new-game, try-game and check-game."""

import os
import re
import subprocess
import sys

from gamesrv import __version__
from tests.support.cases import ROOT, SubprocessTestCase

LIARS_DICE = ROOT / "docs/examples/liars_dice.py"


class CommandTests(SubprocessTestCase):
    def test_version_is_printed_and_each_help_has_examples(self):
        self.assertEqual(self.run_cli("--version"), f"gamesrv {__version__}\n")
        for command in ("", "new-game", "try-game", "check-game", "bot", "admin"):
            self.assertRegex(self.run_cli(*command.split(), "--help"), r"Examples?:\n +gamesrv ")

    def test_invalid_arguments_exit_with_status_2_and_name_cause(self):
        (self.directory / "typo.py").write_text("import gamesrv.api\nclas Game\n")
        for arguments, expected_text in [
            ("chek-game", "Did you mean check-game?"),
            ("check-game conect4", "Did you mean connect4?"),
            ("check-game typo.py", "line 2"),
            ("check-game chess --players 3", "for 2 players"),
            (f"try-game {LIARS_DICE} --option dice=9", "'dice' must be <= 5"),
            (f"try-game {LIARS_DICE} --option dise=1", "Did you mean dice?"),
            ("new-game chess", "chess is already"),
            ("new-game ../up", "'../up'"),
            ("new-game new --folder .", "--folder"),
        ]:
            self.assertIn(expected_text, self.run_cli(*arguments.split(), status=2))

    def test_try_game_reproduces_reported_actions(self):
        spec = "tests.devtools.broken_games:Crashes"
        report = self.run_cli("check-game", spec, status=1)
        steps = [line for line in report.splitlines() if '{"type"' in line]
        output = self.run_cli("try-game", spec, typed="\n".join(steps))
        self.assertRegex(output, r"(?s)total: 6.*ZeroDivisionError.*undone")

    def test_try_game_reproduces_reported_timers_and_dropouts(self):
        for game, line in [("CrashesInTimer", "KeyError"), ("CrashesOnDropout", "hands")]:
            report = self.run_cli("check-game", f"tests.devtools.broken_games:{game}", status=1)
            config, steps = re.search(r"(?s)With (.*), after:\n(.*?)\n\n", report).groups()
            output = self.run_cli(
                "try-game", f"tests.devtools.broken_games:{game}", *config.split(), typed=steps
            )
            self.assertIn(line, output)

    def test_try_game_switches_seats_and_hides_secrets_from_spectator(self):
        lines = "\ufeff 2 X 3\r\nas spectator\n9x9\nAS p1\n1x1\nliar\nundo\nbot\nresign\nresign\n"
        output = self.run_cli("try-game", LIARS_DICE, "--players=3", "--seed=1", typed=lines)
        self.assertRegex(output, r"(?s)p0: 2x3.*cannot act.*cannot play '1x1'.*loses a die.*Won by")
        self.assertNotIn("Your cup", output.partition("as spectator")[2].partition("9x9")[0])


class NewGameTests(SubprocessTestCase):
    def test_generated_package_installs_passes_tests_and_is_served(self):
        self.run_cli("new-game", "4 Sticks")
        site = self.directory / "site"
        install = ["pip", "install", "--no-index", "--no-deps", "--no-build-isolation"]
        env = os.environ | {"PYTHONPATH": str(site)}
        for command in ([*install, "--target", site, "."], ["twisted.trial", "tests"]):
            process = subprocess.run(
                [sys.executable, "-m", *command],
                cwd=self.directory / "4-sticks",
                env=env,
                capture_output=True,
            )
            self.assertEqual(process.returncode, 0, process)
        self.assertIn(b"Ran 3 tests", process.stdout)

        self.start_server(env=env)
        ann = self.create_text_client("ann")
        ann.send_line("play 4-sticks bot sticks=6 5+0", "Your turn. (ann 5:00")
        ann.send_line("1", "sticks: 4")
        self.restart_server(env=env)
        cy = self.create_guest("cy", "ws")
        self.assertEqual(cy.expect_ok("m1 game.watch")["view"], {"sticks": 4})
        self.assertEqual(len(cy.expect_ok("m1 game.history", views=True)["events"]), 3)
