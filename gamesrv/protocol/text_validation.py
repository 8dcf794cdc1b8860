"""Validation of client text that is displayed to other players."""

import unicodedata

from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.util.quoting import escape_text

# These reorder the text that follows them, which allows spoofing another player's message.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def validate_single_line(field: str, text: str) -> str:
    """Return `text` stripped. Raises Refusal, naming `field`, if it has a control character."""
    text = text.strip()
    for char in "" if text.isprintable() else text:
        if is_control(char):
            raise Refusal(
                ErrorCode.BAD_DATA,
                f"The field '{field}' cannot hold control characters: {escape_text(char, 1)}",
            )
    return text


def is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Zl", "Zp") or char in _DIRECTION_CONTROLS
