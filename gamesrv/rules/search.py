"""The generic strong bot, for games with a move list and no hidden information.

Minimax solves small games and endgames. Monte Carlo tree search (MCTS) plays the other positions.
A position is a pickled Game.
"""

import pickle
from contextlib import suppress
from math import log, sqrt
from random import Random
from time import monotonic
from typing import Any

import attrs

from gamesrv.api import Game
from gamesrv.protocol.wire import normalize_json
from gamesrv.rules.executor import skip_eliminated_seats
from gamesrv.rules.game_types import GameType

WIN, DRAW, LOSS = 1.0, 0.5, 0.0

# Even on a busy machine, this many playouts keep the bot far stronger than random play.
MIN_PLAYOUTS = 200
MAX_PLAYOUTS = 5000
MAX_PLAYOUT_MOVES = 400
EXPLORATION_WEIGHT = 1.0
# Minimax is tried if the estimated number of leaves is at most this. Tic-tac-toe has at most 9!.
MAX_MINIMAX_LEAVES = 400_000
MAX_MINIMAX_POSITIONS = 10_000


class SearchAdapter:
    """The operations that a search needs, for any game."""

    def __init__(self, game_type: GameType, random: Random) -> None:
        self.random = random
        self._move_action = game_type.actions["move"]

    def load_position(self, position: bytes) -> Game:
        """Return a new Game with its own random seed."""
        game: Game = pickle.loads(position)
        game.execution_context.seed = self.random.randbytes(16)
        return game

    def dump_position(self, game: Game) -> bytes:
        game.execution_context.seed = b""
        return pickle.dumps(game)

    def get_moves(self, game: Game, seat: int | None = None) -> list[Any]:
        """`seat` defaults to the first in `turn`. Empty if the game is over or lists no moves."""
        if game.outcome or not game.turn:
            return []
        return game.legal_moves(game.turn[0] if seat is None else seat) or []

    def apply_move(self, game: Game, seat: int, move: Any) -> None:
        if type(move) not in (int, str):
            move = self._move_action.schema.validate_data({"move": normalize_json(move)}).move
        self._move_action.method(game, seat, move)
        if game.out:
            skip_eliminated_seats(game)

    def get_score(self, game: Game, seat: int) -> float:
        if not game.outcome or not game.outcome.winners:
            return DRAW
        return WIN if seat in game.outcome.winners else LOSS


@attrs.define
class _Node:
    """One move in the tree. It has no position, since with randomness a path can have several."""

    seat: int
    move: Any
    visits: int = 0
    score: float = 0.0
    children: dict[str, _Node] = attrs.Factory(dict)


def find_best_move(
    adapter: SearchAdapter, position: bytes, seat: int, seconds: float, max_seconds: float
) -> Any:
    """Search for `seconds`, or for up to `max_seconds` until MIN_PLAYOUTS are complete."""
    start_time = monotonic()
    moves = adapter.get_moves(adapter.load_position(position), seat)
    leaf_count = max(_run_playout(adapter, adapter.load_position(position)) for _ in range(3))
    if leaf_count <= MAX_MINIMAX_LEAVES:
        with suppress(_SearchLimitError, RecursionError):
            moves = _Minimax(adapter, seat, start_time + max_seconds / 2).find_best_moves(position)
    # Among moves with equal minimax values, MCTS prefers those after which an opponent may err.
    root = _Node(seat, None)
    while len(moves) > 1 and root.visits < MAX_PLAYOUTS:
        _run_iteration(adapter, root, adapter.load_position(position), moves)
        if monotonic() - start_time >= (seconds if root.visits >= MIN_PLAYOUTS else max_seconds):
            break
    best = max(root.children.values(), key=lambda node: (node.visits, node.score), default=None)
    return moves[0] if best is None else best.move


def _run_iteration(adapter: SearchAdapter, root: _Node, game: Game, moves: list[Any]) -> None:
    """Select a path that ends in a new node, run a playout, and backpropagate its score."""
    path, seat = [root], root.seat
    while moves:
        node = _select_child(adapter, path[-1], seat, moves)
        path.append(node)
        adapter.apply_move(game, seat, node.move)
        moves = adapter.get_moves(game) if node.visits else []
        seat = game.turn[0] if moves else seat
    _run_playout(adapter, game)
    for node in path:
        node.visits += 1
        node.score += adapter.get_score(game, node.seat)


def _select_child(adapter: SearchAdapter, parent: _Node, seat: int, moves: list[Any]) -> _Node:
    """Expand a random untried move if there is one, and otherwise select by UCB1."""
    moves_by_key = {f"{seat} {move!r}": move for move in moves}
    if untried_keys := [key for key in moves_by_key if key not in parent.children]:
        key = adapter.random.choice(untried_keys)
        node = parent.children[key] = _Node(seat, moves_by_key[key])
        return node
    exploration = EXPLORATION_WEIGHT * sqrt(log(parent.visits))
    return max(
        (parent.children[key] for key in moves_by_key),
        key=lambda node: node.score / node.visits + exploration / sqrt(node.visits),
    )


def _run_playout(adapter: SearchAdapter, game: Game) -> int:
    """Play random moves. Return the product of the branching factors, a leaf count estimate."""
    leaf_count = 1
    for _ in range(MAX_PLAYOUT_MOVES):
        if not (moves := adapter.get_moves(game)):
            break
        leaf_count *= len(moves)
        adapter.apply_move(game, game.turn[0], adapter.random.choice(moves))
    return leaf_count


class _SearchLimitError(Exception):
    """Minimax reached its time or size limit, a random event, or a position with no move list."""


class _Minimax:
    """Assumes that all other seats play against `seat`."""

    def __init__(self, adapter: SearchAdapter, seat: int, deadline: float) -> None:
        self._adapter = adapter
        self._seat = seat
        self._deadline = deadline
        self._values: dict[bytes, float] = {}
        self._position_count = 0

    def find_best_moves(self, position: bytes) -> list[Any]:
        moves = self._adapter.get_moves(self._adapter.load_position(position), self._seat)
        values = [self._evaluate_move(position, self._seat, move) for move in moves]
        return [move for move, value in zip(moves, values, strict=True) if value == max(values)]

    def _evaluate_move(self, position: bytes, seat: int, move: Any) -> float:
        game = self._adapter.load_position(position)
        self._adapter.apply_move(game, seat, move)
        if game.execution_context.random is not None:
            raise _SearchLimitError
        if game.outcome:
            return self._adapter.get_score(game, self._seat)
        position = self._adapter.dump_position(game)
        if position not in self._values:
            self._values[position] = self._evaluate_position(game, position)
        return self._values[position]

    def _evaluate_position(self, game: Game, position: bytes) -> float:
        self._position_count += 1
        moves = self._adapter.get_moves(game)
        is_too_large = self._position_count > MAX_MINIMAX_POSITIONS
        if not moves or is_too_large or monotonic() > self._deadline:
            raise _SearchLimitError
        seat = game.turn[0]
        select, optimum = (max, WIN) if seat == self._seat else (min, LOSS)
        best_value = WIN - optimum
        for move in moves:
            best_value = select(best_value, self._evaluate_move(position, seat, move))
            if best_value == optimum:
                break
        return best_value
