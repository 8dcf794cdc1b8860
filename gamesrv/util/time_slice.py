"""Interrupts a slow `view`, so that the server can serve other clients and then retry it."""

from collections.abc import Callable
from contextvars import ContextVar

is_time_slice_over: ContextVar[Callable[[], bool]] = ContextVar("time_is_up", default=lambda: False)


class TimeSliceExpired(BaseException):
    """Not an Exception, so that no handler in the game or the server treats it as an error."""


def give_way() -> None:
    """Let the server interrupt a slow `view`, in a game with `sends_patches`.

    Call it after each unit of work whose result you have cached. If it interrupts `view`, the
    server calls `view` again before it applies any further input.
    """
    if is_time_slice_over.get()():
        raise TimeSliceExpired
