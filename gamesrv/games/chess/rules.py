import re
from random import Random
from typing import Any

import chess

from gamesrv.api import Game, IllegalMove, Transcript, action, draw_grid
from gamesrv.games.chess.engine import find_best_move
from gamesrv.games.chess.pgn import format_pgn

COLORS = [chess.WHITE, chess.BLACK]


class Chess(Game):
    """Standard chess. The first seat is White."""

    name = "chess"
    how_to_move = 'A move is in UCI ("e2e4", "e7e8q") or algebraic notation ("Nf3", "O-O").'
    how_to_type = "Type a move such as e4, Nf3, O-O or e7e8q."
    sides = ("White", "Black")
    board_module = "../boards/chess.js"
    refuses_cleanly = True
    export_format = "pgn"

    def setup(self) -> None:
        self.board = chess.Board()

    @action
    def move(self, seat: int, move: str) -> dict[str, str]:
        parsed_move = self._parse_move(move.strip())
        event_fields = {"move": parsed_move.uci(), "san": self.board.san_and_push(parsed_move)}
        ending = self._detect_ending()
        if ending is None:
            self.end_turn()
            return event_fields
        if ending == "checkmate":
            self.declare_winner(seat)
        else:
            self.declare_draw()
        return event_fields | {"ending": ending}

    def legal_moves(self, seat: int) -> list[str]:
        return [move.uci() for move in self.board.legal_moves]

    def view(self, seat: int | None) -> dict[str, object]:
        return {"fen": self.board.fen(), "board": str(self.board).replace(" ", "").split()}

    def could_win(self, seat: int) -> bool:
        return not self.board.has_insufficient_material(COLORS[seat])

    @classmethod
    def bot(cls, name: str, view: Any, legal: list[Any], random: Random) -> dict[str, Any]:
        return {"type": "move", "move": find_best_move(chess.Board(view["fen"]), random).uci()}

    @classmethod
    def export(cls, transcript: Transcript) -> str:
        return format_pgn(transcript)

    @classmethod
    def draw_view(cls, view: Any, seat: int | None) -> str:
        step = -1 if seat == 1 else 1
        ranks = [rank[::step] for rank in view["board"][::step]]
        board = draw_grid(ranks, top="abcdefgh"[::step], side="87654321"[::step])
        return f"{board}\nWhite is in capitals"

    @classmethod
    def write_action(cls, action: dict[str, Any]) -> str:
        ending = f", {action['ending']}" if "ending" in action else ""
        return f"{action.get('san', action['move'])}{ending}"

    @classmethod
    def read_action(cls, text: str, view: Any) -> dict[str, Any]:
        return {"type": "move", "move": text.replace(" ", "")}

    def _parse_move(self, text: str) -> chess.Move:
        board = self.board
        for notation in _list_candidate_notations(text, board):
            try:
                if move := board.parse_san(notation):  # A null move is falsy.
                    return move
            except chess.AmbiguousMoveError:
                raise IllegalMove(
                    "Two pieces can go there. Say which, as in Nbd2 or b1d2."
                ) from None
            except ValueError:
                continue
        check_hint = " You are in check." if board.is_check() else ""
        raise IllegalMove(f"That is not a legal move here.{check_hint} {self.how_to_move}")

    def _detect_ending(self) -> str | None:
        """Return why the game is over, or None. Claimable draws apply without a claim."""
        board = self.board
        if not any(board.legal_moves):
            return "checkmate" if board.is_check() else "stalemate"
        if board.is_insufficient_material():
            return "insufficient material"
        if board.is_fifty_moves():
            return "fifty moves"
        return "repetition" if board.halfmove_clock >= 8 and board.is_repetition() else None


def _list_candidate_notations(text: str, board: chess.Board) -> list[str]:
    """Normalize the case of `text`, unless it distinguishes bishop (Bxc3) from pawn (bxc3)."""
    if re.match(r"[Oo0]", text):
        return [text.upper()]
    if re.match(r"B[1-8]x?[a-h]", text):
        return [text, text.lower()]  # A bishop on that rank, or upper-case UCI.
    if capture := re.match(r"b(?i:x([ac][1-8]))", text):
        square = chess.parse_square(capture[1].lower())
        pawns = board.attackers(board.turn, square) & board.pawns & chess.BB_FILE_B
        return [text.capitalize() if board.piece_at(square) and not pawns else text.lower()]
    return [text.lower() if re.match(r"(?i:[ac-h]|b[1-8])", text) else text.capitalize()]
