"""The problems that the checker detects, and their report format."""

import textwrap
import traceback
from enum import StrEnum
from pathlib import Path

import attrs

from gamesrv.devtools.recording import MatchRecording, format_step

# Frames in these directories are omitted from a game's traceback.
_INTERNAL_DIRECTORIES = tuple(
    f"{Path(__file__).parents[1] / package}/" for package in ("cli", "devtools", "rules")
)


class CheckType(StrEnum):
    CRASH = "crash"
    MUTATION_ON_REJECTION = "state changed by a refused move"
    LEGAL_MOVE_REJECTED = "listed move is refused"
    REPLAY = "replay differs"
    NOT_JSON = "not JSON"
    TOO_LARGE = "too large"
    NO_TERMINATION = "game does not end"
    SLOW = "slow hook"
    UNPLAYABLE = "no action found"


STEP_LIMIT_KEY = CheckType.NO_TERMINATION, "too many actions"


class CheckError(Exception):
    """A check failed, which ends the match."""

    def __init__(self, check: CheckType, location: str, detail: str) -> None:
        super().__init__(detail)
        self.check = check
        self.location = location

    @classmethod
    def from_exception(cls, error: BaseException, hook: str) -> CheckError:
        frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if not frame.filename.startswith(_INTERNAL_DIRECTORIES)
        ]
        lines = [*traceback.format_list(frames), *traceback.format_exception_only(error)]
        location = f"{frames[-1].name}, line {frames[-1].lineno}" if frames else hook
        detail = "".join(line.removeprefix("  ") for line in lines).rstrip()
        return cls(CheckType.CRASH, location, detail)

    def create_finding(self, recording: MatchRecording) -> Finding:
        return Finding(self.check, self.location, str(self), recording)


@attrs.frozen
class Finding:
    check: CheckType
    location: str
    detail: str
    recording: MatchRecording
    """Its last step triggers the problem."""

    @property
    def key(self) -> tuple[CheckType, str]:
        """Findings with equal keys are duplicates."""
        return self.check, self.location

    def __str__(self) -> str:
        steps = [
            f"{step_number:>4}. {format_step(step)}"
            for step_number, step in enumerate(self.recording.steps, start=1)
        ]
        if self.key == STEP_LIMIT_KEY:
            steps[10:] = ["      ..."]
        heading = f"With {self.recording.config}, {'after:' if steps else 'before any action.'}"
        body = textwrap.indent("\n".join([self.detail, heading, *steps]), "  ")
        return f"{self.check[0].upper()}{self.check[1:]} ({self.location})\n{body}"
