from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from gamesrv.api import Game, IllegalMove, action, draw_grid

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
WINNING_LINES = [*ROWS, *zip(*ROWS, strict=True), (0, 4, 8), (2, 4, 6)]
WIN, DRAW, LOSS = 1, 0, -1


class TicTacToe(Game):
    """Get three in a row on a 3 by 3 grid."""

    name = "tic-tac-toe"
    how_to_move = "A move is a cell from 0 to 8, row by row."
    how_to_type = "Type the number of a free cell."
    sides = "XO"
    board_module = "boards/tictactoe.js"

    def setup(self) -> None:
        self.cells = ["."] * 9

    @action
    def move(self, seat: int, move: int) -> None:
        if not 0 <= move <= 8:
            raise IllegalMove("The cells are 0 to 8, row by row.")
        if self.cells[move] != ".":
            raise IllegalMove(f"Cell {move} is taken. Choose an empty one.")
        self.cells[move] = mark = "XO"[seat]
        if _has_winning_line(self.cells, mark):
            self.declare_winner(seat)
        elif "." not in self.cells:
            self.declare_draw()
        else:
            self.end_turn()

    def legal_moves(self, seat: int) -> list[int]:
        return [cell for cell in range(9) if self.cells[cell] == "."]

    def view(self, seat: int | None) -> dict[str, list[str]]:
        return {"board": ["".join(self.cells[cell] for cell in row) for row in ROWS]}

    @classmethod
    def bot(cls, name: str, view: Any, legal: list[Any], random: Random) -> dict[str, Any]:
        """The general search also plays perfectly, but too slowly for the shortest clocks."""
        return {"type": "move", "move": _find_best_cell("".join(view["board"]), random)}

    @classmethod
    def draw_view(cls, view: Any, seat: int | None) -> str:
        marks = "".join(view["board"])
        return draw_grid([[marks[i].replace(".", str(i + 1)) for i in row] for row in ROWS])

    @classmethod
    def write_action(cls, action: dict[str, Any]) -> str:
        return str(action["move"] + 1)


def _has_winning_line(cells: Sequence[str], mark: str) -> bool:
    return any(cells[a] == cells[b] == cells[c] == mark for a, b, c in WINNING_LINES)


def _find_best_cell(cells: str, random: Random) -> int:
    """Return an optimal move. Among those, prefer the one whose replies are worst in total."""
    successors = _get_successors(cells)

    def rank_move(cell: int) -> tuple[int, int, float]:
        position = successors[cell]
        reply_total = sum(map(_evaluate_position, _get_successors(position).values()))
        return _evaluate_position(position), -reply_total, random.random()

    return max(successors, key=rank_move)


def _get_successors(cells: str) -> dict[int, str]:
    """Return the position after each legal move, by cell."""
    mark, opposing_mark = ("X", "O") if cells.count(".") % 2 else ("O", "X")
    if _has_winning_line(cells, opposing_mark):
        return {}
    return {i: cells[:i] + mark + cells[i + 1 :] for i in range(9) if cells[i] == "."}


@cache  # Bounded: the game has 5,478 positions.
def _evaluate_position(cells: str) -> int:
    """Return the minimax value of `cells` for the side that has just moved."""
    if not (successors := _get_successors(cells)):
        return WIN if any(_has_winning_line(cells, mark) for mark in "XO") else DRAW
    value = WIN
    for position in successors.values():
        if (value := min(value, -_evaluate_position(position))) == LOSS:
            break
    return value
