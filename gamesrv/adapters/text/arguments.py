"""Parses the arguments of text commands: games, match ids, invites and room settings."""

import re
from difflib import get_close_matches

from gamesrv.adapters.text.context import TextContext, create_usage_error
from gamesrv.protocol.wire import JsonObject
from gamesrv.rules.action_parser import parse_value
from gamesrv.util.quoting import format_suggestion, quote_text
from gamesrv.util.text_format import join_names

BOT_LEVELS = {"random": "random", "easy": "random", "strong": "strong", "hard": "strong"}

_SETTINGS_HELP = (
    "rated, private, a clock such as 5+2 (minutes+seconds) or 30/move, and OPTION=VALUE"
)
_NUMBER_PATTERN = r"([0-9]{1,6}(?:\.[0-9]{1,3})?)"
_MAX_GAME_NAME_WORDS = 4


def split_first_word(line: str) -> tuple[str, str]:
    """Return the case-folded first word, and the remainder of `line` in its original case."""
    word, *remainder = line.split(maxsplit=1) or [""]
    return word.casefold(), "".join(remainder).strip()


async def parse_game(context: TextContext, text: str) -> tuple[JsonObject, list[str]]:
    """Return the game at the start of `text`, and the remaining words. Prompts if it is empty."""
    names = await context.list_game_names()
    if not text.strip():
        context.write(f"The games are {join_names(names)}.")
        text = await context.terminal.read_line("Which one? ")
    name, remaining_words = _split_game_name(names, text.split() or [""])
    return await context.query("text.game", game=name), remaining_words


def parse_match_id(word: str) -> str | None:
    regex_match = re.fullmatch(r"[mM#]?([0-9]{1,12})", word)
    return regex_match and f"m{int(regex_match[1])}"


def parse_invite(text: str) -> str | None:
    """`text` is an invite code, or a website URL that ends with one."""
    regex_match = re.search(r"(?i)(?:^|/)([0-9a-f]{16})$", text.replace(" ", ""))
    return regex_match and regex_match[1]


def parse_settings(game: JsonObject, words: list[str]) -> JsonObject:
    settings: JsonObject = {}
    for word in words:
        option, separator, value = word.partition("=")
        if separator:
            schema = game["option_schemas"].get(option.lower(), {})
            settings.setdefault("options", {})[option.lower()] = parse_value(value, schema)
        elif word.lower() in ("rated", "private"):
            settings[word.lower()] = True
        elif clock := re.fullmatch(rf"{_NUMBER_PATTERN}\+{_NUMBER_PATTERN}", word):
            settings["clock"] = {"seconds": 60 * float(clock[1]), "increment": float(clock[2])}
        elif clock := re.fullmatch(rf"{_NUMBER_PATTERN}s?/move", word.lower()):
            settings["clock"] = {"move_seconds": float(clock[1])}
        else:
            suggestion = format_suggestion(word, ("rated", "private", "bot"))
            raise create_usage_error(
                f"There is no setting {quote_text(word)}.{suggestion} "
                f"The settings are: {_SETTINGS_HELP}."
            )
    return settings


def _split_game_name(names: list[str], words: list[str]) -> tuple[str, list[str]]:
    """Accepts an unambiguous prefix or misspelling. An unknown name is returned unchanged."""
    aliases = {_normalize_name(name): name for name in names} | {name: name for name in names}
    for word_count in range(min(len(words), _MAX_GAME_NAME_WORDS), 0, -1):
        text = "".join(words[:word_count]).lower()
        if name := aliases.get(text) or aliases.get(_normalize_name(text)):
            return name, words[word_count:]
    text = _normalize_name(words[0])[:40]
    similar = [alias for alias in aliases if alias.startswith(text) and len(text) > 2]
    candidates = {aliases[key] for key in similar or get_close_matches(text, aliases, cutoff=0.8)}
    return candidates.pop() if len(candidates) == 1 else words[0], words[1:]


def _normalize_name(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower()).replace("four", "4")
