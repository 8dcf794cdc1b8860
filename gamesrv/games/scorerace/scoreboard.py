"""Compares scores at equal track times, although clients report them at different moments."""

from collections import defaultdict, deque
from collections.abc import Iterable
from math import inf

MAX_TICKS_PER_SEAT = 128
# A racer who lags by more than both has stalled, as after failing the track, and is skipped.
STALL_TICKS, STALL_MILLISECONDS = 6, 3000


class Scoreboard:
    def __init__(self) -> None:
        self._ticks: dict[int, deque[tuple[int, int]]] = defaultdict(
            lambda: deque(maxlen=MAX_TICKS_PER_SEAT)
        )
        self._last_skip_time = -inf

    def add_tick(self, seat: int, time: int, score: int) -> None:
        self._ticks[seat].append((time, score))

    def remove_seat(self, seat: int) -> None:
        self._ticks.pop(seat, None)

    def is_due(self, seat: int, racing_seats: Iterable[int]) -> bool:
        """Return whether the latest tick of `seat` completes the scoreboard for its time."""
        own_ticks = self._ticks[seat]
        time = own_ticks[-1][0]
        latest_times = (t[-1][0] if (t := self._ticks[other]) else 0 for other in racing_seats)
        lagging_time = max((latest for latest in latest_times if latest < time), default=None)
        if lagging_time is None:
            # A skipped racer who resumes must not move the scoreboard back in time.
            return time >= self._last_skip_time
        has_stalled = len(own_ticks) > STALL_TICKS and own_ticks[-STALL_TICKS - 1][0] > lagging_time
        if is_due := has_stalled and time - lagging_time > STALL_MILLISECONDS:
            self._last_skip_time = time
        return is_due

    def get_score_at(self, time: int, seat: int) -> int:
        ticks = reversed(self._ticks[seat])
        return next((score for tick_time, score in ticks if tick_time <= time), 0)
