"""Parses typed text into the action that a client would send."""

import re
from contextlib import suppress
from typing import Any

import msgspec

from gamesrv.api import IllegalMove, Unfinished
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import JsonObject, normalize_json
from gamesrv.rules.game_types import GAME_ERRORS, SERVER_ACTIONS, GameType
from gamesrv.rules.text_renderer import format_move_labels
from gamesrv.util.quoting import quote_text

MAX_LISTED_MOVES = 20


def parse_action(
    game_type: GameType, previous_lines: list[str], text: str, player_view: JsonObject
) -> JsonObject | None:
    """Return the action, or None if `text` must be a legal move and `player_view` lists none.

    Raises Unfinished if the game needs another line. `previous_lines` are those that raised it.
    """
    text = " ".join(text.split())
    first_word, _, arguments = text.partition(" ")
    action_types = {name.casefold(): name for name in (*game_type.actions, *SERVER_ACTIONS)}
    action_type = action_types.get(first_word.casefold())
    legal_moves = player_view.get("legal", [])
    labels = format_move_labels(game_type, legal_moves)
    # A legal move takes precedence, since a card game may have one labelled "draw".
    if action_type in SERVER_ACTIONS and not arguments and _find_label(text, labels) is None:
        return {"type": action_type}
    if action_type == "move" and arguments:
        text, action_type = arguments, None
    if action := _call_hook(game_type, "\n".join([*previous_lines, text]), player_view["view"]):
        return action
    if (index := _find_label(text, labels)) is not None:
        return {"type": "move", "move": normalize_json(legal_moves[index])}
    if action_type in game_type.actions and action_type != "move":
        return _parse_fields(game_type, action_type, arguments)
    if "move" not in game_type.actions:
        usages = ", ".join(format_usage(game_type, name) for name in game_type.actions)
        raise Refusal(ErrorCode.BAD_DATA, f"{quote_text(text)} is no action here. Try: {usages}.")
    if not game_type.has_move_labels:
        return _parse_fields(game_type, "move", text)
    if not labels:
        return None
    choices = ", ".join(labels[:MAX_LISTED_MOVES])
    choices += "..." if len(labels) > MAX_LISTED_MOVES else "."
    raise Refusal(
        ErrorCode.ILLEGAL_MOVE, f"You cannot play {quote_text(text)} now. You can play: {choices}"
    )


def format_usage(game_type: GameType, action_type: str) -> str:
    """Return the typed syntax of an action, such as `put TOKEN AT`."""
    return " ".join([action_type, *map(str.upper, game_type.actions[action_type].schema.fields)])


def parse_value(text: str, schema: JsonObject) -> Any:
    """Convert `text` to the most likely value for `schema`. The result is not validated."""
    choices = schema.get("enum", [])
    if (index := _find_label(text, list(map(str, choices)))) is not None:
        return choices[index]
    if schema.get("type") == "string":
        return text
    if schema.get("type") == "boolean":
        return {"yes": True, "true": True, "no": False, "false": False}.get(text.lower(), text)
    with suppress(msgspec.DecodeError):
        if schema.get("type") == "array" and not text.startswith("["):
            return [parse_value(item, {}) for item in re.split(r"[ ,]+", text)]
        return msgspec.json.decode(text)
    return text


def _call_hook(game_type: GameType, text: str, view: Any) -> JsonObject | None:
    try:
        action: JsonObject | None = normalize_json(
            game_type.rules.read_action(text, normalize_json(view))
        )
        return action and {**action, "type": str(action["type"])}
    except Unfinished:
        raise
    except IllegalMove as error:
        raise Refusal(ErrorCode.ILLEGAL_MOVE, str(error) or "The game cannot read that.") from None
    except GAME_ERRORS:
        game_type.report_hook_error("read_action")
        raise Refusal(
            ErrorCode.INTERNAL, "The game failed on that, and nothing has changed."
        ) from None


def _find_label(text: str, labels: list[str]) -> int | None:
    """Return the index of `text`. Case, spaces and commas matter only to distinguish labels."""
    for normalize in (str, str.casefold, _remove_separators):
        key = normalize(text)
        indexes = [index for index, label in enumerate(labels) if normalize(label) == key]
        # Identical labels are not ambiguous: a hand can contain the same card twice.
        if len({labels[index] for index in indexes}) == 1:
            return indexes[0]
    return None


def _remove_separators(text: str) -> str:
    """Also fold case. One space remains between numbers, so that "1 12" differs from "11 2"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", re.sub(r"[ ,]+", " ", text.casefold()))


def _parse_fields(game_type: GameType, action_type: str, text: str) -> JsonObject:
    """Assign one word to each field, in parameter order. The last field gets the remainder."""
    fields = game_type.actions[action_type].schema.fields
    words = text.split(maxsplit=max(0, len(fields) - 1))
    if not sum(schema["required"] for schema in fields.values()) <= len(words) <= len(fields):
        raise Refusal(ErrorCode.BAD_DATA, f"Type it as: {format_usage(game_type, action_type)}")
    pairs = zip(fields.items(), words, strict=False)
    return {"type": action_type} | {
        name: parse_value(word, schema) for (name, schema), word in pairs
    }
