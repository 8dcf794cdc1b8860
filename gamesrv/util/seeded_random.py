"""A random number generator that is reproducible in a replay, and unpredictable for players."""

from hashlib import shake_256
from random import Random
from typing import Any


class ShakeRandom(Random):
    """Generates SHAKE-256 of a match's secret `seed`, its `step` and a counter.

    Replays of stored matches depend on this sequence, so it must never change.
    """

    def __init__(self, seed: bytes = b"", step: int = 0) -> None:
        super().__init__(0)
        self._key = seed + step.to_bytes(8)
        self._counter = 0

    def getrandbits(self, k: int, /) -> int:
        self._counter += 1
        block = shake_256(self._key + self._counter.to_bytes(8)).digest((k + 7) // 8)
        return int.from_bytes(block) >> (-k % 8)

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def getstate(self) -> tuple[Any, ...]:
        return self._key, self._counter

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._key, self._counter = state
