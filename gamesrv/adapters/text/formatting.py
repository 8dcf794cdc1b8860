"""Formats replies and errors for a terminal."""

import textwrap
from collections.abc import Sequence
from math import ceil

from msgspec import to_builtins

from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.text_format import format_value

LINE_WIDTH = 78
WRONG_PORT_MESSAGE = "This is the text port. The line protocol uses a different port."

# Each replaces an error's `hint`, which is written for the line protocol.
_TEXT_HINTS = {
    ErrorCode.NO_SUCH_MATCH: "Type list to see the matches.",
    ErrorCode.NO_SUCH_PLAYER: "Type who to see who is here.",
    ErrorCode.MATCH_FULL: "You can watch it instead.",
    ErrorCode.REPLACED: "Goodbye.",
    ErrorCode.UNAVAILABLE: "Connect again soon, and log in or type your resume code.",
}


def format_error(error: Refusal) -> str:
    message = error.message
    hint = _TEXT_HINTS.get(error.code) if error.hint else None
    return f"{message} {hint}" if hint else message


def wrap_text(text: str) -> str:
    return textwrap.fill(text, LINE_WIDTH, break_on_hyphens=False)


def format_table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  " + "  ".join(map(str.ljust, row, widths, strict=False)) for row in rows)


def format_settings(game: str, settings: JsonObject) -> str:
    """Return a summary such as "chess, 5+2, rated"."""
    parts = [game, _format_time_control(to_builtins(clock)) if (clock := settings["clock"]) else ""]
    parts += [flag for flag in ("rated", "private", "locked") if settings.get(flag)]
    parts += [
        f"{name}={format_value(value)}" for name, value in settings.get("options", {}).items()
    ]
    return ", ".join(filter(None, parts))


def format_rating(rating: JsonObject) -> str:
    """A provisional rating has a question mark, as on chess servers."""
    return f"{rating['rating']}{'?' * rating['provisional']}"


def format_clocks(clocks: dict[str, float]) -> str:
    return ", ".join(
        f"{name} {ceil(seconds) // 60}:{ceil(seconds) % 60:02}" for name, seconds in clocks.items()
    )


def _format_time_control(clock: JsonObject) -> str:
    if clock.get("seconds") is None:
        return f"{clock['move_seconds']:g}/move"
    return f"{clock['seconds'] / 60:g}+{clock.get('increment', 0):g}"
