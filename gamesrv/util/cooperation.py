"""Runs long loops in time slices, so that no reactor iteration is long."""

from collections.abc import Callable
from itertools import count
from typing import Any

from twisted.internet.task import Cooperator

SLICE_SECONDS = 0.006
# Steps can be fast and still queue a write or an event each, which the iteration then pays for.
MAX_STEPS_PER_SLICE = 100


def start_time_slice(get_time: Callable[[], float], fraction: float = 1) -> Callable[[], bool]:
    """Return a function that returns True once `fraction` of SLICE_SECONDS has passed."""
    deadline = get_time() + fraction * SLICE_SECONDS
    return lambda: get_time() > deadline


def create_cooperator(
    get_time: Callable[[], float],
    call_later: Callable[[float, Callable[[], None]], Any],
    slice_fraction: float = 1,
) -> Cooperator:
    """Each task is a generator that yields between steps. Tasks run round-robin."""

    def create_predicate() -> Callable[[], bool]:
        is_slice_over, step_numbers = start_time_slice(get_time, slice_fraction), count(1)
        return lambda: next(step_numbers) >= MAX_STEPS_PER_SLICE or is_slice_over()

    return Cooperator(create_predicate, lambda run_slice: call_later(0, run_slice))
