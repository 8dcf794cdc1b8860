import pickle
from copy import deepcopy
from math import inf
from random import Random

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.games.battleship import Battleship
from gamesrv.model.journal import ActionInput
from gamesrv.rules.game_types import GameRegistry
from gamesrv.rules.plugins import load_game_registry, load_games
from tests.support.bot_evaluation import choose_action, create_executor, play_against_random
from tests.support.cases import SAMPLE_GAMES, FakeClockTestCase
from tests.support.fixture_games import Pig


class StrengthTests(SynchronousTestCase):
    """A few seeded games. tests/bench/bots.py plays hundreds."""

    def setUp(self):
        self.catalog, self.random = load_game_registry(SAMPLE_GAMES), Random(1)

    def play_matches(self, game, count):
        return [
            play_against_random(self.catalog, game, index % 2, self.random)
            for index in range(count)
        ]

    def test_tic_tac_toe_bot_never_loses_with_zero_time_budget(self):
        self.assertGreater(self.explore_game_tree(self.catalog, max_seconds=0), 300)

    def test_tree_search_never_loses_tic_tac_toe(self):
        catalog = GameRegistry(load_games("tests.support.search_game:MctsTicTacToe"))
        self.assertFalse(catalog.by_name["tic-tac-toe"].has_own_bot)
        self.assertGreater(self.explore_game_tree(catalog, max_seconds=inf), 500)

    def explore_game_tree(self, catalog, max_seconds):
        """Check that the bot loses against no move sequence. Return the position count."""
        visited = set()

        def explore_position(executor, bot_seat):
            game = executor.game
            if game.outcome:
                self.assertNotIn(1 - bot_seat, game.outcome.winners)
            elif (bot_seat, *game.cells) not in visited:
                visited.add((bot_seat, *game.cells))
                seat = game.turn[0]
                actions = [
                    ActionInput(seat, "move", {"move": move}) for move in game.legal_moves(seat)
                ]
                if seat == bot_seat:
                    actions = [choose_action(catalog, executor, "strong", self.random, max_seconds)]
                for action in actions:
                    successor = deepcopy(executor, {id(executor.game_type): executor.game_type})
                    successor.apply_input(action, at=0)
                    explore_position(successor, bot_seat)

        for bot_seat in (0, 1):
            explore_position(create_executor(catalog, "tic-tac-toe", self.random), bot_seat)
        return len(visited)

    def test_strong_bot_beats_random_at_connect4(self):
        self.assertEqual(self.play_matches("connect4", 20), ["win"] * 20)

    def test_strong_bot_beats_random_at_reversi(self):
        self.assertEqual(self.play_matches("reversi", 2), ["win"] * 2)

    def test_strong_bot_beats_random_at_battleship(self):
        self.assertEqual(self.play_matches("battleship", 10), ["win"] * 10)

    def test_strong_bot_beats_random_at_chess(self):
        self.assertEqual(self.play_matches("chess", 2), ["win"] * 2)

    def test_strong_bot_usually_beats_random_at_a_dice_game(self):
        self.assertGreaterEqual(self.play_matches("pig", 20).count("win"), 15)


