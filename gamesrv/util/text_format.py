"""Formats JSON values, boards, results and times as text, and parses durations."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from gamesrv.util.quoting import escape_text

MAX_VALUE_LENGTH = 2000
# By the `reason` in game.over. The reason "win" has no suffix.
WIN_REASON_SUFFIXES = {
    "resign": " by resignation",
    "timeout": " on time",
    "abandoned": " by forfeit",
}

_SECONDS_BY_UNIT = {
    unit: seconds
    for units, seconds in [
        (("s", "sec", "second"), 1),
        (("m", "min", "minute"), 60),
        (("h", "hr", "hour"), 3600),
        (("d", "day"), 86_400),
        (("w", "week"), 7 * 86_400),
    ]
    for unit in units
}


def draw_grid(
    rows: Sequence[Sequence[str]], top: Sequence[Any] = (), side: Sequence[Any] = ()
) -> str:
    """Return `rows` as aligned text. `top` labels the columns, and `side` labels the rows."""
    table = [[str(label) for label in top]] if top else []
    table += [list(row) for row in rows]
    width = max(len(cell) for row in table for cell in row)
    lines = [" ".join(cell.rjust(width) for cell in row) for row in table]
    if not side:
        return "\n".join(lines)
    labels = [""] * bool(top) + [str(label) for label in side]
    margin = max(map(len, labels))
    return "\n".join(
        f"{label:>{margin}}  {line}" for label, line in zip(labels, lines, strict=True)
    )


def format_fields(fields: Mapping[str, Any]) -> str:
    """Return one line per field. A list of equal-length strings is formatted as a board."""
    lines = []
    for name, value in fields.items():
        if _is_board(value):
            lines += [f"{format_value(name)}:", *(f"  {format_value(row)}" for row in value)]
        else:
            lines.append(f"{format_value(name)}: {format_value(value)}")
    return "\n".join(lines)


def format_value(value: Any, is_nested: bool = False) -> str:
    """Return `value` on one line, without JSON's quotes."""
    if isinstance(value, dict):
        text = ", ".join(
            f"{format_value(key)} {format_value(item, True)}" for key, item in value.items()
        )
    elif isinstance(value, list | tuple):
        text = ", ".join(format_value(item, True) for item in value)
    elif isinstance(value, bool):
        return "yes" if value else "no"
    else:
        return "-" if value is None else escape_text(str(value), MAX_VALUE_LENGTH)
    return f"({text})" if is_nested else text or "-"


def join_names(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def format_outcome(result: Mapping[str, Any], player_name: str) -> str:
    winners, reason = result["winners"], result["reason"]
    if reason == "aborted":
        return "The match is aborted, as the game failed."
    if not winners:
        is_draw = len(result.get("ranks") or result["players"]) > 1
        text = "It is a draw." if is_draw else "The game is over."
        return "Nobody came back to play." if reason == "abandoned" else text
    names = ["You" if name == player_name else name for name in winners]
    verb = "win" if len(names) > 1 or winners == [player_name] else "wins"
    return f"{join_names(names)} {verb}{WIN_REASON_SUFFIXES.get(reason, '')}."


def parse_duration(duration: str) -> float | None:
    """Return the seconds in text such as 90s, 30min, 2 hours, 7d or 2w, or None if invalid."""
    match = re.fullmatch(r"\s*([0-9]{1,6}(?:\.[0-9]+)?)\s*([a-z]+?)s?\s*", duration.lower())
    return (
        float(match[1]) * _SECONDS_BY_UNIT[match[2]]
        if match and match[2] in _SECONDS_BY_UNIT
        else None
    )


def format_timestamp(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def _is_board(value: Any) -> bool:
    if not isinstance(value, list) or len(value) < 2:
        return False
    return all(isinstance(row, str) and len(row) == len(value[0]) > 2 for row in value)
