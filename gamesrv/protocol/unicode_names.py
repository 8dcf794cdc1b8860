"""Unicode security for player names: RFC 8265 usernames and UTS 39 spoof detection."""

import re
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

import msgspec
from fontTools.unicodedata import script_extension, script_name  # type: ignore[import-untyped]
from precis_i18n import get_profile
from precis_i18n.context import context_rule_error

from gamesrv.protocol.errors import ErrorCode, Refusal

CONTEXTUAL_CHARACTERS = frozenset(
    "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}\N{MIDDLE DOT}\N{KATAKANA MIDDLE DOT}"
    "\N{HEBREW PUNCTUATION GERESH}\N{HEBREW PUNCTUATION GERSHAYIM}"
)
"""Non-letters that some orthographies need, valid only in the contexts of RFC 5892, appendix A."""

MAX_STACKED_MARKS = 4

_PROFILE = get_profile("UsernameCasePreserved")
_REMOVE_JOINERS = str.maketrans("", "", "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}")
# RFC 8265 disallows compatibility characters, but standard keyboards produce these three and
# common names contain them. Their decompositions are validated instead.
_DECOMPOSE_EXCEPTIONS = {
    ord(character): unicodedata.normalize("NFKD", character)
    for character in (
        "\N{THAI CHARACTER SARA AM}\N{LAO VOWEL SIGN AM}\N{ARMENIAN SMALL LIGATURE ECH YIWN}"
    )
}
_COMMON_AND_INHERITED = {"Zyyy", "Zinh"}
# The combinations of UTS 39's level Highly Restrictive: Japanese, Chinese and Korean.
_ALLOWED_SCRIPT_SETS = (
    {"Latn", "Hani", "Hira", "Kana"},
    {"Latn", "Hani", "Bopo"},
    {"Latn", "Hani", "Hang"},
)
# U+0307 merges with i, j, l and their variants. Marks below the letter sort before it in NFD.
_HIDDEN_DOT = re.compile("[ijl\u0131\u0237\u03f3\u0456\u0458][\u0316-\u033c]*\u0307")
# UTS 39 maps 0 to O, 1 and I to l, and m to rn. Ignoring case then makes i equivalent to l.
_ASCII_PROTOTYPES = str.maketrans({"0": "o", "1": "l", "i": "l", "m": "rn"})


def validate_new_name(name: str) -> None:
    """Raise Refusal unless `name`, which `validate_name` returned, is safe for a new player."""
    if name.isascii():
        return
    normalized_name = _enforce_profile(name)
    _validate_scripts(normalized_name)
    _validate_digits(normalized_name)
    _validate_marks(normalized_name)


def satisfies_context_rules(name: str) -> bool:
    """Whether each of the CONTEXTUAL_CHARACTERS in `name` is in a valid context."""
    return name.isascii() or not any(
        context_rule_error(name, index, _PROFILE.base.ucd)
        for index, character in enumerate(name)
        if character in CONTEXTUAL_CHARACTERS
    )


def get_skeleton(name: str) -> str:
    """Return a key that is equal for confusable names: the UTS 39 skeleton, ignoring case.

    The exception is a letter whose two cases resemble different letters, such as Greek nu
    (N and v). It is mapped as written, so compare `get_name_key` as well.

    Skeletons are stored, so a change to this mapping or its data needs a migration.
    """
    if not name.isascii():
        decomposed_name = unicodedata.normalize("NFKD", name.translate(_REMOVE_JOINERS))
        name = unicodedata.normalize("NFD", "".join(map(_fold_character, decomposed_name)))
    return name.casefold().translate(_ASCII_PROTOTYPES)


def _enforce_profile(name: str) -> str:
    """Return `name` with fullwidth and halfwidth forms mapped, or raise Refusal."""
    try:
        return _PROFILE.enforce(name.translate(_DECOMPOSE_EXCEPTIONS))
    except UnicodeEncodeError as error:
        if error.reason.endswith("bidi_rule"):
            _validate_scripts(name)
            _validate_digits(name)
            character = next(
                char for char in name if unicodedata.bidirectional(char) in ("R", "AL", "AN")
            )
            reason = (
                f"A name that contains {_describe_character(character)} must start with a "
                "right-to-left letter, end with one or a digit, and have no left-to-right letters."
            )
        else:
            character = error.object[error.start]
            reason = f"A name cannot contain {_describe_character(character)}."
        raise Refusal(ErrorCode.BAD_DATA, reason) from None


