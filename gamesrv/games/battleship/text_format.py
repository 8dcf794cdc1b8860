"""Battleship's text interface: renders boards, and parses shots and fleets."""

import re
from typing import Any

import attrs

from gamesrv.api import IllegalMove, Unfinished, draw_grid
from gamesrv.games.battleship.board import BOARD_SIZE, SHIP_LENGTHS, Board, Cell, Ship

COLUMNS = "abcdefghij"
PLACEMENT_HELP = "Type place random, or place each ship by its first cell: place a1 right, b3 down."

_CELL = r"([a-j]) ?(10|[1-9])"
_PLACEMENT_STEP = re.compile(rf"(?:(random|undo)|{_CELL} ?(right|across|down|[rhdv]))\b[ ,]*")


def format_cell(cell: Cell) -> str:
    return f"{COLUMNS[cell[0]]}{cell[1] + 1}"


def render_boards(boards: dict[str, list[str]], seat: int | None) -> str:
    """Render `boards` side by side, with that of `seat` on the left."""
    panels = [
        ["Your sea" if owner == seat else f"{name}'s sea", *_render_board(rows).splitlines()]
        for owner, (name, rows) in enumerate(boards.items())
    ]
    left, right = reversed(panels) if seat == 1 else panels
    lines = [
        f"{left_line:<31} {right_line}" for left_line, right_line in zip(left, right, strict=True)
    ]
    return "\n".join([*lines, "S ship   X hit   o miss"])


def parse_shot(text: str) -> dict[str, Any]:
    regex_match = re.fullmatch(rf"(?:shoot |fire )?{_CELL}", text.lower())
    if regex_match is None:
        raise IllegalMove("A shot is a cell from a1 to j10, such as b7.")
    return {"type": "move", "move": _parse_cell(regex_match[1], regex_match[2])}


def parse_fleet(text: str) -> dict[str, Any]:
    """Parse ships, longest first, from one or more lines. Raises Unfinished if any is missing."""
    ships: list[Ship] = []
    steps = " ".join(re.sub(r"\bplace\b", " ", text.lower()).split())
    if _PLACEMENT_STEP.sub("", steps):
        raise IllegalMove(PLACEMENT_HELP)
    for keyword, column, row, direction in _PLACEMENT_STEP.findall(steps):
        if keyword == "random":
            return {"type": "place", "ships": "random"}
        if keyword == "undo":
            del ships[-1:]
        else:
            ships.append(_create_next_ship(ships, _parse_cell(column, row), direction))
    if len(ships) == len(SHIP_LENGTHS):
        return {"type": "place", "ships": [attrs.asdict(ship) for ship in ships]}
    length = SHIP_LENGTHS[len(ships)]
    raise Unfinished(
        f"{_render_board(_build_partial_board(ships).render_rows(show_ships=True))}\n"
        f"Next is a ship of {length}. Type its first cell and right or down, or undo."
    )


def _create_next_ship(ships: list[Ship], first_cell: Cell, direction: str) -> Ship:
    if len(ships) == len(SHIP_LENGTHS):
        raise IllegalMove("A fleet is only five ships.")
    ship = Ship(*first_cell, SHIP_LENGTHS[len(ships)], "down" if direction[0] in "dv" else "right")
    if error := _build_partial_board(ships).find_placement_error(ship):
        raise IllegalMove(f"A ship of {ship.length} at {format_cell(first_cell)} {error}.")
    return ship


def _build_partial_board(ships: list[Ship]) -> Board:
    board = Board()
    for ship in ships:
        board.add_ship(ship)
    return board


def _parse_cell(column: str, row: str) -> Cell:
    return COLUMNS.index(column), int(row) - 1


def _render_board(rows: list[str]) -> str:
    return draw_grid(rows, top=COLUMNS, side=range(1, BOARD_SIZE + 1))
