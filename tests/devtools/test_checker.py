"""Each check detects a game with that defect, and every built-in game passes."""

from twisted.trial.unittest import SynchronousTestCase

from gamesrv import testing
from gamesrv.api import IllegalMove
from gamesrv.devtools import watchdog
from gamesrv.devtools.checker import CheckOptions, check_game
from gamesrv.devtools.findings import STEP_LIMIT_KEY, CheckType
from gamesrv.devtools.shrinker import rerun_recording
from gamesrv.protocol.errors import ErrorCode
from gamesrv.rules.game_types import GameType
from gamesrv.rules.plugins import load_game_registry
from tests.devtools import broken_games as broken
from tests.support import fixture_games


class CheckerTestCase(SynchronousTestCase):
    def setUp(self):
        self.patch(watchdog, "perf_counter", lambda: broken.FAKE_TIME[0])

    def get_findings(self, rules, match_count=20):
        return check_game(GameType(rules), CheckOptions(match_count=match_count)).findings


class BrokenGameTests(CheckerTestCase):
    def assert_finding(self, rules, check, min_step_count, expected_text="", location=None):
        (finding,) = self.get_findings(rules)
        actual = finding.check, len(finding.recording.steps)
        self.assertEqual(actual, (check, min_step_count), str(finding))
        self.assertIn(expected_text, str(finding))
        if location is not None:
            self.assertEqual(finding.location, location)
        return finding

    def test_crash_is_reported_with_reproducing_steps(self):
        finding = self.assert_finding(broken.Crashes, CheckType.CRASH, 3, "ZeroDivisionError")
        self.assertIn('3. p0 {"type":"move","move":3}', str(finding))
        rerun_finding, _ = rerun_recording(GameType(broken.Crashes), finding.recording)
        self.assertEqual(rerun_finding.key, finding.key)

    def test_crash_traceback_has_only_game_frames(self):
        (finding,) = self.get_findings(broken.Crashes)
        self.assertEqual(finding.detail.count('File "'), 2)
        self.assertEqual(finding.detail.count(f'File "{broken.__file__}"'), 2)

    def test_crash_is_found_in_invalid_moves_views_and_timers(self):
        self.assert_finding(broken.CrashesOnInvalidMove, CheckType.CRASH, 1, "IndexError")
        self.assert_finding(broken.CrashesForSpectator, CheckType.CRASH, 0, "self.players[seat]")
        self.assert_finding(broken.CrashesInTimer, CheckType.CRASH, 2, "the timer 'hurry' fires")

    def test_api_usage_error_names_hook_or_value(self):
        self.assert_finding(broken.DrawsNone, CheckType.CRASH, 0, "NoneType", "draw_view")
        self.assert_finding(broken.BotReturnsBareMove, CheckType.CRASH, 0, "not 1", "bot")
        self.assert_finding(broken.ParsesOnlyNumbers, CheckType.CRASH, 0, "in read_action")
        self.assert_finding(broken.DeclaresWinnerByName, CheckType.CRASH, 1, "ValueError: 'p0'")
        self.assert_finding(broken.SetsTurnToInt, CheckType.CRASH, 1, "TypeError: self.turn")

    def test_crash_is_found_in_dropout_with_three_players(self):
        (finding,) = self.get_findings(broken.CrashesOnDropout, 50)
        recording = finding.recording
        self.assertEqual((recording.config.player_count, len(recording.steps)), (3, 1))

    def test_mutation_before_rejection_names_attribute(self):
        check = CheckType.MUTATION_ON_REJECTION
        self.assert_finding(broken.MutatesBeforeRejecting, check, 1, "self.last")
        self.assert_finding(broken.MutatesCyclicObjectBeforeRejecting, check, 1, "self.purse")

    def test_rejected_legal_move_is_reported_with_game_message(self):
        self.assert_finding(
            broken.ListsIllegalMove, CheckType.LEGAL_MOVE_REJECTED, 3, "Add 1 to 3."
        )

    def test_nondeterminism_is_reported_with_its_source(self):
        for rules, step_count, text, location in [
            (broken.UsesGlobalRandom, 2, "self.random", "randomness or shared state"),
            (broken.SharesState, 1, "", "randomness or shared state"),
            (broken.CallsDatetimeNow, 1, "datetime.now() in after_move", "current time"),
            (broken.CallsTime, 0, "time() in setup", "current time"),
            (broken.DependsOnSetOrder, 1, "", "after a restart"),
            (broken.MutatesInView, 1, "", "view has side effects"),
            (broken.IgnoresSavedState, 1, "", "load"),
        ]:
            self.assert_finding(rules, CheckType.REPLAY, step_count, text, location)

    def test_invalid_view_names_type_or_size(self):
        self.assert_finding(broken.ViewContainsSet, CheckType.NOT_JSON, 2, "type set", "view")
        self.assert_finding(broken.ViewIsTooLarge, CheckType.TOO_LARGE, 2, "72,", "view")

    def test_endless_game_is_reported_with_first_ten_steps(self):
        (finding,) = self.get_findings(broken.NeverEnds)
        self.assertEqual(finding.key, STEP_LIMIT_KEY)
        self.assertRegex(str(finding), r"(?s)\AGame does not end.*  10\. [^\n]*\n +\.\.\.\Z")

    def test_turn_without_legal_move_is_reported_as_deadlock(self):
        self.assert_finding(broken.Deadlocks, CheckType.NO_TERMINATION, 2, location="deadlock")

    def test_slow_hook_is_reported_with_duration(self):
        self.assert_finding(broken.HasSlowMove, CheckType.SLOW, 2, "1000 ms", "move")

    def test_infinite_loop_is_interrupted(self):
        self.patch(watchdog, "TIMEOUT_SECONDS", 0.5)
        self.assert_finding(broken.Hangs, CheckType.SLOW, 1, location="move, timed out")

    def test_game_that_rejects_all_generated_actions_fails(self):
        self.assert_finding(broken.RejectsGeneratedMoves, CheckType.UNPLAYABLE, 0, "legal_moves")

    def test_same_seed_gives_same_findings(self):
        self.assertEqual(self.get_findings(broken.Crashes), self.get_findings(broken.Crashes))


