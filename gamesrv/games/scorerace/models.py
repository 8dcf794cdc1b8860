"""The state of a score race. Field names are part of views and snapshots."""

from typing import Annotated

import attrs
from msgspec import Meta

MAX_SCORE = 99_999_998
MAX_CLEAR = 5

Number = Annotated[int, Meta(ge=0, lt=2**31)]
Time = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Score = Annotated[int, Meta(ge=0, le=MAX_SCORE)]
Clear = Annotated[int, Meta(ge=0, le=MAX_CLEAR)]
Label = Annotated[str, Meta(max_length=1000)]

CLEAR_FAILED = 1


@attrs.frozen
class Track:
    """The `piece` of the protocol."""

    name: str
    difficulty: int
    level: int
    ids: dict[str, str]


@attrs.frozen
class Result:
    score: int
    combo: int
    clear: int

    @property
    def sort_key(self) -> tuple[bool, int]:
        """A cleared track ranks above a failed one, regardless of `score`."""
        return self.clear > CLEAR_FAILED, self.score


@attrs.define
class Racer:
    seat: int
    level: int
    ready: bool = False
    hard: bool = False
    mirror: bool = False
    lacks_piece: bool = False
    racing: bool = False
    loaded: bool = False
    result: Result | None = None
