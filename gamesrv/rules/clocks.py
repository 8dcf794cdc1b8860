"""The players' clocks. They depend only on the journal's timestamps, so a replay restores them."""

from collections.abc import Sequence

from gamesrv.model.records import TimeControl


class Clocks:
    """A clock runs while its seat has the turn. Times are seconds since the match started."""

    __slots__ = ("_control", "_remaining", "_running_seats", "_updated_at")

    def __init__(self, control: TimeControl, seat_count: int, turn: Sequence[int]) -> None:
        self._control = control
        self._remaining = [control.move_seconds or control.seconds or 0.0] * seat_count
        self._running_seats = tuple(turn)
        self._updated_at = 0.0

    def get_remaining_seconds(self, at: float) -> list[float]:
        """Return each seat's remaining seconds at the time `at`."""
        remaining = self._remaining.copy()
        for seat in self._running_seats:
            remaining[seat] = max(0.0, round(remaining[seat] - (at - self._updated_at), 3))
        return remaining

    def apply_input(self, at: float, turn: Sequence[int], moved_seat: int | None) -> None:
        """`turn` is the turn after the input. `moved_seat` is None if the input was not a move."""
        remaining, control = self.get_remaining_seconds(at), self._control
        if control.move_seconds is not None:
            for seat in range(len(remaining)):
                if seat == moved_seat or (seat in turn and seat not in self._running_seats):
                    remaining[seat] = control.move_seconds
        elif moved_seat is not None:
            remaining[moved_seat] = round(remaining[moved_seat] + control.increment, 3)
        self._remaining, self._running_seats, self._updated_at = remaining, tuple(turn), at

    def get_deadlines(self) -> dict[int, float]:
        """Return the time at which each running clock reaches zero, by seat."""
        return {seat: self._updated_at + self._remaining[seat] for seat in self._running_seats}