class CorrectGameTests(CheckerTestCase):
    def test_built_in_games_pass(self):
        for game_type in load_game_registry(()).by_name.values():
            match_count = 2 if game_type.name in ("chess", "battleship") else 10
            self.assertEqual(self.get_findings(game_type.rules, match_count), [], game_type.name)

    def test_defaultdict_reads_timers_live_actions_and_persistent_games_pass(self):
        for rules in (broken.ReadsDefaultdict, fixture_games.Race, fixture_games.PersistentGameV1):
            self.assertEqual(self.get_findings(rules, 8), [], rules)


class GameCaseTests(CheckerTestCase):
    def test_only_subclasses_get_random_games_test(self):
        class Tests(testing.GameCase):
            game, games = broken.ListsIllegalMove, 20

        error = self.assertRaises(self.failureException, Tests().test_random_games)
        self.assertIn(CheckType.LEGAL_MOVE_REJECTED.capitalize(), str(error))
        self.assertEqual([name for name in dir(testing.GameCase) if name.startswith("test")], [])

    def test_simulator_undoes_rejected_actions_and_applies_timers_and_resignations(self):
        class Tests(testing.GameCase):
            game = fixture_games.Dice

        match = Tests().start(players=3, seconds=5)
        initial_view = match.view(0)
        self.assertRaises(IllegalMove, match.move, "cheat")
        error = self.assertRaises(testing.Refusal, match.act, 1, "move", move="roll")
        self.assertIs(error.code, ErrorCode.NOT_YOUR_TURN)
        error = self.assertRaises(testing.Refusal, match.act, 1, "resign", move="roll")
        self.assertIs(error.code, ErrorCode.BAD_DATA)
        self.assertEqual(match.view(0), initial_view)
        match.wait()
        match.act(1, "resign")
        self.assertEqual(match.game.turn, [2])
        match.move("show")
        self.assertEqual(match.result["ranks"]["p1"], 3)