class BotTests(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.ann = self.create_guest("ann")
        self.move_requests = []

    def request_move(self, move_request, opponent):
        self.move_requests.append(move_request)
        return super().request_move(move_request, opponent)

    def start_bot_match(self, game, *levels, **settings):
        self.match = self.create_room(game, self.ann, **settings)
        self.action_command = f"{self.match} game.action"
        for level in levels:
            self.ann.expect_ok(f"{self.match} lobby.bot", level=level)
        self.ann.expect_ok(f"{self.match} lobby.start")

    def get_state(self):
        return self.ann.expect_ok(f"{self.match} game.state")

    def test_every_board_game_can_be_finished_against_a_bot(self):
        random = Random(1)
        for game in ("tic-tac-toe", "connect4", "battleship", "reversi", "chess"):
            self.start_bot_match(game, "random")
            if game == "battleship":
                self.ann.expect_ok(self.action_command, type="place", ships="random")
            while (state := self.get_state())["status"] == "playing":
                self.ann.move(self.match, random.choice(state["legal"]))
            self.assertIn(state["result"]["reason"], ("win", "draw"))

    def test_bot_is_ready_uniquely_named_and_kickable(self):
        match = self.create_room("pig", self.ann)
        self.ann.expect_ok("lobby.ready")
        self.assertEqual(self.ann.expect_ok(f"{match} lobby.bot"), {"player": "bot:strong"})
        self.ann.expect_ok(f"{match} lobby.kick", player="bot:strong")
        for _ in range(2):
            self.ann.expect_ok(f"{match} lobby.bot", level="random")
        self.assertEqual(
            self.ann.expect_event("game.start", after=("lobby.update",))["players"],
            ["ann", "bot:random", "bot:random:2"],
        )
        self.assertEqual(self.ann.expect_ok("session.who"), {"players": ["ann"]})

    def test_bot_levels_depend_on_legal_moves_and_hidden_state(self):
        self.patch(Pig, "shows_all", False)
        self.patch(Pig, "setup", lambda game: game.random.random())
        self.start_server()
        ann = self.resume_session(self.ann)
        levels = {game["game"]: game["bots"] for game in ann.expect_ok("lobby.games")["games"]}
        all_levels = ["random", "strong"]
        expected = {
            "connect4": all_levels,
            "battleship": all_levels,
            "pig": ["random"],
            "dice": [],
            "table": [],
        }
        self.assertEqual({game: levels[game] for game in expected}, expected)
        ann.expect_error("NOT_ALLOWED", f"{self.create_room('dice', ann)} lobby.bot")
        ann.expect_error("BAD_DATA", f"{self.create_room('pig', ann)} lobby.bot", level="strong")

    def test_search_is_disabled_once_randomness_may_be_hidden(self):
        self.patch(Pig, "shows_all", False)
        self.start_bot_match("pig", "strong")
        if self.ann.move(self.match, "roll")["turn"] == ["ann"]:
            self.ann.move(self.match, "hold")
        self.assertNotIn("bot:strong", self.get_state()["turn"])
        self.assertEqual(self.move_requests, [])

    def test_move_request_excludes_seed_and_opponents_fleet(self):
        self.start_bot_match("pig", "strong")
        seed = self.room_registry.by_id[self.match].match.seed
        self.ann.move(self.match, "hold")
        self.assertNotIn(seed, pickle.dumps(self.move_requests[0]))
        self.start_bot_match("battleship", "strong")
        self.ann.expect_ok(self.action_command, type="place", ships="random")
        self.ann.move(self.match, [0, 0])
        move_request = self.move_requests[-1]
        self.assertEqual(
            (move_request.position, move_request.view["seas"]["ann"]), (None, ["." * 10] * 10)
        )

    def test_bot_plays_fallback_move_at_half_its_time_and_discards_late_result(self):
        pending_work = self.defer_thread_work()
        self.start_bot_match("connect4", "strong", clock={"move_seconds": 2})
        self.ann.move(self.match, 3)
        self.assertEqual(self.move_requests[0].max_seconds, 0.5)
        self.advance_clock(1)
        self.ann.move(self.match, 3)
        pending_work.pop(0)()
        self.assertEqual((self.get_state()["turn"], self.get_state()["seq"]), (["bot:strong"], 4))

    def test_stale_bot_move_is_discarded_and_recomputed(self):
        pending_work = self.defer_thread_work()
        self.start_bot_match("connect4", "strong")
        self.ann.move(self.match, 3)
        self.ann.expect_ok(self.action_command, type="draw")
        pending_work.pop(0)()
        self.assertEqual(self.get_state()["seq"], 3)
        pending_work.pop()()
        self.assertEqual((self.get_state()["seq"], self.get_state()["turn"]), (4, ["ann"]))

    def test_failing_bot_plays_fallback_move_or_resigns(self):
        self.start_bot_match("battleship", "strong")
        self.ann.expect_ok(self.action_command, type="place", ships="random")
        for x, bot in enumerate([lambda *_: 1 / 0, lambda *_: {"type": "move"}, lambda *_: {}]):
            self.patch(Battleship, "bot", bot)
            self.ann.move(self.match, [x, 0])
            self.assertEqual(self.get_state()["turn"], ["ann"])
        self.assertEqual(len(self.flushLoggedErrors(ZeroDivisionError)), 1)
        self.start_bot_match("battleship", "strong")
        self.assertEqual(self.get_state()["result"]["reason"], "resign")

    def test_rooms_with_bots_survive_restart(self):
        waiting = self.create_room("connect4", self.ann)
        self.ann.expect_ok(f"{waiting} lobby.bot")
        self.defer_thread_work()
        self.start_bot_match("connect4", "strong")
        self.ann.move(self.match, 3)
        self.slow_work = None
        self.start_server()
        self.ann = self.resume_session(self.ann)
        self.assertEqual((self.get_state()["seq"], self.get_state()["turn"]), (3, ["ann"]))
        self.ann.expect_ok(f"{waiting} lobby.ready")
        self.ann.expect_event("game.start", after=("lobby.update", "game.state"))

    def test_rematch_with_bot_starts_immediately_with_seats_rotated(self):
        self.start_bot_match("connect4", "random")
        self.ann.expect_ok(self.action_command, type="resign")
        self.match = self.ann.expect_ok(f"{self.match} lobby.rematch")["match"]
        self.assertEqual(
            (self.get_state()["players"], self.get_state()["seq"]), (["bot:random", "ann"], 2)
        )

    def test_rooms_close_when_only_bots_remain(self):
        self.defer_thread_work()
        self.start_bot_match("pig", "strong", "strong")
        self.ann.expect_ok(f"{self.create_room('connect4', self.ann)} lobby.bot")
        self.ann.expect_ok("session.logout")
        self.assertEqual(self.room_registry.by_id, {})
