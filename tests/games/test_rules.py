"""Compares the rules with published counts and with OpenSpiel's implementations."""

from collections import Counter
from copy import copy
from functools import cache
from random import Random

import pyspiel
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.api import IllegalMove
from gamesrv.games.battleship import Battleship
from gamesrv.games.battleship.board import SHIP_LENGTHS, Ship
from gamesrv.games.chess import Chess
from gamesrv.games.connect4 import Connect4
from gamesrv.games.reversi import Reversi
from gamesrv.games.tictactoe import TicTacToe

PLAYER_NAMES = ["ann", "bob"]


def copy_with_move(game, move):
    successor = copy(game)
    for name, value in vars(game).items():
        setattr(successor, name, copy(value))
    successor.move(game.turn[0], move)
    return successor


def get_returns(game):
    winners = game.outcome.winners
    return [0 if not winners else 1 if seat in winners else -1 for seat in (0, 1)]


class PublishedCountTests(SynchronousTestCase):
    def test_tic_tac_toe_outcome_and_position_counts(self):
        positions = {}

        @cache
        def count_outcomes(cells):
            game = positions[cells]
            if game.outcome:
                return Counter([tuple(game.outcome.winners)])
            return sum(
                (explore_position(copy_with_move(game, move)) for move in game.legal_moves(0)),
                Counter(),
            )

        def explore_position(game):
            positions[tuple(game.cells)] = game
            return count_outcomes(tuple(game.cells))

        results = explore_position(TicTacToe(PLAYER_NAMES))
        self.assertEqual(results, {(0,): 131_184, (1,): 77_904, (): 46_080})
        self.assertEqual((results.total(), len(positions)), (255_168, 5478))

    def test_connect4_position_counts_by_ply(self):
        """OEIS A212693."""
        level = [Connect4(PLAYER_NAMES)]
        for count in (7, 49, 238, 1120, 4263, 16_422):
            successor = (
                copy_with_move(game, move) for game in level for move in game.legal_moves(0)
            )
            level = list({game.board: game for game in successor}.values())
            self.assertEqual(len(level), count)

    def test_reversi_perft_counts(self):
        """Aart Bik's published counts, in which a pass is a ply. Passes first occur at ply 9."""
        counts = Counter()

        def count_moves(game, ply):
            moves = game.legal_moves(game.turn[0])
            counts[ply] += len(moves)
            for move in moves if ply < 9 else ():
                successor = Reversi.__new__(Reversi)
                vars(successor).update(vars(game), discs=game.discs.copy())
                if "passed" in successor.move(game.turn[0], move):
                    counts[ply + 1] += 1
                else:
                    count_moves(successor, ply + 1)

        # The four first moves are equivalent by symmetry.
        count_moves(copy_with_move(Reversi(PLAYER_NAMES), "d3"), 2)
        published = [12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288]
        self.assertEqual([4 * counts[ply] for ply in range(2, 10)], published)

    def test_chess_perft_counts(self):
        level = [Chess(PLAYER_NAMES)]
        for count in (20, 400, 8902):
            level = [copy_with_move(game, move) for game in level for move in game.legal_moves(0)]
            self.assertEqual(len(level), count)


