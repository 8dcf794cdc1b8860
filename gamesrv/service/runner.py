"""Reports the outcome of start-up to the terminal from which twistd or twist was run."""

import os
import sys
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from typing import Any

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from gamesrv.protocol.errors import StartupError
from gamesrv.util.quoting import escape_text

type RunnerOptions = MutableMapping[str, Any]

# After a fork, twistd's first process waits for "0", or for "1" and a message, on this pipe.
_STATUS_PIPE = "statusPipe"


@contextmanager
def exit_on_startup_error(runner: RunnerOptions | None = None) -> Iterator[None]:
    """Exit with one line, where twistd would print a traceback or a page of usage."""
    try:
        yield
    except StartupError as error:
        line = _format_error(error)
        _write_status((runner or {}).get(_STATUS_PIPE), f"1 {line}")
        sys.exit(line)


def report_startup(reactor: Any, runner: RunnerOptions, started: Deferred[None]) -> None:
    """Exit if `started` fails, now or after the reactor has begun to run."""
    results: list[Failure | None] = []
    started.addBoth(results.append)
    if results:
        with exit_on_startup_error(runner):
            if results[0] is not None:
                results[0].raiseException()
        return
    # Otherwise twistd would report success as soon as startService returns.
    pipe = runner.pop(_STATUS_PIPE, None)

    def report_result(_: object) -> None:
        if (failure := results[0]) is None:
            _write_status(pipe, "0")
            return
        line = _format_error(failure.value)
        _write_status(pipe, f"1 {line}")
        print(line, file=sys.__stderr__, flush=True)
        # The reactor would catch SystemExit, and neither runner takes an exit status from it.
        reactor.addSystemEventTrigger("after", "shutdown", os._exit, 1)
        reactor.callLater(0, reactor.stop)

    started.addCallback(report_result)


def _format_error(error: object) -> str:
    text = str(error) if isinstance(error, StartupError) else repr(error)
    return f"gamesrv: {escape_text(text, 1000)}"


def _write_status(pipe: int | None, status: str) -> None:
    if pipe is not None:
        os.write(pipe, status.encode())
        os.close(pipe)
