from operator import itemgetter
from typing import Any

from gamesrv.api import Game, IllegalMove, action, draw_grid

COLUMN_COUNT, ROW_COUNT = 7, 6
# The board is one string, top row first. A space ends each row, which prevents wraparound.
ROW_STRIDE = COLUMN_COUNT + 1
EMPTY_BOARD = ("." * COLUMN_COUNT + " ") * ROW_COUNT
# The index offset between adjacent cells: horizontal, vertical, and both diagonals.
LINE_STRIDES = (1, ROW_STRIDE, ROW_STRIDE - 1, ROW_STRIDE + 1)
# For each cell, a function that extracts the four lines through it from a board.
LINE_GETTERS = [
    itemgetter(*(slice(cell % stride, None, stride) for stride in LINE_STRIDES))
    for cell in range(len(EMPTY_BOARD))
]


class Connect4(Game):
    """Drop discs into 7 columns of 6, and get four in a row."""

    name = "connect4"
    how_to_move = "A move is a column from 0 to 6."
    how_to_type = "Type a column from 1 to 7."
    sides = "XO"
    board_module = "boards/connect4.js"
    refuses_cleanly = True

    def setup(self) -> None:
        self.board = EMPTY_BOARD

    @action
    def move(self, seat: int, move: int) -> None:
        if not 0 <= move < COLUMN_COUNT:
            raise IllegalMove("The columns are 0 to 6.")
        row = self.board[move::ROW_STRIDE].rfind(".")
        if row < 0:
            raise IllegalMove(f"Column {move} is full. Choose another.")
        cell, mark = row * ROW_STRIDE + move, "XO"[seat]
        self.board = board = self.board[:cell] + mark + self.board[cell + 1 :]
        if mark * 4 in " ".join(LINE_GETTERS[cell](board)):
            self.declare_winner(seat)
        elif "." in board:
            self.end_turn()
        else:
            self.declare_draw()

    def legal_moves(self, seat: int) -> list[int]:
        return [column for column in range(COLUMN_COUNT) if self.board[column] == "."]

    def view(self, seat: int | None) -> dict[str, list[str]]:
        return {"board": self.board.split()}

    @classmethod
    def draw_view(cls, view: Any, seat: int | None) -> str:
        return draw_grid(view["board"], top=range(1, COLUMN_COUNT + 1))

    @classmethod
    def write_action(cls, action: dict[str, Any]) -> str:
        return str(action["move"] + 1)
