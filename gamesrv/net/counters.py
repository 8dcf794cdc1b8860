"""Counters for the metrics. They are plain dicts, which add almost nothing to a move's cost."""

from collections import defaultdict
from collections.abc import Callable

from twisted.logger import Logger

from gamesrv.commands import COMMANDS
from gamesrv.commands.registry import INTERNAL_COMMANDS
from gamesrv.protocol.errors import LimitExceededError, Refusal

log = Logger(namespace="gamesrv.limits")


class MetricCounters:
    def __init__(self) -> None:
        self.successes: dict[str, int] = defaultdict(int)
        """By command."""
        self.errors: dict[tuple[str, str], int] = defaultdict(int)
        """By command and error code."""
        self.limits: dict[str, int] = defaultdict(int)
        self.dropped_frames: dict[str, int] = defaultdict(int)
        """By protocol name, for protocols that have no reply to an invalid frame."""
        self.failed_commits = 0
        self.observe_commit: Callable[[float], object] = lambda seconds: None

    def record_error(self, command: str, error: Refusal) -> None:
        # Clients must not be able to create labels.
        is_known = command in COMMANDS or command in INTERNAL_COMMANDS
        self.errors[command if is_known else "unknown", error.code] += 1
        if isinstance(error, LimitExceededError):
            self.record_limit(error.limit)

    def record_limit(self, limit: str, address: object = None) -> None:
        self.limits[limit] = count = self.limits[limit] + 1
        # Only at powers of two, so that a flood cannot fill the log.
        if count.bit_count() == 1:
            by = f", now by {address}" if address else ""
            log.warn(
                "The limit {limit} has been hit {count} times{by}", limit=limit, count=count, by=by
            )
