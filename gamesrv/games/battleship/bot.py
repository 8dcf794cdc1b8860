"""Shot selection, using only a client's view of the opponent's board."""

from collections import Counter
from random import Random

from gamesrv.games.battleship.board import CELL_SET, CELLS, SHIP_LENGTHS, Cell, Ship

# The weight of a placement is multiplied by this for each hit that it covers.
HIT_WEIGHT = 30


def find_best_shot(rows: list[str], sunk: list[Cell], random: Random) -> Cell:
    """Return the untried cell with the highest total weight of possible ship placements."""
    hits = {(x, y) for x, y in CELLS if rows[y][x] == "X"}
    for cell in sunk:
        hits -= _guess_sunk_ship(cell, hits)
    untried = {(x, y) for x, y in CELLS if rows[y][x] == "."}
    possible = hits | untried
    weights: Counter[Cell] = Counter()
    for cells in _PLACEMENTS:
        if cells <= possible:
            weights.update(dict.fromkeys(cells, HIT_WEIGHT ** len(cells & hits)))
    return max(sorted(untried), key=lambda cell: (weights[cell], random.random()))


def _guess_sunk_ship(last_hit: Cell, hits: set[Cell]) -> set[Cell]:
    """Return the longest line of `hits` through `last_hit`, the shot that sank a ship."""
    lines = [cells for cells in _PLACEMENTS if last_hit in cells and cells <= hits]
    return max(lines, key=len, default={last_hit})


_SHIPS = [
    Ship(x, y, length, direction)
    for x, y in CELLS
    for length in SHIP_LENGTHS
    for direction in ("right", "down")
]
_PLACEMENTS = [ship.get_cells() for ship in _SHIPS if ship.get_cells() <= CELL_SET]
