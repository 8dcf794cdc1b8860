"""A match's elapsed time, and the inputs that it causes: the game's timers, and timeouts."""

from collections.abc import Callable
from math import inf

from gamesrv.core.matches.journal import Journal
from gamesrv.core.scheduler import Scheduler, Timer
from gamesrv.model.journal import DropOutInput, TimerInput, decode_entry
from gamesrv.rules.executor import GameExecutor


class MatchTimer:
    """Has one timer, which is only ever moved earlier, since firing early costs little."""

    __slots__ = (
        "_due",
        "_move_timeout",
        "_next_timeout_check",
        "_not_before",
        "_paused_time",
        "_scheduler",
        "_start_time",
        "_timer",
    )

    def __init__(self, scheduler: Scheduler, move_timeout: float) -> None:
        """`move_timeout` limits each move in a match that has no time control."""
        self._scheduler = scheduler
        self._start_time = scheduler.get_time()
        self._timer: Timer | None = None
        self._due = inf
        self._paused_time: float | None = None
        self._not_before = 0.0
        self._move_timeout = self._next_timeout_check = move_timeout

    @property
    def is_paused(self) -> bool:
        return self._paused_time is not None

    def get_time(self) -> float:
        """Return the seconds since the start of the match, to the millisecond."""
        if self._paused_time is not None:
            return self._paused_time
        # round() is slower.
        return int((self._scheduler.get_time() - self._start_time) * 1000.0 + 0.5) / 1000

    def resume_from(self, match_time: float) -> None:
        self._start_time, self._paused_time = self._scheduler.get_time() - match_time, None
        self._next_timeout_check = max(self._next_timeout_check, match_time)

    def pause(self) -> None:
        """Stop the clocks and timers. Moves are still accepted, and take no time."""
        self._paused_time = self.get_time()
        self.cancel()

    def postpone_inputs(self, seconds: float) -> None:
        self._not_before = self.get_time() + seconds

    def schedule_callback(self, executor: GameExecutor, callback: Callable[[], None]) -> None:
        """Have `callback` called when an input may be due. It must call `take_due_input`."""
        if self._paused_time is not None:
            return
        clock_deadlines = executor.clocks.get_deadlines().values() if executor.clocks else ()
        due = min([self._next_timeout_check, *executor.deadlines.values(), *clock_deadlines])
        if (due := max(due, self._not_before)) < self._due:
            self.cancel()
            self._timer, self._due = self._scheduler.call_at(self._start_time + due, callback), due

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer, self._due = None, inf

    def take_due_input(
        self, executor: GameExecutor, journal: Journal
    ) -> TimerInput | DropOutInput | None:
        now = max(self.get_time(), self._due)
        self.cancel()
        deadlines = self._get_move_deadlines(executor, journal, now)
        deadlines |= executor.clocks.get_deadlines() if executor.clocks else {}
        first_deadline = min(deadlines.values(), default=inf)
        due, name = executor.get_next_timer() or (inf, "")
        if due <= min(now, first_deadline):
            return TimerInput(name)
        if first_deadline <= now:
            return DropOutInput(
                [s for s, due in deadlines.items() if due == first_deadline], "timeout"
            )
        return None

    def _get_move_deadlines(
        self, executor: GameExecutor, journal: Journal, now: float
    ) -> dict[int, float]:
        """They are derived from the journal only when one may be due, so a move costs nothing."""
        if now < self._next_timeout_check:
            return {}
        if not executor.game.turn and not executor.deadlines:
            # No seat is in turn, so all are waiting for each other.
            starts = dict.fromkeys(executor.game.remaining, decode_entry(journal.recent[-1]).at)
        else:
            seats = [] if executor.clocks else executor.game.turn
            starts = {seat: _find_move_start(executor, journal, seat) for seat in seats}
        self._next_timeout_check = min(starts.values(), default=now) + self._move_timeout
        return {seat: start + self._move_timeout for seat, start in starts.items()}


def _find_move_start(executor: GameExecutor, journal: Journal, seat: int) -> float:
    """Return the time at which the seat's turn began or, if it has moved since, of that move."""
    name, start_time = executor.game.players[seat], 0.0
    for entry in map(decode_entry, reversed(journal.recent)):
        if name not in entry.data["turn"]:
            break
        start_time = entry.at
        if entry.data.get("player") == name and executor.game_type.is_move(entry.data["type"]):
            break
    return start_time
