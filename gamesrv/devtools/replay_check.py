"""Checks that a match is deterministic, which recovery after a server restart requires."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

from gamesrv.devtools.findings import CheckError, CheckType, Finding
from gamesrv.devtools.recording import MatchRecording
from gamesrv.devtools.simulator import MatchSimulator
from gamesrv.devtools.state_comparison import StepOutput, capture_output, get_differing_keys
from gamesrv.devtools.watchdog import call_hook
from gamesrv.model.journal import JournalEntry
from gamesrv.rules.game_types import GameType
from gamesrv.rules.plugins import get_game_spec, load_games

type MatchRun = tuple[MatchRecording, list[StepOutput]]

# Each PYTHONHASHSEED gives a set of strings a different iteration order.
HASH_SEEDS = ("1", "2", "3")

_TIME_FUNCTIONS = frozenset(
    {"datetime.now", "datetime.today", "datetime.utcnow", "date.today"}
    | {"time", "time_ns", "monotonic", "monotonic_ns", "perf_counter", "perf_counter_ns"}
    | {"process_time", "process_time_ns", "localtime", "gmtime"}
)
_ADVICE = "Use self.random and start_timer, and keep all state on self."


def check_replay(
    game_type: GameType, recording: MatchRecording, outputs: list[StepOutput]
) -> Finding | None:
    """Replay `recording` in this process, and compare the result with `outputs`."""
    # Calls to time functions are traced, since two runs in the same hour may give equal outputs.
    time_calls: list[str] = []
    replayed_outputs = _replay_steps(game_type, recording, time_calls)
    for step_count, expected_output in enumerate(outputs):
        difference = _compare_next_output(expected_output, replayed_outputs)
        if time_calls:
            detail = f"It calls {time_calls[0]}. {_ADVICE}"
            return _create_finding("current time", detail, recording, step_count)
        if difference:
            detail = f"A replay of the same actions changes {difference}. {_ADVICE}"
            return _create_finding("randomness or shared state", detail, recording, step_count)
    step_count = len(outputs) - 1
    final_output = _replay_without_views(game_type, recording, step_count)
    if step_count > 0 and (difference := _compare_next_output(outputs[-1], final_output)):
        detail = (
            f"A replay that computes no views changes {difference}. "
            "view and legal_moves must not modify state."
        )
        return _create_finding("view has side effects", detail, recording, step_count)
    return None


def check_replay_in_subprocess(game_type: GameType, runs: Sequence[MatchRun]) -> Finding | None:
    """Replay `runs` in new processes, as a restart does, and return the shortest finding."""
    spec = get_game_spec(game_type.rules)
    if "<locals>" in spec or spec.startswith("__main__:"):
        return None
    request = pickle.dumps((spec, game_type.name, runs))
    findings = []
    for hash_seed in HASH_SEEDS:
        env = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-m", __name__]
        process = subprocess.run(command, input=request, env=env, capture_output=True)
        if process.returncode:
            last_line = process.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            recording = MatchRecording(runs[0][0].config)
            return Finding(CheckType.CRASH, "in a new process", last_line, recording)
        findings += pickle.loads(process.stdout)
    return min(findings, key=lambda finding: len(finding.recording.steps), default=None)


def _replay_steps(
    game_type: GameType, recording: MatchRecording, time_calls: list[str]
) -> Iterator[StepOutput]:
    with _trace_time_calls(game_type, time_calls):
        simulator = MatchSimulator(game_type, recording.config)
    yield _capture_with_views(simulator, simulator.entries)
    for step in recording.steps:
        with _trace_time_calls(game_type, time_calls):
            entries = simulator.apply_step(step)
        yield _capture_with_views(simulator, entries)


def _replay_without_views(
    game_type: GameType, recording: MatchRecording, step_count: int
) -> Iterator[StepOutput]:
    """Yield only the last step's output. Like the server's replay, it computes no other views."""
    simulator = MatchSimulator(game_type, recording.config)
    entries_by_step = [simulator.apply_step(step) for step in recording.steps[:step_count]]
    yield _capture_with_views(simulator, entries_by_step[-1])


def _capture_with_views(simulator: MatchSimulator, entries: list[JournalEntry]) -> StepOutput:
    seats = [None, *range(len(simulator.game.players))]
    return capture_output(simulator, entries, list(map(simulator.get_player_view, seats)))


def _compare_next_output(expected_output: StepOutput, outputs: Iterator[StepOutput]) -> str:
    """Return a description of the first difference, or an empty string."""
    try:
        output = call_hook("a replay", next, outputs, may_be_slow=True)
    except CheckError:
        return "whether the last action is accepted"
    return next(iter(get_differing_keys(expected_output, output)), "")


def _create_finding(
    location: str, detail: str, recording: MatchRecording, step_count: int
) -> Finding:
    prefix = MatchRecording(recording.config, recording.steps[:step_count])
    return Finding(CheckType.REPLAY, location, detail, prefix)


@contextmanager
def _trace_time_calls(game_type: GameType, time_calls: list[str]) -> Iterator[None]:
    """Trace only the game's own package, since a library may read the time for logging."""
    package = game_type.rules.__module__.partition(".")[0]

    def record_call(frame: FrameType, event: str, function: Any) -> None:
        if event != "c_call" or function.__qualname__ not in _TIME_FUNCTIONS:
            return
        if frame.f_globals.get("__name__", "").partition(".")[0] == package:
            location = f"{frame.f_code.co_name}, line {frame.f_lineno}"
            time_calls.append(f"{function.__qualname__}() in {location}")

    if sys.getprofile() is not None:
        yield  # An active profiler could not be restored afterwards.
        return
    sys.setprofile(record_call)
    try:
        yield
    finally:
        sys.setprofile(None)


def _find_first_difference(
    game_type: GameType, recording: MatchRecording, outputs: list[StepOutput]
) -> Finding | None:
    replayed_outputs = _replay_steps(game_type, recording, [])
    for step_count, expected_output in enumerate(outputs):
        if difference := _compare_next_output(expected_output, replayed_outputs):
            detail = (
                f"A replay in a new process changes {difference}. Sort a set of strings "
                "before you use its order, and do not use hash() or id()."
            )
            return _create_finding("after a restart", detail, recording, step_count)
    return None


def main() -> None:
    # Redirect stdout to stderr, so that a game's print() cannot corrupt the reply.
    with os.fdopen(os.dup(1), "wb") as reply_file:
        os.dup2(2, 1)
        spec, name, runs = pickle.load(sys.stdin.buffer)
        game_type = next(game_type for game_type in load_games(spec) if game_type.name == name)
        findings = (_find_first_difference(game_type, *run) for run in runs)
        pickle.dump(list(filter(None, findings)), reply_file)


if __name__ == "__main__":
    main()
