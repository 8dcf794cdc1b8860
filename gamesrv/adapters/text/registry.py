"""Declares the text commands, and dispatches an input line to one of them."""

from collections.abc import Awaitable, Callable
from difflib import get_close_matches

from gamesrv.adapters.registry import Handler, HandlerRegistry
from gamesrv.adapters.text.arguments import split_first_word
from gamesrv.adapters.text.context import TextContext, create_usage_error
from gamesrv.adapters.text.formatting import WRONG_PORT_MESSAGE, format_error
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.quoting import quote_text

type CommandFunction = Callable[[TextContext, str], Awaitable[None]]

# These take precedence over a game's action or move of the same name.
_RESERVED_COMMANDS = ("help", "quit", "say", "match")
# These are never selected by a prefix.
_IRREVERSIBLE_COMMANDS = ("resign", "draw", "quit", "leave", "kick", "decline", "accept", "report")

TEXT_COMMANDS = HandlerRegistry[str]()
"""The `options` of each handler is its usage line."""


def text_command(usage: str, *synonyms: str) -> Callable[[CommandFunction], CommandFunction]:
    """The function gets the remainder of the line. Its docstring is help text for players."""
    return TEXT_COMMANDS.register(usage.split()[0], *synonyms, options=usage)


async def dispatch_line(context: TextContext, line: str) -> None:
    word, arguments = split_first_word(line)
    if not (word := word.removeprefix("/")):
        return
    try:
        room = await context.get_room(context.current_match)
        if room.get("is_playing") and word not in _RESERVED_COMMANDS:
            await _dispatch_in_match(context, room, word, arguments, line)
        else:
            handler = TEXT_COMMANDS.get(word) or _find_by_prefix(context, word)
            await handler.function(context, arguments)
    except Refusal as error:
        context.write(format_error(error))


async def _dispatch_in_match(
    context: TextContext, room: JsonObject, word: str, arguments: str, line: str
) -> None:
    """The game's actions and legal moves take precedence over commands of the same name."""
    is_action = word != "move" and word in map(str.casefold, room["actions"])
    if word in TEXT_COMMANDS and not is_action:
        labels = (await context.query("text.move_labels", context.current_match))["labels"]
        if " ".join(line.casefold().split()) not in map(str.casefold, labels):
            await TEXT_COMMANDS[word].function(context, arguments)
            return
    try:
        await TEXT_COMMANDS["move"].function(context, line)
    except Refusal as error:
        suggestion = "" if is_action else _suggest_command(word)
        raise create_usage_error(format_error(error) + suggestion) from None


def _find_by_prefix(context: TextContext, word: str) -> Handler[str]:
    names = {handler.name for key, handler in TEXT_COMMANDS.items() if key.startswith(word)}
    if len(word) > 1 and len(names) == 1 and (name := names.pop()) not in _IRREVERSIBLE_COMMANDS:
        return TEXT_COMMANDS[name]
    if word == "req":
        raise create_usage_error(WRONG_PORT_MESSAGE)
    if suggestion := _suggest_command(word):
        raise create_usage_error(f"There is no command {quote_text(word)}.{suggestion}")
    if context.current_match is not None:
        raise Refusal(
            ErrorCode.WRONG_STATE, "You have no move to make here. Type help for commands."
        )
    raise create_usage_error(f"There is no command {quote_text(word)}. Type help for the list.")


def _suggest_command(word: str) -> str:
    if len(word) < 3 or not word.isalpha():
        return ""
    candidates = [name for name in TEXT_COMMANDS if name.startswith(word)]
    candidates = candidates or get_close_matches(word[:40], TEXT_COMMANDS, n=1, cutoff=0.65)
    return f" Did you mean {TEXT_COMMANDS[candidates[0]].name}?" if candidates else ""
