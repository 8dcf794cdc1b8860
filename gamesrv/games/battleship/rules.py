from random import Random
from typing import Any, Literal

from gamesrv.api import Game, IllegalMove, action
from gamesrv.games.battleship import text_format
from gamesrv.games.battleship.board import (
    CELL_SET,
    CELLS,
    SHIP_LENGTHS,
    Board,
    Cell,
    Ship,
    build_board,
)
from gamesrv.games.battleship.bot import find_best_shot


class Battleship(Game):
    """Hide five ships on a 10 by 10 sea, then take turns to shoot at the other's."""

    name = "battleship"
    how_to_move = (
        'First send {"type":"place","ships":"random"}, or list ships of lengths 5, 4, 3, 3 and 2, '
        'each as {"x":0,"y":0,"length":5,"direction":"right"} (or "down"). '
        "Then a move is [x,y], each from 0 to 9."
    )
    how_to_type = f"{text_format.PLACEMENT_HELP} Then shoot at a cell, such as b7."
    board_module = "../boards/battleship.js"
    refuses_cleanly = True

    def setup(self) -> None:
        self.boards = [Board(), Board()]
        self.is_placing = True
        self.turn = [0, 1]

    @action(secret=True)
    def place(self, seat: int, ships: list[Ship] | Literal["random"]) -> None:
        if not self.is_placing:
            raise IllegalMove("The fleets are placed. Now a move is a shot: [x,y].")
        self.boards[seat] = self._create_random_board() if ships == "random" else build_board(ships)
        self.turn.remove(seat)
        if not self.turn:
            self.is_placing = False
            self.turn = [0]

    @action
    def move(self, seat: int, move: Cell) -> dict[str, str]:
        board = self.boards[1 - seat]
        if self.is_placing:
            raise IllegalMove('Place your fleet first: {"type":"place","ships":"random"}.')
        if move not in CELL_SET:
            raise IllegalMove("Both x and y go from 0 to 9.")
        if move in board.shots:
            raise IllegalMove("You have already shot at that cell. Choose another.")
        board.shots.add(move)
        if board.shots.issuperset(board.ships):
            self.declare_winner(seat)
        else:
            self.end_turn()
        if move not in board.ships:
            return {"result": "miss"}
        if not board.ships[move] <= board.shots:
            return {"result": "hit"}
        board.sinking_shots.append(move)
        return {"result": "sunk"}

    def legal_moves(self, seat: int) -> list[Cell]:
        shots = self.boards[1 - seat].shots
        return [] if self.is_placing else [cell for cell in CELLS if cell not in shots]

    def view(self, seat: int | None) -> dict[str, object]:
        is_over = self.outcome is not None
        boards = {
            self.players[owner]: board.render_rows(show_ships=owner == seat or is_over)
            for owner, board in enumerate(self.boards)
        }
        sunk = {self.players[owner]: board.sinking_shots for owner, board in enumerate(self.boards)}
        return {"phase": "placing" if self.is_placing else "shooting", "seas": boards, "sunk": sunk}

    @classmethod
    def bot(cls, name: str, view: Any, legal: list[Any], random: Random) -> dict[str, Any]:
        if view["phase"] == "placing":
            return {"type": "place", "ships": "random"}
        (opponent,) = view["seas"].keys() - {name}
        sunk = [(x, y) for x, y in view["sunk"][opponent]]
        return {"type": "move", "move": find_best_shot(view["seas"][opponent], sunk, random)}

    @classmethod
    def draw_view(cls, view: Any, seat: int | None) -> str:
        return text_format.render_boards(view["seas"], seat)

    @classmethod
    def write_action(cls, action: dict[str, Any]) -> str:
        if action["type"] == "place":
            return "fleet placed"
        result = f", {action['result']}" if "result" in action else ""
        return text_format.format_cell(action["move"]) + result

    @classmethod
    def read_action(cls, text: str, view: Any) -> dict[str, Any]:
        if view["phase"] == "shooting":
            return text_format.parse_shot(text.splitlines()[-1] if text else "")
        if any("S" in row for board in view["seas"].values() for row in board):
            raise IllegalMove("Your fleet is placed. Wait for the other.")
        return text_format.parse_fleet(text)

    def _create_random_board(self) -> Board:
        board = Board()
        unplaced = SHIP_LENGTHS.copy()
        while unplaced:
            x, y = self.random.choice(CELLS)
            ship = Ship(x, y, unplaced[0], self.random.choice(("right", "down")))
            if not board.find_placement_error(ship):
                board.add_ship(ship)
                del unplaced[0]
        return board
