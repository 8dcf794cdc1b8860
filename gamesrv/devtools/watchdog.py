"""Calls game code, and converts an exception, a slow call or a timeout to a CheckError."""

import signal
from collections.abc import Callable
from time import perf_counter
from typing import Any

from gamesrv.api import IllegalMove, Unfinished
from gamesrv.devtools.findings import CheckError, CheckType
from gamesrv.protocol.errors import Refusal
from gamesrv.rules.game_types import GAME_ERRORS

# A hook blocks the server's reactor while it runs.
SLOW_SECONDS = 0.05
TIMEOUT_SECONDS = 5.0
TIMEOUT_SUFFIX = ", timed out"
REJECTION_ERRORS = (IllegalMove, Refusal, Unfinished)


class _HookTimeoutError(BaseException):
    """Not an Exception, which a loop in the game might catch."""


def call_hook[Result](
    hook: str,
    function: Callable[..., Result],
    *args: Any,
    may_reject: bool = False,
    may_be_slow: bool = False,
) -> Result:
    """`hook` names the call in a finding. With `may_reject`, REJECTION_ERRORS propagate."""
    previous_handler = signal.signal(signal.SIGALRM, _raise_timeout)
    signal.setitimer(signal.ITIMER_REAL, TIMEOUT_SECONDS)
    start_time = perf_counter()
    try:
        result = function(*args)
    except _HookTimeoutError:
        detail = f"It was interrupted after {TIMEOUT_SECONDS:g} seconds."
        raise CheckError(CheckType.SLOW, hook + TIMEOUT_SUFFIX, detail) from None
    except GAME_ERRORS as error:
        if not (may_reject and isinstance(error, REJECTION_ERRORS)):
            raise CheckError.from_exception(error, hook) from None
        _check_duration(hook, start_time)
        raise
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous_handler)
    if not may_be_slow:
        _check_duration(hook, start_time)
    return result


def _check_duration(hook: str, start_time: float) -> None:
    if (seconds := perf_counter() - start_time) > SLOW_SECONDS:
        raise CheckError(
            CheckType.SLOW,
            hook,
            f"It took {1000 * seconds:.0f} ms. A hook blocks the server, so the limit is "
            f"{1000 * SLOW_SECONDS:.0f} ms.",
        )


def _raise_timeout(signal_number: int, frame: object) -> None:
    raise _HookTimeoutError
