import sys

from gamesrv.protocol.errors import StartupError
from gamesrv.rules.plugins import load_game_registry
from tests.support.cases import ServerTestCase

NIM = """\
from gamesrv.api import Game, action

class Nim(Game):
    name = "nim"

    @action
    def move(self, seat, move: int):
        self.declare_winner(seat)

    def view(self, seat):
        return {}
"""


class LoadingTests(ServerTestCase):
    def write_game_file(self, source):
        path = self.directory / f"game{len(list(self.directory.iterdir()))}.py"
        path.write_text(source)
        return str(path)

    def test_games_load_from_entry_points_modules_and_files(self):
        specs = [
            self.write_game_file(NIM),
            "tests.support.fixture_games:Dice",
            "gamesrv.games.connect4:Connect4",
        ]
        names = set(load_game_registry(specs).by_name)
        self.assertLessEqual({"battleship", "connect4", "tic-tac-toe", "dice", "nim"}, names)

    def test_file_can_import_sibling_and_be_specified_twice(self):
        self.patch(sys, "path", list(sys.path))
        (self.directory / "nim_rules.py").write_text("STICKS = 21")
        (path := self.directory / "nim_twice.py").write_text(f"import nim_rules\n{NIM}")
        self.assertIn("nim", load_game_registry([str(path), "nim_twice:Nim"]).by_name)

    def test_load_error_names_spec_and_cause(self):
        for spec, expected_text in [
            ("nim", "module:Class"),
            ("no_such_module:Nim", "No module named 'no_such_module'"),
            ("json:Nim", "no attribute 'Nim'"),
            ("json:loads", "not a subclass"),
            ("missing.py", "no such file"),
            (self.write_game_file("x = ("), "SyntaxError"),
            (self.write_game_file("\n1 / 0"), "line 2"),
            (self.write_game_file("raise SystemExit"), "SystemExit"),
            (self.write_game_file("x = 1"), "no subclass"),
            (self.write_game_file(NIM.replace('"nim"', '"Nim Game"')), "needs a name"),
            (self.write_game_file(NIM.replace('"nim"', '"connect4"')), "is taken by connect4"),
            (self.write_game_file(NIM.replace("def view", "def show")), "no view method"),
            (self.write_game_file(NIM.replace("@action", "")), "no @action"),
            (self.write_game_file(NIM.replace("move: int", "move")), "needs a type annotation"),
            (
                self.write_game_file(NIM.replace("move: int", "seq: int")),
                "'seq' in 'move' is reserved",
            ),
            (self.write_game_file(NIM.replace("def move", "def resign")), "'resign' is reserved"),
            (
                self.write_game_file(NIM.replace("def move", "def end_turn")),
                "'end_turn' is reserved",
            ),
            (self.write_game_file(NIM + "    min_players = 3\n"), "min_players <= max_players"),
        ]:
            message = str(self.assertRaises(StartupError, load_game_registry, [spec]))
            self.assertIn(f"cannot load the game {spec}: ", message)
            self.assertIn(expected_text, message)
