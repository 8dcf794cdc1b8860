"""The executor's errors, without a server."""

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.api import Game, LastingGame, action
from gamesrv.model.records import RoomSettings
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.rules.executor import GameExecutor, create_input
from gamesrv.rules.game_types import GameType


class SimpleGame(Game):
    name = "simple"
    how_to_move = "MOVE_HELP"

    @action
    def move(self, seat, move: int):
        self.start_timer("timeout", move)

    def view(self, seat):
        return {}


class TypedGame(SimpleGame):
    how_to_type = "TYPING_HELP"


class PersistentGame(SimpleGame, LastingGame):
    def save(self):
        return None

    def load(self, saved):
        pass


def create_executor(rules):
    settings = RoomSettings(rules.name, {}, invite="")
    return GameExecutor(GameType(rules), ["ann", "bob"], settings, bytes(32))


def apply_action(executor, action_type, **fields):
    return executor.apply_input(create_input(executor.game_type, 0, action_type, fields), 0)


class ExecutorTests(SynchronousTestCase):
    def assert_rejected(self, code, rules, action_type):
        error = self.assertRaises(Refusal, apply_action, create_executor(rules), action_type)
        self.assertIs(error.code, code)
        return error

    def test_how_to_move_is_in_message_if_it_also_applies_to_typed_input(self):
        error = self.assert_rejected(ErrorCode.BAD_DATA, SimpleGame, "move")
        self.assertIn("MOVE_HELP", error.message)
        self.assertEqual(error.hint, "")

    def test_how_to_move_is_hint_if_game_sets_how_to_type(self):
        error = self.assert_rejected(ErrorCode.BAD_DATA, TypedGame, "move")
        self.assertNotIn("MOVE_HELP", error.message)
        self.assertEqual(error.hint, "MOVE_HELP")

    def test_draw_in_persistent_game_names_command_only_in_hint(self):
        error = self.assert_rejected(ErrorCode.NOT_ALLOWED, PersistentGame, "draw")
        self.assertIn("lobby.leave", error.hint)
        self.assertNotIn("lobby.leave", error.message)

    def test_timers_belong_to_one_match(self):
        first, second = create_executor(SimpleGame), create_executor(SimpleGame)
        apply_action(first, "move", move=5)
        self.assertEqual((first.get_next_timer(), second.get_next_timer()), ((5, "timeout"), None))