def _validate_scripts(name: str) -> None:
    """Require the restriction level Highly Restrictive (UTS 39, section 5.2)."""
    scripts_by_character: dict[str, set[str]] = {
        character: scripts
        for character in name
        if not (scripts := script_extension(character)) & _COMMON_AND_INHERITED
    }
    script_sets = list(scripts_by_character.values())
    if not script_sets or set.intersection(*script_sets):
        return
    if any(all(allowed & scripts for scripts in script_sets) for allowed in _ALLOWED_SCRIPT_SETS):
        return
    examples: dict[str, str] = {}
    # Characters that several scripts share come last, and are listed only if they add a script.
    for character, scripts in sorted(scripts_by_character.items(), key=lambda item: len(item[1])):
        if scripts.isdisjoint(examples):
            examples[min(scripts)] = character
    descriptions = " and ".join(
        f"{script_name(script)} ({_describe_character(character)})"
        for script, character in examples.items()
    )
    raise Refusal(ErrorCode.BAD_DATA, f"A name cannot mix {descriptions}. Use one script.")


def _validate_digits(name: str) -> None:
    """Require one decimal digit system (UTS 39, section 5.3)."""
    digits_by_zero = {ord(digit) - int(digit): digit for digit in name if digit.isdecimal()}
    if len(digits_by_zero) > 1:
        descriptions = " and ".join(map(_describe_character, digits_by_zero.values()))
        raise Refusal(
            ErrorCode.BAD_DATA, f"A name cannot mix {descriptions}. Use one digit system."
        )


def _validate_marks(name: str) -> None:
    """Reject nonspacing marks that are invisible or excessive (UTS 39, section 5.4)."""
    decomposed_name = unicodedata.normalize("NFD", name.translate(_REMOVE_JOINERS))
    if match := _HIDDEN_DOT.search(decomposed_name):
        dot, letter = _describe_character(match[0][-1]), match[0][0]
        raise Refusal(ErrorCode.BAD_DATA, f"A name cannot have {dot} on the letter {letter}.")
    for category, characters in groupby(decomposed_name, unicodedata.category):
        if category != "Mn":
            continue
        marks = list(characters)
        for index, mark in enumerate(marks):
            if index >= MAX_STACKED_MARKS or mark in marks[:index]:
                raise Refusal(
                    ErrorCode.BAD_DATA,
                    f"A letter can have at most {MAX_STACKED_MARKS} marks, all different. "
                    f"Remove {_describe_character(mark)}.",
                )


def _describe_character(character: str) -> str:
    """The glyph is omitted, since it may be invisible or reorder the message."""
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    """Return one representative for `character`, its homoglyphs and their case variants."""
    if len(character.casefold()) > 1:
        return character.casefold()
    prototypes, homoglyphs = _load_confusables()
    candidates = {prototypes.get(character, character)}
    # Folding case before the lookup would miss letters that are confusable only in uppercase.
    # The search stops at ASCII, or Greek nu would make n equivalent to v.
    while not (ascii_candidates := set(filter(str.isascii, candidates))):
        case_variants = {
            prototypes.get(variant, variant)
            for candidate in candidates
            for homoglyph in (candidate, *homoglyphs.get(candidate, ""))
            for variant in (homoglyph.casefold(), homoglyph.upper())
            if len(variant) == 1
        }
        if case_variants <= candidates:
            # A prototype can be a sequence, such as l and a stroke, whose parts have prototypes.
            return "".join(prototypes.get(part, part) for part in min(candidates))
        candidates |= case_variants
    return min(ascii_candidates)


class _Homoglyph(msgspec.Struct, gc=False):
    text: str = msgspec.field(name="c")


@cache
def _load_confusables() -> tuple[dict[str, str], dict[str, str]]:
    """Return UTS 39's prototype for each character, and the characters for each prototype."""
    # The package's own loader retains 13 MB, and it has no skeleton function.
    content = files("confusable_homoglyphs").joinpath("confusables.json").read_bytes()
    table = msgspec.json.decode(content, type=dict[str, list[_Homoglyph]])
    prototypes: dict[str, str] = {}
    homoglyphs: defaultdict[str, str] = defaultdict(str)
    for key, entries in table.items():
        # Right-to-left entries are wrapped in U+200E.
        source, target = key.strip("\u200e"), entries[0].text.strip("\u200e")
        if len(source) != 1 or len(entries) != 1 or not unicodedata.is_normalized("NFKD", source):
            continue
        # Each mapping is listed in both directions. In an isolated pair, either can be the target.
        if len(table[entries[0].text]) > 1 or len(target) > 1 or target < source:
            prototypes[source] = prototype = unicodedata.normalize("NFD", target)
            homoglyphs[prototype] += source
    return prototypes, dict(homoglyphs)
