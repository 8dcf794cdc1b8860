"""A game whose own events have the same types as the server's actions and events."""

from gamesrv.api import Game, action

RESERVED_TYPES = ("draw", "resign", "timer", "joined", "dropped_out", "move", "")


class Announcing(Game):
    """Each move announces one event of each reserved type."""

    name = "announcing"

    def setup(self):
        self.move_count = 0

    @action
    def move(self, seat, move: int):
        self.move_count += 1
        for event_type in RESERVED_TYPES:
            self.announce(event_type, cards=1)
        self.end_turn()

    def legal_moves(self, seat):
        return [0]

    def view(self, seat):
        return {"move_count": self.move_count}
