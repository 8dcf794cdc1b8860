"""Reduces a finding's recording to fewer steps that trigger the same problem."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

import attrs
from msgspec.structs import replace

from gamesrv.devtools.checked_match import CheckedMatch
from gamesrv.devtools.findings import CheckError, CheckType, Finding
from gamesrv.devtools.recording import MatchRecording
from gamesrv.devtools.replay_check import check_replay
from gamesrv.model.journal import ActionInput, DropOutInput, Input, JoinInput, TimerInput
from gamesrv.rules.game_types import GameType

# The budget is in steps, not seconds, so that a seed gives the same report on any machine.
STEP_BUDGET = 15_000
SLOW_HOOK_STEP_BUDGET = 100


class _BudgetExhaustedError(Exception):
    pass


def rerun_recording(
    game_type: GameType, recording: MatchRecording
) -> tuple[Finding | None, CheckedMatch]:
    """Run `recording` with checks, adapting or skipping each step that has become invalid."""
    match = CheckedMatch(game_type, recording.config)
    try:
        match.start()
        for step in recording.steps:
            if adapted_step := _adapt_step(step, match):
                match.try_step(adapted_step)
        match.check_final_state()
    except CheckError as error:
        return error.create_finding(match.recording), match
    return None, match


class Shrinker:
    def __init__(self, game_type: GameType, finding: Finding) -> None:
        self._game_type = game_type
        self._shortest = finding
        self._budget = SLOW_HOOK_STEP_BUDGET if finding.check is CheckType.SLOW else STEP_BUDGET

    def find_shortest(self) -> Finding:
        with suppress(_BudgetExhaustedError):
            while any(map(self._try_candidate, _generate_deletions(self._shortest_steps))):
                pass
            self._search_shorter_matches()
        return self._shortest

    @property
    def _shortest_steps(self) -> tuple[Input, ...]:
        return self._shortest.recording.steps

    def _try_candidate(self, steps: Sequence[Input]) -> bool:
        """Return whether `steps` gave a shorter finding."""
        previous = self._shortest
        self._run_steps(steps)
        return self._shortest is not previous

    def _search_shorter_matches(self) -> None:
        """Search the legal moves breadth-first, also appending the finding's last step."""
        suffix = self._shortest_steps[-1:]
        prefixes: deque[tuple[Input, ...]] = deque([()])
        while prefixes and len(prefixes[0]) < len(self._shortest_steps):
            prefix = prefixes.popleft()
            if match := self._run_steps(prefix):
                self._run_steps(prefix + suffix)
                for seat in match.simulator.game.turn:
                    for move in match.player_views[seat].get("legal", ()):
                        prefixes.append((*prefix, ActionInput(seat, "move", {"move": move})))

    def _run_steps(self, steps: Sequence[Input]) -> CheckedMatch | None:
        """Return the match, or None if a check failed. Retains a shorter equivalent finding."""
        self._budget -= len(steps) + 1
        if self._budget < 0:
            raise _BudgetExhaustedError
        recording = attrs.evolve(self._shortest.recording, steps=tuple(steps))
        finding, match = rerun_recording(self._game_type, recording)
        if finding is None and self._shortest.check is CheckType.REPLAY:
            finding = check_replay(self._game_type, match.recording, match.outputs)
        if finding is None:
            return match
        is_shorter = len(finding.recording.steps) < len(self._shortest_steps)
        if is_shorter and finding.key == self._shortest.key:
            self._shortest = finding
        return None


def _generate_deletions(steps: Sequence[Input]) -> Iterator[list[Input]]:
    """Yield `steps` with one range deleted, longest first. Sizes 2 and 3 delete a whole round."""
    sizes = [len(steps) >> shift for shift in range(1, len(steps).bit_length())]
    for size in sorted({*sizes, 3, 2, 1}, reverse=True):
        for start in range(0, len(steps) - size + 1, size if size > 3 else 1):
            yield [*steps[:start], *steps[start + size :]]


def _adapt_step(step: Input, match: CheckedMatch) -> Input | None:
    """Reassign a move to the seat that has the turn. Returns None if `step` is now invalid."""
    game = match.simulator.game
    if game.outcome:
        return None
    if isinstance(step, TimerInput):
        return step if step == match.simulator.get_next_timer() else None
    if isinstance(step, DropOutInput | JoinInput):
        return step if match.simulator.is_valid_seat_change(step) else None
    assert isinstance(step, ActionInput)
    if match.game_type.is_move(step.action_type) and game.turn and step.seat not in game.turn:
        return replace(step, seat=game.turn[0])
    return step if step.seat in game.remaining else None
