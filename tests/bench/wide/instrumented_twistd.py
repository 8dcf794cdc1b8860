"""twistd, recording in a shared file the maximum CPU time of one reactor iteration."""

import mmap
import os
import struct
import time
from pathlib import Path

from twisted.scripts.twistd import run

SECONDS = struct.Struct("d")


class SharedMaximum:
    def __init__(self, path):
        with Path(path).open("r+b") as file:
            self._shared = mmap.mmap(file.fileno(), SECONDS.size)

    def record(self, seconds):
        if seconds > SECONDS.unpack(self._shared)[0]:
            self._shared[:] = SECONDS.pack(seconds)

    def take(self):
        (seconds,) = SECONDS.unpack(self._shared)
        self._shared[:] = bytes(SECONDS.size)
        return seconds


class TimingPoller:
    def __init__(self, poller, maximum):
        self._poller, self._maximum, self._wake_time = poller, maximum, None

    def poll(self, *arguments):
        if self._wake_time is not None:
            self._maximum.record(time.thread_time() - self._wake_time)
        try:
            return self._poller.poll(*arguments)
        finally:
            self._wake_time = time.thread_time()

    def __getattr__(self, name):
        return getattr(self._poller, name)


if __name__ == "__main__":
    from twisted.internet import reactor

    reactor._poller = TimingPoller(reactor._poller, SharedMaximum(os.environ["MAX_ITERATION_FILE"]))
    run()
