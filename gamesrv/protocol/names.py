"""Validation and comparison of player names."""

import unicodedata

from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.unicode_names import CONTEXTUAL_CHARACTERS, satisfies_context_rules

MAX_NAME_LENGTH = 24
# Unicode classifies these as letters or marks, but they are invisible, which allows spoofing.
_INVISIBLE_NAME_PARTS = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def validate_name(name: str) -> str:
    """Return `name` in NFC. Raises Refusal if its length or any character is invalid."""
    # Normalising is slow on long runs of marks, and no letter decomposes into more than four.
    name = unicodedata.normalize("NFC", name[: 4 * MAX_NAME_LENGTH + 1])
    if (
        not 1 <= len(name) <= MAX_NAME_LENGTH
        or _is_mark(name[0])
        or not all(map(_is_allowed_character, name))
        # Lookups are case-insensitive, and the rule for U+00B7 accepts only a lowercase "l".
        or not satisfies_context_rules(name.lower())
    ):
        raise Refusal(
            ErrorCode.BAD_DATA,
            f"A player's name is 1 to {MAX_NAME_LENGTH} letters, digits, _ or -, with no spaces.",
        )
    return name


def get_name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case or normalization form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Mc")


def _is_allowed_character(char: str) -> bool:
    if char.isascii():
        return char.isalnum() or char in "_-"
    if char in CONTEXTUAL_CHARACTERS:
        return True
    if any(word in unicodedata.name(char, "") for word in _INVISIBLE_NAME_PARTS):
        return False
    # Many scripts write their vowels as marks.
    return char.isalpha() or char.isdecimal() or _is_mark(char)
