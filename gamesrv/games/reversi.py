from typing import Any

from gamesrv.api import Game, IllegalMove, action, draw_grid

# Each seat's discs are a bitboard: a1 is bit 0, h1 is bit 7, and h8 is bit 63.
SQUARE_NAMES = [column + row for row in "12345678" for column in "abcdefgh"]
SQUARE_BITS = {name: 1 << index for index, name in enumerate(SQUARE_NAMES)}
BOARD_MASK = (1 << 64) - 1
# Horizontal and diagonal lines flip no disc in column a or h. This mask prevents wraparound.
INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
# The shift distance and the mask of each axis.
DIRECTIONS = ((1, INNER_COLUMNS), (7, INNER_COLUMNS), (8, BOARD_MASK), (9, INNER_COLUMNS))


class Reversi(Game):
    """Trap the other's discs between yours to turn them over. Most discs wins."""

    name = "reversi"
    how_to_move = 'A move is a square such as "d3": a column from a to h, and a row from 1 to 8.'
    how_to_type = "Type a square, such as d3."
    sides = "XO"
    board_module = "boards/reversi.js"
    refuses_cleanly = True

    def setup(self) -> None:
        self.discs = [SQUARE_BITS["e4"] | SQUARE_BITS["d5"], SQUARE_BITS["d4"] | SQUARE_BITS["e5"]]
        self.legal_mask = self._compute_legal_mask(0)

    @action
    def move(self, seat: int, move: str) -> dict[str, str]:
        move, opponent = move.strip().lower(), 1 - seat
        if move not in SQUARE_BITS:
            raise IllegalMove(self.how_to_move)
        if not SQUARE_BITS[move] & self.legal_mask:
            choices = ", ".join(self.legal_moves(seat))
            raise IllegalMove(f"A move must be on an empty square and flip a disc. Try: {choices}.")
        flipped = _compute_flips(SQUARE_BITS[move], self.discs[seat], self.discs[opponent])
        self.discs[seat] |= SQUARE_BITS[move] | flipped
        self.discs[opponent] ^= flipped
        if legal_mask := self._compute_legal_mask(opponent):
            self.legal_mask = legal_mask
            self.end_turn()
        elif legal_mask := self._compute_legal_mask(seat):
            self.legal_mask = legal_mask
            return {"move": move, "passed": self.players[opponent]}
        else:
            self.declare_scores([discs.bit_count() for discs in self.discs])
        return {"move": move}

    def legal_moves(self, seat: int) -> list[str]:
        moves, remaining_mask = [], self.legal_mask
        while remaining_mask:
            lowest_bit = remaining_mask & -remaining_mask
            moves.append(SQUARE_NAMES[lowest_bit.bit_length() - 1])
            remaining_mask ^= lowest_bit
        return moves

    def view(self, seat: int | None) -> dict[str, list[str]]:
        x_discs, o_discs = self.discs
        bits = SQUARE_BITS.values()
        marks = "".join("X" if x_discs & bit else "O" if o_discs & bit else "." for bit in bits)
        return {"board": [marks[start : start + 8] for start in range(0, 64, 8)]}

    @classmethod
    def draw_view(cls, view: Any, seat: int | None) -> str:
        marks = "".join(view["board"])
        board = draw_grid(view["board"], top="abcdefgh", side=range(1, 9))
        return f"{board}\nX has {marks.count('X')}, O has {marks.count('O')}"

    @classmethod
    def write_action(cls, action: dict[str, Any]) -> str:
        pass_suffix = f", and {action['passed']} must pass" if "passed" in action else ""
        return f"{action['move']}{pass_suffix}"

    def _compute_legal_mask(self, seat: int) -> int:
        own, opposing, line_ends = self.discs[seat], self.discs[1 - seat], 0
        for distance, mask in DIRECTIONS:
            flippable = opposing & mask
            up, down = own << distance & flippable, own >> distance & flippable
            while up or down:
                up, down = up << distance, down >> distance
                line_ends |= up | down
                up, down = up & flippable, down & flippable
        return line_ends & BOARD_MASK & ~(own | opposing)


def _compute_flips(square: int, own: int, opposing: int) -> int:
    """Return the `opposing` discs that a move on `square` flips. All values are bitboards."""
    flipped = 0
    for distance, mask in DIRECTIONS:
        for shift in (int.__lshift__, int.__rshift__):
            line, next_square = 0, shift(square, distance)
            while next_square & opposing & mask:
                line |= next_square
                next_square = shift(next_square, distance)
            if next_square & own:
                flipped |= line
    return flipped
