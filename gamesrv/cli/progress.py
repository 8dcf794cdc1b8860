"""Reports progress on stderr: as a bar on a terminal, and otherwise as periodic lines."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

LINE_INTERVAL_SECONDS = 2

type ProgressCallback = Callable[[float, str], None]
"""Takes the completed fraction and a description."""


@contextmanager
def show_progress(is_enabled: bool = True) -> Iterator[ProgressCallback]:
    """Pass False if results are written to the same terminal."""
    if not is_enabled:
        yield lambda fraction, description: None
        return
    if not sys.stderr.isatty():
        yield _LineProgressReporter().report_progress
        return
    columns = BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    text = TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    with Progress(*columns, text, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1)
        yield lambda fraction, description: bar.update(
            task, completed=fraction, description=description
        )


class _LineProgressReporter:
    def __init__(self) -> None:
        self._last_line = ""
        self._next_line_time = monotonic() + LINE_INTERVAL_SECONDS

    def report_progress(self, fraction: float, description: str) -> None:
        line = f"{fraction:.0%} {description}"
        if line != self._last_line and monotonic() >= self._next_line_time:
            self._last_line, self._next_line_time = line, monotonic() + LINE_INTERVAL_SECONDS
            print(line, file=sys.stderr)
