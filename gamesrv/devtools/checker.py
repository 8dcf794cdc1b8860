"""Checks a game with seeded random matches, and shrinks each finding to a short reproduction."""

from collections.abc import Callable
from random import Random

import attrs

from gamesrv.devtools.checked_match import CheckedMatch
from gamesrv.devtools.findings import STEP_LIMIT_KEY, CheckError, CheckType, Finding
from gamesrv.devtools.fuzzer import MatchFuzzer
from gamesrv.devtools.recording import MatchConfig, create_match_config
from gamesrv.devtools.replay_check import MatchRun, check_replay, check_replay_in_subprocess
from gamesrv.devtools.shrinker import Shrinker, rerun_recording
from gamesrv.devtools.value_generator import generate_options
from gamesrv.devtools.watchdog import TIMEOUT_SUFFIX
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.game_types import GameType

DEFAULT_MATCH_COUNT = 200
DEFAULT_STEP_COUNT = 10_000
BOT_MATCH_COUNT = 20
SUBPROCESS_REPLAY_STEP_COUNT = 1000


@attrs.frozen(kw_only=True)
class CheckOptions:
    match_count: int | None = None
    """None plays until DEFAULT_MATCH_COUNT or DEFAULT_STEP_COUNT is reached."""
    seed: int = 0
    player_count: int | None = None
    """None varies it between matches."""
    game_options: JsonObject = attrs.Factory(dict)
    """If empty, they vary between matches."""


@attrs.define
class CheckReport:
    match_count: int = 0
    step_count: int = 0
    findings: list[Finding] = attrs.Factory(list)


def check_game(
    game_type: GameType,
    options: CheckOptions,
    on_progress: Callable[[float], object] = lambda fraction: None,
) -> CheckReport:
    """`on_progress` receives the completed fraction. Raises Refusal if `options` are invalid."""
    report, findings = CheckReport(), list[Finding]()
    passed_runs: list[MatchRun] = []
    while (fraction := _get_progress(report, options)) < 1:
        on_progress(fraction)
        random = Random(options.seed + report.match_count)
        config = _generate_config(game_type, options, report.match_count, random)
        match = CheckedMatch(game_type, config)
        if finding := _fuzz_match(match, random, uses_bot=report.match_count < BOT_MATCH_COUNT):
            findings.append(finding)
        elif report.step_count < SUBPROCESS_REPLAY_STEP_COUNT or not passed_runs:
            passed_runs.append((match.recording, match.outputs))
        report.match_count += 1
        report.step_count += len(match.recording.steps)
        if finding and _is_slow_to_reproduce(finding):
            break
    findings.sort(key=lambda finding: len(finding.recording.steps))
    shortest_by_key = {finding.key: finding for finding in reversed(findings)}
    report.findings = [
        _shrink_finding(game_type, finding) for finding in reversed(shortest_by_key.values())
    ]
    if passed_runs and all(finding.check is not CheckType.REPLAY for finding in findings):
        report.findings += filter(None, [check_replay_in_subprocess(game_type, passed_runs)])
    on_progress(1)
    return report


def _get_progress(report: CheckReport, options: CheckOptions) -> float:
    if options.match_count is not None:
        return report.match_count / options.match_count
    return max(report.match_count / DEFAULT_MATCH_COUNT, report.step_count / DEFAULT_STEP_COUNT)


def _generate_config(
    game_type: GameType, options: CheckOptions, match_index: int, random: Random
) -> MatchConfig:
    rules, game_options = game_type.rules, options.game_options
    player_count = options.player_count or random.randint(rules.min_players, rules.max_players)
    if match_index % 2 and not game_options:
        game_options = generate_options(game_type, random)
    return create_match_config(game_type, player_count, game_options, options.seed + match_index)


def _fuzz_match(match: CheckedMatch, random: Random, uses_bot: bool) -> Finding | None:
    finding = None
    try:
        MatchFuzzer(match, random, uses_bot).play_match()
    except CheckError as error:
        finding = error.create_finding(match.recording)
        if finding.check is CheckType.SLOW and not _is_timeout(finding):
            return finding if _is_consistently_slow(match.game_type, finding) else None
    # Nondeterminism takes precedence, since it makes any other finding unreproducible.
    return check_replay(match.game_type, match.recording, match.outputs) or finding


def _is_consistently_slow(game_type: GameType, finding: Finding) -> bool:
    """Rerun twice, since on a busy machine any single call can be slow."""
    reruns = (rerun_recording(game_type, finding.recording)[0] for _ in range(2))
    return all(rerun and rerun.key == finding.key for rerun in reruns)


def _is_timeout(finding: Finding) -> bool:
    return finding.check is CheckType.SLOW and finding.location.endswith(TIMEOUT_SUFFIX)


def _is_slow_to_reproduce(finding: Finding) -> bool:
    return finding.check in (CheckType.SLOW, CheckType.UNPLAYABLE) or finding.key == STEP_LIMIT_KEY


def _shrink_finding(game_type: GameType, finding: Finding) -> Finding:
    is_unplayable = finding.check is CheckType.UNPLAYABLE
    if is_unplayable or _is_timeout(finding) or finding.key == STEP_LIMIT_KEY:
        return finding
    return Shrinker(game_type, finding).find_shortest()
