from typing import Literal

import attrs

from gamesrv.api import IllegalMove

BOARD_SIZE = 10
SHIP_LENGTHS = [5, 4, 3, 3, 2]
Cell = tuple[int, int]
CELLS = [(x, y) for y in range(BOARD_SIZE) for x in range(BOARD_SIZE)]
CELL_SET = frozenset(CELLS)


@attrs.frozen
class Ship:
    x: int
    y: int
    length: int
    direction: Literal["right", "down"]

    def get_cells(self) -> set[Cell]:
        if self.direction == "right":
            return {(self.x + step, self.y) for step in range(self.length)}
        return {(self.x, self.y + step) for step in range(self.length)}


@attrs.define
class Board:
    """One player's fleet, and the shots that the opponent has fired at it."""

    ships: dict[Cell, set[Cell]] = attrs.Factory(dict)
    """For each occupied cell, all the cells of its ship."""
    shots: set[Cell] = attrs.Factory(set)
    sinking_shots: list[Cell] = attrs.Factory(list)

    def find_placement_error(self, ship: Ship) -> str | None:
        cells = ship.get_cells()
        if not cells <= CELL_SET:
            return "does not fit on the board"
        return None if cells.isdisjoint(self.ships) else "overlaps another"

    def add_ship(self, ship: Ship) -> None:
        cells = ship.get_cells()
        self.ships.update(dict.fromkeys(cells, cells))

    def render_rows(self, show_ships: bool) -> list[str]:
        marks = dict.fromkeys(self.ships, "S") if show_ships else {}
        marks.update((cell, "X" if cell in self.ships else "o") for cell in self.shots)
        indexes = range(BOARD_SIZE)
        return ["".join([marks.get((x, y), ".") for x in indexes]) for y in indexes]


def build_board(ships: list[Ship]) -> Board:
    """Raises IllegalMove unless `ships` is a complete, validly placed fleet."""
    if sorted((ship.length for ship in ships), reverse=True) != SHIP_LENGTHS:
        raise IllegalMove("A fleet is five ships, of lengths 5, 4, 3, 3 and 2.")
    board = Board()
    for ordinal, ship in enumerate(ships, start=1):
        if error := board.find_placement_error(ship):
            raise IllegalMove(f"Ship {ordinal} (length {ship.length}) {error}.")
        board.add_ship(ship)
    return board
