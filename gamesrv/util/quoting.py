"""Makes a client's or a game's text safe to repeat in a message or a log."""

from collections.abc import Iterable
from difflib import get_close_matches


def escape_text(text: str, max_length: int) -> str:
    """Truncate `text` to `max_length` characters, and escape its control characters."""
    if len(text) > max_length:
        text = text[:max_length] + "..."
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote_text(word: str) -> str:
    return f"'{escape_text(word, 40)}'"


def format_suggestion(word: str, choices: Iterable[str]) -> str:
    """Return a space and a sentence that names the choice closest to `word`, or an empty string."""
    closest = get_close_matches(word[:40].strip().lower(), list(choices), n=1)
    return f" Did you mean {closest[0]}?" if closest else ""