class OracleTests(SynchronousTestCase):
    def compare_with_oracle(self, game_class, oracle_name, game_count, move_count):
        random, results = Random(1), set()
        for _ in range(game_count):
            game, state = (
                game_class(PLAYER_NAMES),
                pyspiel.load_game(oracle_name).new_initial_state(),
            )
            while not state.is_terminal():
                seat, legal = state.current_player(), state.legal_actions()
                self.assertEqual((game.outcome, game.turn), (None, [seat]))
                self.assertEqual(game.legal_moves(seat), legal)
                for illegal in {-1, *range(move_count + 1)} - set(legal):
                    self.assertRaises(IllegalMove, game.move, seat, illegal)
                move = random.choice(legal)
                game.move(seat, move)
                state.apply_action(move)
            self.assertEqual(get_returns(game), state.returns())
            self.assertEqual(game.view(None)["board"], str(state).upper().split())
            results.add(tuple(state.returns()))
        self.assertEqual(len(results), 3, "expected a win for each seat and a draw")

    def test_tic_tac_toe_matches_open_spiel(self):
        self.compare_with_oracle(TicTacToe, "tic_tac_toe", game_count=200, move_count=9)

    def test_connect4_matches_open_spiel(self):
        self.compare_with_oracle(Connect4, "connect_four", game_count=2000, move_count=7)

    def test_reversi_matches_open_spiel(self):
        random, passes = Random(1), 0
        for _ in range(200):
            game, state = Reversi(PLAYER_NAMES), pyspiel.load_game("othello").new_initial_state()
            while not state.is_terminal():
                seat = state.current_player()
                legal = {
                    state.action_to_string(action_id): action_id
                    for action_id in state.legal_actions()
                }
                self.assertEqual((game.turn, game.legal_moves(seat)), ([seat], list(legal)))
                move = random.choice(list(legal))
                event_fields = game.move(seat, move)
                state.apply_action(legal[move])
                must_pass = state.legal_actions() == [64]
                self.assertEqual(
                    event_fields.get("passed"), PLAYER_NAMES[1 - seat] if must_pass else None
                )
                if must_pass:
                    passes += 1
                    state.apply_action(64)
            self.assertEqual(get_returns(game), state.returns())
            rows = [row[2:17].replace(" ", "") for row in str(state).splitlines()[2:10]]
            self.assertEqual(game.view(None)["board"], [r.upper().replace("-", ".") for r in rows])
        self.assertGreater(passes, 20)

    def test_chess_matches_open_spiel(self):
        random, endings = Random(1), set()
        for _ in range(25):
            game, state = Chess(PLAYER_NAMES), pyspiel.load_game("chess").new_initial_state()
            while not state.is_terminal() and not game.outcome:
                legal = state.legal_actions()
                self.assertEqual(len(game.legal_moves(game.turn[0])), len(legal))
                move = random.choice(legal)
                event_fields = game.move(game.turn[0], state.action_to_string(move))
                state.apply_action(move)
                self.assertEqual(game.view(None)["fen"].split()[:3], str(state).split()[:3])
            # OpenSpiel's first player is Black.
            self.assertEqual(
                (state.is_terminal(), get_returns(game)), (True, state.returns()[::-1])
            )
            endings.add(event_fields["ending"])
        self.assertLessEqual({"checkmate", "insufficient material", "fifty moves"}, endings)

    def test_battleship_matches_open_spiel(self):
        random = Random(1)
        oracle = pyspiel.load_game(
            "battleship",
            {"num_shots": 100, "allow_repeated_shots": False, "ship_sizes": "[5;4;3;3;2]"},
        )
        for _ in range(30):
            game, state = Battleship(PLAYER_NAMES), oracle.new_initial_state()
            fleets = [[], []]
            while len(fleets[1]) < len(SHIP_LENGTHS):
                seat, placement = state.current_player(), random.choice(state.legal_actions())
                # Action ids: 0-99 are shots, 100-199 place rightwards, and 200-299 downwards.
                group, y, x = placement // 100, placement // 10 % 10, placement % 10
                length = SHIP_LENGTHS[len(fleets[seat])]
                fleets[seat].append(Ship(x, y, length, "right" if group == 1 else "down"))
                state.apply_action(placement)
            game.place(1, fleets[1])
            game.place(0, fleets[0])
            while not state.is_terminal():
                seat, legal = state.current_player(), state.legal_actions()
                self.assertEqual((game.outcome, game.turn), (None, [seat]))
                self.assertEqual(game.legal_moves(seat), [(n % 10, n // 10) for n in legal])
                shot = random.choice(legal)
                result = game.move(seat, (shot % 10, shot // 10))["result"]
                state.apply_action(shot)
                result_code = state.information_state_string(seat)[-1]
                self.assertEqual(result, {"W": "miss", "H": "hit", "S": "sunk"}[result_code])
            self.assertEqual(game.outcome.winners, (state.returns().index(max(state.returns())),))
