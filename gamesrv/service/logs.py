"""The log, as text or JSON. Secrets, control characters and floods are removed from all events."""

import re
import signal
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from twisted.internet.interfaces import IReactorTime
from twisted.logger import (
    FileLogObserver,
    ILogObserver,
    LegacyLogObserverWrapper,
    LogEvent,
    Logger,
    LogLevel,
    eventAsText,
)
from twisted.python.reflect import namedAny
from zope.interface import implementer

from gamesrv.commands.admin.audit import AUDIT_NAMESPACE
from gamesrv.protocol.errors import StartupError
from gamesrv.protocol.wire import encode
from gamesrv.service.logfile import open_log_file
from gamesrv.util.quoting import escape_text
from gamesrv.util.rate_limiter import RateLimiter

MAX_LINES = 100
MAX_LINE_LENGTH = 1000
REPEAT_BURST = 30
REPEAT_INTERVAL_SECONDS = 60

# The server logs no password or token, but an exception from a game or a library may quote one.
_NAMED_SECRET = re.compile(
    r"""(?i)((?:password|token)['"]? ?[:=] ?)(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
)
_TOKEN = re.compile(
    r"(?<![\w-])(?=[\w-]*[A-Z])(?=[\w-]*[a-z])(?:\d+-)?[\w-]{32}(?![\w-])", re.ASCII
)
_TWISTED_NOTICE = re.compile(
    r".* starting on \S+$|\(.* Port .* Closed\)$|(Starting|Stopping) factory "
)


@implementer(ILogObserver)
class SanitizingLogObserver:
    """Forwards each event as sanitized text, and rate-limits events that have the same format."""

    def __init__(self, observer: Callable[[LogEvent], object], clock: IReactorTime) -> None:
        self._observer = observer
        self._rate_limiter = RateLimiter(clock, REPEAT_BURST, REPEAT_INTERVAL_SECONDS)
        self._dropped: Counter[object] = Counter()

    def __call__(self, event: LogEvent) -> None:
        level, namespace = event.get("log_level", LogLevel.info), event.get("log_namespace", "-")
        if level is LogLevel.debug:
            return
        key = namespace, level, event.get("log_format")
        if namespace != AUDIT_NAMESPACE and self._rate_limiter.get_delay(key):
            self._dropped[key] += 1
            return
        text = sanitize_event(event)
        if _TWISTED_NOTICE.match(text):
            return
        self._rate_limiter.charge(key)
        if dropped_count := self._dropped.pop(key, 0):
            text = f"({dropped_count} similar entries were dropped) {text}"
        fields = {
            "log_level": level,
            "log_namespace": namespace,
            "log_time": event.get("log_time", 0),
        }
        self._observer(fields | {"log_format": "{text}", "text": text})


def sanitize_event(event: LogEvent) -> str:
    """Lines after the first are indented, so that none can forge a separate entry."""
    text = eventAsText(event, includeTimestamp=False, includeSystem=False).rstrip("\n")
    lines = text.split("\n")
    if len(lines) > MAX_LINES:
        lines[1 : -MAX_LINES + 1] = ["..."]
    redacted = (_NAMED_SECRET.sub(r"\1...", line[: 10 * MAX_LINE_LENGTH]) for line in lines)
    return "\n\t".join(escape_text(_TOKEN.sub("...", line), MAX_LINE_LENGTH) for line in redacted)


def format_as_text(event: LogEvent) -> str:
    source = f"{event['log_namespace']}#{event['log_level'].name}"
    return f"{_format_time(event)} [{source}] {event['text']}\n"


def format_as_json(event: LogEvent) -> str:
    fields = {"time": _format_time(event), "level": event["log_level"].name}
    return (
        f"{encode(fields | {'source': event['log_namespace'], 'text': event['text']}).decode()}\n"
    )


def configure_logging(runner: Any, log_format: str) -> Callable[[], SanitizingLogObserver] | None:
    """`runner` holds the options of twistd or twist. For twistd, return its observer factory."""
    format_event = format_as_json if log_format == "json" else format_as_text

    def wrap_observer(observer: Any) -> SanitizingLogObserver:
        from twisted.internet import reactor

        return SanitizingLogObserver(observer, IReactorTime(reactor))

    def create_observer() -> Any:
        if runner["syslog"]:
            from twisted.python.syslog import SyslogObserver

            emit: Any = SyslogObserver(runner["prefix"]).emit
            return LegacyLogObserverWrapper(emit)
        return FileLogObserver(open_log_file(runner), format_event)

    signal.signal(signal.SIGUSR1, signal.SIG_IGN)  # With no file to rotate, it would be fatal.
    if "logger" not in runner:
        runner["fileLogObserverFactory"] = lambda file: wrap_observer(
            FileLogObserver(file, format_event)
        )
        return None
    # twistd would prefer its --logger to the application's observer, and so bypass the wrapper.
    name, runner["logger"] = runner["logger"], None
    try:
        observer_factory = create_observer if name is None else namedAny(name)
    except Exception as error:
        raise StartupError(f"cannot import --logger {name}: {error}") from None
    return lambda: wrap_observer(observer_factory())


def _format_time(event: LogEvent) -> str:
    return datetime.fromtimestamp(event["log_time"], UTC).isoformat(timespec="milliseconds")


def log_hook_error(game_name: str, hook: str) -> None:
    """Log the exception being handled, which a game's text hook raised."""
    Logger(__name__).failure("The game {game} failed in {hook}", game=game_name, hook=hook)
