"""A shallow alpha-beta search on material, since random playouts evaluate chess poorly."""

from math import inf
from random import Random

import chess

SEARCH_PLIES = 2
# Extra plies in which only captures are searched, so that no evaluation is made mid-exchange.
QUIESCENCE_PLIES = 3
MATE_SCORE = 100_000
PIECE_VALUES = {
    chess.PAWN: 100,
    chess.KNIGHT: 300,
    chess.BISHOP: 320,
    chess.ROOK: 500,
    chess.QUEEN: 900,
}
CENTRE_MASK = 0x00003C3C3C3C0000


def find_best_move(board: chess.Board, random: Random) -> chess.Move:
    moves = list(board.legal_moves)
    random.shuffle(moves)
    best_move, best_value = moves[0], -inf
    for move in _order_moves(board, moves):
        value = _evaluate_move(board, move, SEARCH_PLIES, best_value, inf)
        if value > best_value:
            best_move, best_value = move, value
    return best_move


def _evaluate_move(
    board: chess.Board, move: chess.Move, plies: int, alpha: float, beta: float
) -> float:
    board.push(move)
    value = -_search_position(board, plies - 1, -beta, -alpha)
    board.pop()
    return value


def _search_position(board: chess.Board, plies: int, alpha: float, beta: float) -> float:
    """Return the value for the side to move. It is exact only between `alpha` and `beta`."""
    if not any(board.legal_moves):
        return -MATE_SCORE - plies if board.is_check() else 0
    if plies > 0:
        moves = list(board.legal_moves)
    else:
        static_value = _evaluate_side(board, board.turn) - _evaluate_side(board, not board.turn)
        alpha = max(alpha, static_value)
        is_cutoff = alpha >= beta or plies <= -QUIESCENCE_PLIES
        moves = [] if is_cutoff else list(board.generate_legal_captures())
    for move in _order_moves(board, moves):
        alpha = max(alpha, _evaluate_move(board, move, plies, alpha, beta))
        if alpha >= beta:
            break
    return alpha


def _order_moves(board: chess.Board, moves: list[chess.Move]) -> list[chess.Move]:
    """Sort captures first, most valuable victim first, for earlier cutoffs."""
    return sorted(moves, key=lambda move: -(board.piece_type_at(move.to_square) or 0))


def _evaluate_side(board: chess.Board, color: chess.Color) -> float:
    own_mask = board.occupied_co[color]
    material = sum(
        board.pieces_mask(piece_type, color).bit_count() * value
        for piece_type, value in PIECE_VALUES.items()
    )
    ranks = [chess.square_rank(square) for square in chess.scan_forward(board.pawns & own_mask)]
    pawn_advance = sum(ranks) if color == chess.WHITE else 7 * len(ranks) - sum(ranks)
    centre_count = (own_mask & CENTRE_MASK & ~board.kings).bit_count()
    score: float = material + 4 * pawn_advance + 10 * centre_count
    king, opposing_king = board.king(color), board.king(not color)
    if (
        board.occupied_co[not color].bit_count() <= 3 < material / 100
        and king is not None
        and opposing_king is not None
    ):
        # Mating needs the opposing king at the edge, and the kings close together.
        centre_distance = abs(opposing_king % 8 - 3.5) + abs(opposing_king // 8 - 3.5)
        score += 10 * centre_distance - 5 * chess.square_distance(king, opposing_king)
    return score
